"""Uploads that wait for a decision, such as which week they are for. They are kept for a day."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class HeldFile:
    id: int
    name: str
    data: bytes


async def hold(db: Transaction, person_id: int, name: str, data: bytes, now: datetime) -> int:
    """A person's newest upload takes the place of the one before."""
    sql = """INSERT OR REPLACE INTO held_files (person_id, name, data, sent_at)
             VALUES (?, ?, ?, ?) RETURNING id"""
    return await db.one(int, sql, person_id, name, data, now)


async def get(db: Transaction, person_id: int, file_id: int) -> HeldFile | None:
    sql = "SELECT id, name, data FROM held_files WHERE id = ? AND person_id = ?"
    return await db.first(HeldFile, sql, file_id, person_id)
