"""Everything that will fall due, in one table."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import TypeAdapter, ValidationError

from bot.store.database import AMONG, Transaction
from bot.store.groups import Group
from bot.store.people import Person

log = logging.getLogger(__name__)


class Name(StrEnum):
    NUDGE = "nudge"
    SNOOZE = "snooze"
    BLOCK_END = "block_end"
    DAILY = "daily"
    SUMMARY = "summary"
    DEADLINE = "deadline"
    NOTICE = "notice"
    # A group's.
    WELCOME = "welcome"
    MEETING = "meeting"
    MEETING_END = "meeting_end"
    FINISHERS = "finishers"
    QUESTION = "question"
    REVEAL = "reveal"
    PAIR = "pair"
    PLOT = "plot"
    GROUP_WEEK = "group_week"

    @property
    def slow(self) -> bool:
        """Messages that wait for a picture have their own queue, so that they delay no nudge."""
        return self in _SLOW


_SLOW = {Name.SUMMARY, Name.QUESTION, Name.REVEAL, Name.PAIR, Name.PLOT, Name.GROUP_WEEK}


@dataclass(frozen=True, slots=True)
class Alarm:
    id: int
    # One of the two is set.
    person_id: int | None
    group_id: int | None
    name: Name
    # The plan or block that it is about, or 0.
    subject: int
    due_at: datetime
    set_at: datetime
    # Later than `due_at` once a send has failed.
    wake_at: datetime
    failures: int
    claimed_at: datetime | None
    # When a send first ended without a clear result.
    unclear_since: datetime | None


_ALARM = TypeAdapter(Alarm)


async def add(
    db: Transaction, person: Person, name: Name, subject: int, due_at: datetime, now: datetime
) -> None:
    await db.run(
        """INSERT OR IGNORE INTO alarms
           (person_id, platform, name, slow, subject, due_at, wake_at, set_at)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7)""",
        person.id,
        person.platform,
        name,
        name.slow,
        subject,
        due_at,
        now,
    )


async def notify(
    db: Transaction, person_id: int, subject: int, due_at: datetime, now: datetime, on: str | None
) -> None:
    """A notice for someone else. It reads nothing of theirs, so their broken row is no obstacle."""
    await db.run(
        """INSERT OR IGNORE INTO alarms
           (person_id, platform, name, slow, subject, due_at, wake_at, set_at)
           SELECT id, coalesce(?2, platform), ?3, FALSE, ?4, ?5, ?5, ?6
           FROM people WHERE id = ?1""",
        *(person_id, on, Name.NOTICE, subject, due_at, now),
    )


async def set_for(
    db: Transaction,
    group: Group,
    name: Name,
    subject: int,
    due_at: datetime,
    now: datetime,
    author_id: int | None = None,
) -> None:
    """Replaces one that still waits. One in flight was composed too early to stand for this."""
    await db.run(
        "DELETE FROM alarms WHERE group_id = ? AND name = ? AND subject = ? AND claimed_at IS NULL",
        *(group.id, name, subject),
    )
    await db.run(
        """INSERT INTO alarms
           (group_id, platform, name, slow, subject, due_at, wake_at, set_at, author_id)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7, ?8)""",
        *(group.id, group.platform, name, name.slow, subject, due_at, now, author_id),
    )


async def author(db: Transaction, alarm: Alarm) -> int | None:
    """Read afresh, since they may have been deleted or removed during the send."""
    sql = """SELECT author_id FROM alarms JOIN accounts ON accounts.person_id = author_id
             WHERE alarms.id = ?"""
    return await db.first(int, sql, alarm.id)


async def next_for(db: Transaction, group: Group, name: Name) -> datetime | None:
    sql = "SELECT due_at FROM alarms WHERE group_id = ? AND name = ? AND claimed_at IS NULL"
    return await db.first(datetime, sql, group.id, name)


async def overdue_for(db: Transaction, group: Group, now: datetime) -> int:
    sql = "SELECT count(*) FROM alarms WHERE group_id = ? AND due_at <= ? AND passed_at IS NULL"
    return await db.one(int, sql, group.id, now)


async def clear(db: Transaction, person_id: int, name: Name, subject: int = 0) -> None:
    sql = "DELETE FROM alarms WHERE person_id = ? AND name = ? AND subject = ?"
    await db.run(sql, person_id, name, subject)


async def due(db: Transaction, platform: str, slow: bool, now: datetime, limit: int) -> list[Alarm]:
    return await _read(
        db,
        """SELECT * FROM alarms WHERE platform = ? AND slow = ? AND claimed_at IS NULL
           AND wake_at <= ? ORDER BY wake_at LIMIT ?""",
        platform,
        slow,
        now,
        limit,
    )


async def next_wake(db: Transaction, platform: str) -> datetime | None:
    return await db.first(
        datetime,
        """SELECT wake_at FROM alarms WHERE platform = ? AND claimed_at IS NULL
           ORDER BY wake_at LIMIT 1""",
        platform,
    )


async def claim(db: Transaction, alarm: Alarm, now: datetime) -> bool:
    """False if the alarm was cleared while its message was being composed."""
    sql = "UPDATE alarms SET claimed_at = ? WHERE id = ? AND claimed_at IS NULL"
    return await db.changes(sql, now, alarm.id)


async def claimed(db: Transaction, platform: str) -> list[Alarm]:
    sql = "SELECT * FROM alarms WHERE platform = ? AND claimed_at IS NOT NULL AND passed_at IS NULL"
    return await _read(db, sql, platform)


async def in_flight(db: Transaction, person_id: int) -> bool:
    sql = "SELECT 1 FROM alarms WHERE person_id = ? AND claimed_at NOT NULL AND passed_at IS NULL"
    return bool(await db.run(sql, person_id))


async def postpone(
    db: Transaction, alarm: Alarm, wake_at: datetime, unclear_since: datetime | None
) -> None:
    await db.run(
        """UPDATE alarms SET claimed_at = NULL, failures = failures + 1, wake_at = ?,
           unclear_since = ? WHERE id = ?""",
        wake_at,
        unclear_since,
        alarm.id,
    )


async def hold(db: Transaction, alarm: Alarm, wake_at: datetime) -> None:
    """A wait that is no failure."""
    await db.update("alarms", alarm, wake_at=wake_at)


async def remove(db: Transaction, *alarms: Alarm) -> None:
    await db.run(f"DELETE FROM alarms WHERE id {AMONG}", [alarm.id for alarm in alarms])


async def give_up(db: Transaction, alarm: Alarm, now: datetime) -> None:
    """Removes it, as a failure that the owner's count includes."""
    await postpone(db, alarm, now, None)
    await remove(db, alarm)


