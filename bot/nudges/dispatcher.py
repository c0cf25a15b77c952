"""Claims what is due on one platform, sends it, and records how that went.

A message is claimed durably just before it is sent. It is sent again only if it certainly did
not arrive, or if the platform would drop the repeat: a double nudge gets a bot muted.
"""

import asyncio
import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot import store
from bot.chat import lobby
from bot.chat.message import Address
from bot.chat.platform import (
    DeliveryError,
    MaybeSentError,
    NotSentError,
    Platform,
    RoomChangedError,
    UnreachableError,
)
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.room import Room
from bot.chat.turn import GroupTurn, Resources, Turn
from bot.nudges import agenda, groups
from bot.nudges.compose import compose, record_arrival
from bot.nudges.draft import Draft
from bot.nudges.pacer import Pacer
from bot.store.accounts import Account
from bot.store.alarms import Alarm
from bot.store.database import Transaction

log = logging.getLogger(__name__)

# A batch shares one commit. Small ones keep replies ahead, and claims close to their sends.
_BATCH, _BATCH_SECONDS = 16, 0.1
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class _PersonClaim:
    alarm: Alarm
    account: Account
    draft: Draft
    sealed: Reply


@dataclass(frozen=True, slots=True)
class _GroupClaim:
    alarm: Alarm
    room: Room
    sealed: Post


_Claim = _PersonClaim | _GroupClaim


class _BrokenAlarmError(Exception):
    def __init__(self, alarm: Alarm) -> None:
        self.alarm = alarm


