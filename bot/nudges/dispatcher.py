"""Claims what is due on one platform, sends it, and records how that went.

A message is claimed durably just before it is sent. It is sent again only if it certainly did
not arrive, or if the platform would drop the repeat: a double nudge gets a bot muted.
"""

import asyncio
import logging
from dataclasses import replace
from datetime import datetime, timedelta

from bot import store
from bot.chat.message import Address
from bot.chat.platform import DeliveryError, NotSentError, Platform
from bot.chat.room import Room
from bot.chat.turn import GroupTurn, Resources
from bot.nudges import groups
from bot.nudges.batch import Batch
from bot.nudges.compose import SILENCE, compose
from bot.nudges.ledger import Claim, GroupClaim, Ledger, PersonClaim, back_off
from bot.store.accounts import Account
from bot.store.alarms import Alarm
from bot.store.database import Transaction, UnavailableError
from bot.study import agenda

log = logging.getLogger(__name__)

# A batch shares one commit. Small ones keep replies ahead, and claims close to their sends.
_BATCH, _BATCH_SECONDS = 64, 0.1
# A batch is composed so long before its turn, or the time that this takes would go unused.
_AHEAD_SECONDS = 0.05
# An alarm that cannot be composed is tried so often. If its series cannot go on either, it waits.
_TRIES, _WAIT_FOR_MENDING = 6, timedelta(minutes=30)
# Later than this, the bot was down or its clock has jumped.
_LATE = timedelta(minutes=5)


class _BrokenBatchError(Exception):
    def __init__(self, alarms: list[Alarm]) -> None:
        self.alarms = alarms


