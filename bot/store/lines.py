"""Command lines kept for later: behind a button, or until the person's zone is known."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction

# For each person.
MOST_LONG, MOST_HELD = 2000, 100


@dataclass(frozen=True, slots=True)
class Held:
    id: int
    line: str
    sent_at: datetime


async def seal_key(db: Transaction) -> bytes:
    return await db.one(bytes, "SELECT key FROM seal")


async def keep_long(db: Transaction, person_id: int, line: str) -> int:
    """The oldest make way. A line is shared only with a row that has long to live."""
    newest = "FROM long_lines WHERE person_id = ?1 ORDER BY id DESC"
    sql = f"SELECT id FROM (SELECT id, line {newest} LIMIT ?2) WHERE line = ?3"
    if found := await db.first(int, sql, person_id, MOST_LONG // 2, line):
        return found
    sql = f"DELETE FROM long_lines WHERE id IN (SELECT id {newest} LIMIT -1 OFFSET ?2)"
    await db.run(sql, person_id, MOST_LONG - 1)
    sql = "INSERT INTO long_lines (person_id, line) VALUES (?, ?) RETURNING id"
    return await db.one(int, sql, person_id, line)


async def long(db: Transaction, person_id: int, line_id: int) -> str | None:
    sql = "SELECT line FROM long_lines WHERE id = ? AND person_id = ?"
    return await db.first(str, sql, line_id, person_id)


async def hold(db: Transaction, person_id: int, line: str, sent_at: datetime) -> bool:
    """False if too many wait already."""
    sql = """INSERT OR REPLACE INTO held_lines (person_id, line, sent_at) SELECT ?1, ?2, ?3
             WHERE (SELECT count(*) FROM held_lines WHERE person_id = ?1 AND line != ?2) < ?4"""
    return await db.changes(sql, person_id, line, sent_at, MOST_HELD)


async def held(db: Transaction, person_id: int) -> list[Held]:
    return await db.all(Held, "SELECT * FROM held_lines WHERE person_id = ? ORDER BY id", person_id)


async def release(db: Transaction, line: Held) -> None:
    await db.run("DELETE FROM held_lines WHERE id = ?", line.id)