class Dispatcher:
    def __init__(self, resources: Resources, platform: Platform) -> None:
        self._resources = resources
        self.platform = platform
        self._pacer = Pacer(platform.rate)
        self._allowance = groups.Allowance(platform.room_rate)
        self._sending: set[asyncio.Task[None]] = set()

    async def recover(self) -> None:
        """Deal with what was in flight when the bot last stopped."""
        now = self._resources.clock()
        async with self._resources.database.transaction() as db:
            for alarm in await store.alarms.claimed(db, self.platform.name):
                await store.alarms.postpone(db, alarm, now, alarm.unclear_since or alarm.claimed_at)

    async def drain(self, slow: bool) -> None:
        """Set off everything that is due in one of the two queues."""
        size = 1 if slow else self._pacer.within(_BATCH_SECONDS, _BATCH)
        while True:
            await self._pacer.wait()
            try:
                claims = await self._claim(slow, size)
            except _BrokenAlarmError as broken:
                log.exception("Alarm %d could not be composed", broken.alarm.id)
                await self._set_aside(broken.alarm)
                continue
            if claims is None:
                return
            self._set_off(claims)

    async def settle(self) -> None:
        """Wait for the sends in flight."""
        await asyncio.gather(*self._sending)

    def _set_off(self, claims: list[_Claim]) -> None:
        moments = [self._pacer.book() for _ in claims]
        sending = asyncio.create_task(self._deliver(claims, moments))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)

    async def _claim(self, slow: bool, size: int) -> list[_Claim] | None:
        now, claims = self._resources.clock(), []
        async with self._resources.database.transaction() as db:
            alarms = await store.alarms.due(db, self.platform.name, slow, now, size)
            for alarm in alarms:
                try:
                    if claim := await self._compose(db, alarm):
                        claims.append(claim)
                except Exception as error:
                    raise _BrokenAlarmError(alarm) from error
        return claims if alarms else None

    async def _compose(self, db: Transaction, alarm: Alarm) -> _Claim | None:
        if alarm.group_id:
            return await self._compose_post(db, alarm, alarm.group_id)
        turn = await self._turn(db, alarm)
        account = await store.accounts.of(db, turn.person.id, self.platform.name)
        may_send = account.reachable and not self._would_double(alarm, turn.now)
        draft = await compose(turn, alarm) if may_send else None
        if not await store.alarms.claim(db, alarm, self._resources.clock()):
            return None
        await agenda.follow(turn, alarm)
        if draft is None:
            await store.alarms.remove(db, alarm)
            return None
        sealed = await self._resources.seal.close(
            db, turn.person.id, _address(account), draft.reply
        )
        return _PersonClaim(alarm, account, draft, sealed)

    async def _compose_post(self, db: Transaction, alarm: Alarm, group_id: int) -> _Claim | None:
        group, now = await store.groups.get(db, group_id), self._resources.clock()
        assert group, "an alarm goes with its group"
        if (free_at := self._allowance.free_at(group, now)) > now:
            await store.alarms.hold(db, alarm, free_at)
            return None
        turn = GroupTurn(self._resources, db, now, group)
        post = None if self._would_double(alarm, now) else await groups.compose(turn, alarm)
        if not await store.alarms.claim(db, alarm, self._resources.clock()):
            return None
        await groups.follow(turn, alarm)
        if post is None:
            await store.alarms.remove(db, alarm)
            return None
        self._allowance.spend(group, post, now)
        buttons = [self._resources.seal.button(group, each) for each in post.buttons]
        return _GroupClaim(alarm, Room.of(group), replace(post, buttons=buttons))

    async def _deliver(self, claims: list[_Claim], moments: list[float]) -> None:
        failures = await asyncio.gather(*map(self._send, claims, moments))
        try:
            async with self._resources.database.transaction() as db:
                for claim, failure in zip(claims, failures, strict=True):
                    await self._record(db, claim, failure)
        except Exception:
            log.exception("Sends on %s could not be recorded", self.platform.name)

    async def _send(self, claim: _Claim, moment: float) -> Exception | None:
        await self._pacer.wait(moment)
        key = f"{claim.alarm.id}-{int(claim.alarm.due_at.timestamp())}"
        try:
            if isinstance(claim, _GroupClaim):
                await self.platform.post(claim.room, claim.sealed, key)
            else:
                await self.platform.send(_address(claim.account), claim.sealed, key)
        except DeliveryError as error:
            log.warning("A %s on %s failed: %r", claim.alarm.name, self.platform.name, error)
            # One group's flood limit holds up nobody else.
            if isinstance(error, NotSentError) and error.retry_after and claim.alarm.person_id:
                self._pacer.hold(error.retry_after.total_seconds())
            return error
        except Exception as error:
            log.exception("A %s on %s failed", claim.alarm.name, self.platform.name)
            return error
        return None

    async def _record(self, db: Transaction, claim: _Claim, failure: Exception | None) -> None:
        alarm, now = claim.alarm, self._resources.clock()
        match failure:
            case NotSentError(retry_after=asked):
                wake_at = now + (asked or _back_off(alarm))
                await store.alarms.postpone(db, alarm, wake_at, alarm.unclear_since)
            case MaybeSentError():
                wake_at = now + _back_off(alarm)
                await store.alarms.postpone(db, alarm, wake_at, alarm.unclear_since or now)
            case RoomChangedError(change=change):
                await store.alarms.postpone(db, alarm, now, alarm.unclear_since)
                await lobby.follow(db, change)
            case UnreachableError() if isinstance(claim, _PersonClaim):
                await store.accounts.change(db, claim.account, reachable=False)
                await store.alarms.remove(db, alarm)
            case None if isinstance(claim, _PersonClaim):
                # They may have been deleted meanwhile, which must not fail the whole batch.
                if await store.erasure.platforms_of(db, claim.account.person_id):
                    await record_arrival(await self._turn(db, alarm), claim.draft)
                await store.alarms.remove(db, alarm)
            case _:
                await store.alarms.remove(db, alarm)

    def _would_double(self, alarm: Alarm, now: datetime) -> bool:
        """After an unclear send, only the platform's memory of the key makes another safe."""
        if alarm.unclear_since is None:
            return False
        return not timedelta(0) <= now - alarm.unclear_since < self.platform.remembers_keys

    async def _set_aside(self, alarm: Alarm) -> None:
        async with self._resources.database.transaction() as db:
            wake_at = self._resources.clock() + _back_off(alarm)
            await store.alarms.postpone(db, alarm, wake_at, alarm.unclear_since)

    async def _turn(self, db: Transaction, alarm: Alarm) -> Turn:
        assert alarm.person_id
        return await Turn.open(self._resources, db, alarm.person_id)


def _address(account: Account) -> Address:
    return Address(account.platform, account.user, account.chat)


def _back_off(alarm: Alarm) -> timedelta:
    return min(_FIRST_RETRY * (1 << min(alarm.failures, 10)), _LONGEST_RETRY)