async def pass_over(db: Transaction, alarm: Alarm, now: datetime) -> None:
    await db.run("UPDATE alarms SET passed_at = ? WHERE id = ?", now, alarm.id)


async def rewind(db: Transaction, now: datetime, silence: timedelta) -> None:
    """Undoes a jump of the clock: what was passed over is due again, and what followed goes.

    That is so for each alarm whose own time is nearer than the time at which it was passed over.
    `silence` is how long it takes for a person to be left in peace.
    """
    early = "SELECT * FROM alarms WHERE passed_at > ?1 AND passed_at - ?1 > ?1 - due_at"
    if not await db.run(f"{early} LIMIT 1", now):
        return
    theirs = f"IN (SELECT person_id FROM ({early}))"
    await db.run(
        f"""UPDATE people SET
                last_daily = iif(last_daily > date(?1, 'unixepoch', '+1 day'), NULL, last_daily),
                last_summary = iif(last_summary > date(?1, 'unixepoch'), NULL, last_summary),
                quiet = quiet AND coalesce(silent_since <= ?2, TRUE),
                silent_since = min(silent_since, ?1)
            WHERE id {theirs}""",
        *(now, now - silence),
    )
    for sql in (
        # A nudge of a time that never was would stand in for the real one.
        f"""DELETE FROM blocks WHERE person_id {theirs} AND state IN ('due', 'nudged')
            AND active_at > ?1 AND day > date(?1, 'unixepoch', '+1 day')""",
        f"""DELETE FROM alarms WHERE set_at > ?1 AND claimed_at IS NULL
            AND (coalesce(person_id, -group_id), name, subject)
            IN (SELECT coalesce(person_id, -group_id), name, subject FROM ({early}))""",
        f"""UPDATE alarms SET passed_at = NULL, claimed_at = NULL, wake_at = due_at
            WHERE id IN (SELECT id FROM ({early}))""",
    ):
        await db.run(sql, now)


async def _read(db: Transaction, sql: str, *values: object) -> list[Alarm]:
    """A row that makes no sense is dropped, or it would head everybody's queue for good."""
    alarms = []
    for row in await db.run(sql, *values):
        try:
            alarms.append(_ALARM.validate_python(dict(row)))
        except ValidationError:
            log.exception("Alarm %d could not be read, and is dropped", row["id"])
            await db.run("DELETE FROM alarms WHERE id = ?", row["id"])
    return alarms
