"""Blocks that a group works together."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction
from bot.store.groups import Member


@dataclass(frozen=True, slots=True)
class Meeting:
    id: int
    group_id: int
    opener_id: int | None
    minutes: int
    ends_at: datetime


@dataclass(frozen=True, slots=True)
class Seat:
    member_id: int
    name: str
    block_id: int
    # Both are None until the block is saved as a win.
    win_id: int | None
    finished_at: datetime | None


async def add(db: Transaction, opener: Member, minutes: int, ends_at: datetime) -> Meeting:
    return await db.insert(
        Meeting,
        "meetings",
        group_id=opener.group_id,
        opener_id=opener.id,
        minutes=minutes,
        ends_at=ends_at,
    )


async def get(db: Transaction, meeting_id: int) -> Meeting | None:
    return await db.first(Meeting, "SELECT * FROM meetings WHERE id = ?", meeting_id)


async def running(db: Transaction, group_id: int, now: datetime) -> Meeting | None:
    sql = "SELECT * FROM meetings WHERE group_id = ? AND ends_at > ?"
    return await db.first(Meeting, sql, group_id, now)


async def seat(db: Transaction, meeting: Meeting, member: Member, block_id: int) -> None:
    await db.run("INSERT OR REPLACE INTO seats VALUES (?, ?, ?)", meeting.id, member.id, block_id)


async def seats(db: Transaction, meeting: Meeting) -> list[Seat]:
    return await db.all(
        Seat,
        """SELECT member_id, name, seats.block_id, win.id AS win_id, made_at AS finished_at
           FROM seats JOIN named_members AS member ON member.id = member_id
           JOIN blocks ON blocks.id = seats.block_id AND blocks.person_id = member.person_id
           LEFT JOIN kept_wins AS win ON win.block_id = seats.block_id WHERE meeting_id = ?""",
        meeting.id,
    )
