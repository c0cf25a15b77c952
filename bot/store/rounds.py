"""Questions put to a group, and its members' predictions."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import Json

from bot.store.database import Transaction
from bot.store.groups import Member
from quiz.templates import Value


@dataclass(frozen=True, slots=True)
class Round:
    id: int
    group_id: int
    opener_id: int | None
    step: str
    parameters: Json[dict[str, Any]]
    closes_at: datetime
    # Set before the answer is computed, so that a clock set back cannot reopen it.
    closed: bool

    def is_open(self, now: datetime) -> bool:
        return not self.closed and now < self.closes_at


async def add(
    db: Transaction, opener: Member, step: str, parameters: Mapping[str, Any], closes_at: datetime
) -> Round:
    return await db.insert(
        Round,
        "rounds",
        group_id=opener.group_id,
        opener_id=opener.id,
        step=step,
        parameters=json.dumps(parameters),
        closes_at=closes_at,
    )


async def get(db: Transaction, round_id: int) -> Round | None:
    return await db.first(Round, "SELECT * FROM rounds WHERE id = ?", round_id)


async def of(db: Transaction, group_id: int) -> list[Round]:
    """The oldest comes first."""
    return await db.all(Round, "SELECT * FROM rounds WHERE group_id = ? ORDER BY id", group_id)


async def open_to(db: Transaction, person_id: int, now: datetime) -> list[Round]:
    """In any of the person's groups."""
    return await db.all(
        Round,
        """SELECT rounds.* FROM named_members JOIN rounds USING (group_id)
           WHERE person_id = ? AND closes_at > ? AND NOT closed""",
        *(person_id, now),
    )


async def close(db: Transaction, round_: Round) -> None:
    await db.update("rounds", round_, closed=True)


async def predict(db: Transaction, round_: Round, member: Member, value: Value) -> None:
    sql = "INSERT OR REPLACE INTO predictions VALUES (?, ?, ?)"
    await db.run(sql, round_.id, member.id, json.dumps(value))


async def predictions(db: Transaction, round_: Round) -> dict[int, Value]:
    """By member."""
    rows = await db.run("SELECT member_id, value FROM predictions WHERE round_id = ?", round_.id)
    return {member_id: json.loads(value) for member_id, value in rows}
