"""Questions that wait for typed text. Only a person's latest can be open."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Asked:
    id: int
    line: str
    label: str
    expires_at: datetime


async def add(
    db: Transaction, person_id: int, line: str, label: str, expires_at: datetime
) -> Asked:
    return await db.insert(
        Asked, "prompts", person_id=person_id, line=line, label=label, expires_at=expires_at
    )


async def open_one(db: Transaction, person_id: int, now: datetime) -> Asked | None:
    sql = "SELECT * FROM prompts WHERE person_id = ? ORDER BY id DESC LIMIT 1"
    latest = await db.first(Asked, sql, person_id)
    return latest if latest and latest.expires_at > now else None


async def asked_in(db: Transaction, person_id: int, message: str) -> Asked | None:
    """A reply reaches its message's prompt even when that is no longer the open one."""
    return await db.first(
        Asked,
        """SELECT * FROM prompts WHERE person_id = ?
           AND ? IN (SELECT value FROM json_each(messages)) ORDER BY id DESC LIMIT 1""",
        person_id,
        message,
    )


async def tie(db: Transaction, asked: Asked, messages: Iterable[str]) -> None:
    sql = "UPDATE prompts SET messages = ? WHERE id = ?"
    await db.run(sql, list(messages), asked.id)


async def close(db: Transaction, asked: Asked, now: datetime) -> None:
    await db.update("prompts", asked, expires_at=now)
