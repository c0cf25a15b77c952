"""Command lines kept for later: behind a button, or until the person's zone is known."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Held:
    id: int
    line: str
    sent_at: datetime


async def seal_key(db: Transaction) -> bytes:
    return await db.one(bytes, "SELECT key FROM seal")


async def keep_long(db: Transaction, person_id: int, line: str) -> int:
    sql = "SELECT id FROM long_lines WHERE person_id = ? AND line = ?"
    return await db.first(int, sql, person_id, line) or await db.one(
        int, "INSERT INTO long_lines (person_id, line) VALUES (?, ?) RETURNING id", person_id, line
    )


async def long(db: Transaction, person_id: int, line_id: int) -> str | None:
    sql = "SELECT line FROM long_lines WHERE id = ? AND person_id = ?"
    return await db.first(str, sql, line_id, person_id)


async def hold(db: Transaction, person_id: int, line: str, sent_at: datetime) -> None:
    sql = "INSERT OR REPLACE INTO held_lines (person_id, line, sent_at) VALUES (?, ?, ?)"
    await db.run(sql, person_id, line, sent_at)


async def held(db: Transaction, person_id: int) -> list[Held]:
    return await db.all(Held, "SELECT * FROM held_lines WHERE person_id = ? ORDER BY id", person_id)


async def release(db: Transaction, line: Held) -> None:
    await db.run("DELETE FROM held_lines WHERE id = ?", line.id)