class Dispatcher:
    def __init__(self, resources: Resources, platform: Platform) -> None:
        self._resources = resources
        self.platform = platform
        self._pacer = resources.pacers[platform.name]
        self._allowance = groups.Allowance(platform.room_rate)
        self._sending: set[asyncio.Task[None]] = set()
        self._ledger = Ledger(resources)
        self._last_look = resources.clock()

    async def recover(self) -> None:
        """Deal with what was in flight when the bot last stopped."""
        now = self._resources.clock()
        async with self._resources.database.transaction() as db:
            for alarm in await store.alarms.claimed(db, self.platform.name):
                await store.alarms.postpone(db, alarm, now, alarm.unclear_since or alarm.claimed_at)
            await store.alarms.rewind(db, now, SILENCE)

    async def drain(self, slow: bool) -> None:
        """Set off everything that is due in one of the two queues."""
        await self._ledger.write()
        await self._heed_clock()
        size = 1 if slow else self._pacer.within(_BATCH_SECONDS, _BATCH)
        while await self._take(slow, size):
            pass

    async def settle(self) -> None:
        """Wait for the sends in flight."""
        await asyncio.gather(*self._sending)

    async def _heed_clock(self) -> None:
        if (now := self._resources.clock()) < self._last_look:
            async with self._resources.database.transaction() as db:
                await store.alarms.rewind(db, now, SILENCE)
        self._last_look = now

    async def _take(self, slow: bool, size: int) -> bool:
        """Claim a batch and set it off. False if nothing was due."""
        await self._pacer.nearly_free(_AHEAD_SECONDS)
        try:
            async with self._resources.database.transaction() as db:
                claims = await db.carry(self._claim(db, slow, size))
        except _BrokenBatchError as broken:
            match broken.alarms:
                case [alarm]:
                    log.exception("Alarm %d could not be composed", alarm.id)
                    await self._set_aside(alarm)
                case several:
                    log.warning("A batch of alarms could not be composed", exc_info=True)
                    # One by one, so that only the broken one waits.
                    for _ in several:
                        await self._take(slow, 1)
            return True
        if claims is not None:
            self._set_off(claims)
        return claims is not None

    def _set_off(self, claims: list[Claim]) -> None:
        moments = [self._pacer.book() for _ in claims]
        sending = asyncio.create_task(self._deliver(claims, moments))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)

    async def _claim(self, db: Transaction, slow: bool, size: int) -> list[Claim] | None:
        alarms = await store.alarms.due(db, self.platform.name, slow, self._resources.clock(), size)
        if not alarms:
            return None
        try:
            batch = await Batch.read(self._resources, db, self.platform.name, alarms)
            return [claim for alarm in alarms if (claim := await self._compose(db, batch, alarm))]
        except UnavailableError:
            raise
        except Exception as error:
            raise _BrokenBatchError(alarms) from error

    async def _compose(self, db: Transaction, batch: Batch, alarm: Alarm) -> Claim | None:
        if alarm.group_id:
            return await self._compose_post(db, alarm, alarm.group_id)
        assert alarm.person_id
        turn, account = batch.turns[alarm.person_id], batch.accounts[alarm.person_id]
        plan = batch.plans.get(alarm.id)
        may_send = account.reachable and not self._would_double(alarm, turn.now)
        draft = await compose(turn, alarm, plan) if may_send else None
        if not await store.alarms.claim(db, alarm, self._resources.clock()):
            return None
        await agenda.follow(turn, alarm, plan)
        if draft is None:
            await _drop(db, alarm, turn.now)
            return None
        sealed = await self._resources.seal.close(
            db, turn.person.id, _address(account), draft.reply
        )
        return PersonClaim(alarm, account, draft, sealed)

    async def _compose_post(self, db: Transaction, alarm: Alarm, group_id: int) -> Claim | None:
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
            await _drop(db, alarm, turn.now)
            return None
        self._allowance.spend(group, post, now)
        buttons = [self._resources.seal.button(group, each) for each in post.buttons]
        return GroupClaim(alarm, Room.of(group), replace(post, buttons=buttons))

    async def _deliver(self, claims: list[Claim], moments: list[float]) -> None:
        failures = await asyncio.gather(*map(self._send, claims, moments))
        self._ledger.add(list(zip(claims, failures, strict=True)))
        try:
            await self._ledger.write()
        except UnavailableError:
            log.warning("Sends on %s will be recorded once the database allows", self.platform.name)

    async def _send(self, claim: Claim, moment: float) -> Exception | None:
        key = f"{claim.alarm.id}-{int(claim.alarm.due_at.timestamp())}"
        pace = self._pacer.further_part
        try:
            await self._pacer.keep(moment)
            if isinstance(claim, GroupClaim):
                await self.platform.post(claim.room, claim.sealed, key, pace)
            else:
                await self.platform.send(_address(claim.account), claim.sealed, key, pace)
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

    def _would_double(self, alarm: Alarm, now: datetime) -> bool:
        """After an unclear send, only the platform's memory of the key makes another safe."""
        if alarm.unclear_since is None:
            return False
        return not timedelta(0) <= now - alarm.unclear_since < self.platform.remembers_keys

    async def _set_aside(self, alarm: Alarm) -> None:
        now = self._resources.clock()
        async with self._resources.database.transaction() as db:
            if alarm.failures < _TRIES:
                await store.alarms.postpone(db, alarm, now + back_off(alarm), alarm.unclear_since)
                return
            try:
                await store.alarms.remove(db, alarm)
                await self._follow(db, alarm)
            except UnavailableError:
                raise
            except Exception:
                log.exception("The series of alarm %d cannot go on", alarm.id)
                await db.rollback()
                await store.alarms.hold(db, alarm, now + _WAIT_FOR_MENDING)

    async def _follow(self, db: Transaction, alarm: Alarm) -> None:
        if alarm.person_id:
            batch = await Batch.read(self._resources, db, self.platform.name, [alarm])
            await agenda.follow(batch.turns[alarm.person_id], alarm, batch.plans.get(alarm.id))
        elif alarm.group_id and (group := await store.groups.get(db, alarm.group_id)):
            turn = GroupTurn(self._resources, db, self._resources.clock(), group)
            await groups.follow(turn, alarm)


def _address(account: Account) -> Address:
    return Address(account.platform, account.user, account.chat)


async def _drop(db: Transaction, alarm: Alarm, now: datetime) -> None:
    if now - alarm.wake_at > _LATE:
        await store.alarms.pass_over(db, alarm, now)
    else:
        await store.alarms.remove(db, alarm)
