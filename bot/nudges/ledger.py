"""Writes down how each send went, and holds on to that while the database cannot be written."""

import logging
from dataclasses import dataclass
from datetime import timedelta

from bot import store
from bot.chat import lobby
from bot.chat.platform import MaybeSentError, NotSentError, RoomChangedError, UnreachableError
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.room import Room
from bot.chat.turn import Resources, Turn
from bot.nudges import groups
from bot.nudges.compose import record_arrival
from bot.nudges.draft import Draft
from bot.store.accounts import Account
from bot.store.alarms import Alarm
from bot.store.database import Transaction, UnavailableError

log = logging.getLogger(__name__)

_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class PersonClaim:
    alarm: Alarm
    account: Account
    draft: Draft
    sealed: Reply


@dataclass(frozen=True, slots=True)
class GroupClaim:
    alarm: Alarm
    room: Room
    sealed: Post


Claim = PersonClaim | GroupClaim
Result = tuple[Claim, Exception | None]


class Ledger:
    """An alarm stays claimed until its result is written, so a wait here doubles nothing."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._unwritten: list[list[Result]] = []

    def add(self, results: list[Result]) -> None:
        self._unwritten.append(results)

    async def write(self) -> None:
        """Raises UnavailableError, and keeps what is left for the next call."""
        while self._unwritten:
            batch = self._unwritten.pop(0)
            try:
                await self._write(batch)
            except UnavailableError:
                self.add(batch)
                raise

    async def _write(self, batch: list[Result]) -> None:
        try:
            async with self._resources.database.transaction() as db:
                await db.carry(self._record_all(db, batch))
        except UnavailableError:
            raise
        except Exception:
            if len(batch) > 1:
                # One by one, so that only the broken one goes unrecorded.
                self._unwritten += [[result] for result in batch]
                return
            ((claim, _),) = batch
            log.exception("Alarm %d could not be recorded", claim.alarm.id)
            async with self._resources.database.transaction() as db:
                await store.alarms.remove(db, claim.alarm)

    async def _record_all(self, db: Transaction, batch: list[Result]) -> None:
        arrived = [claim for claim, failure in batch if failure is None]
        personal = [claim for claim in arrived if isinstance(claim, PersonClaim)]
        turns = await Turn.for_each(self._resources, db, [c.account.person_id for c in personal])
        for claim in personal:
            # They may have erased themselves, or been linked to another, during the send.
            if turn := turns.get(claim.account.person_id):
                await record_arrival(turn, claim.draft)
        await store.alarms.remove(db, *(claim.alarm for claim in arrived))
        for failed, failure in batch:
            if failure is not None:
                await self._record_failure(db, failed, failure)

    async def _record_failure(self, db: Transaction, claim: Claim, failure: Exception) -> None:
        alarm, now = claim.alarm, self._resources.clock()
        match failure:
            case NotSentError(retry_after=asked):
                wake_at = now + (asked or back_off(alarm))
                await store.alarms.postpone(db, alarm, wake_at, alarm.unclear_since)
            case MaybeSentError():
                wake_at = now + back_off(alarm)
                await store.alarms.postpone(db, alarm, wake_at, alarm.unclear_since or now)
            case RoomChangedError(change=change):
                await store.alarms.postpone(db, alarm, now, alarm.unclear_since)
                await lobby.follow(db, change)
            case UnreachableError() if isinstance(claim, PersonClaim):
                await store.accounts.change(db, claim.account, reachable=False)
                await store.alarms.give_up(db, alarm, now)
            case _:
                if isinstance(claim, GroupClaim):
                    await groups.tell_author(db, alarm, now)
                await store.alarms.give_up(db, alarm, now)


def back_off(alarm: Alarm) -> timedelta:
    return min(_FIRST_RETRY * (1 << min(alarm.failures, 10)), _LONGEST_RETRY)
