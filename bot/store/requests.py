"""Accounts that have used a buddy or link code, and wait for somebody's yes."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.accounts import Named
from bot.store.codes import Purpose
from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Request(Named):
    id: int
    # Who made the code.
    person_id: int
    user: str
    chat: str | None


async def add(db: Transaction, purpose: Purpose, **columns: object) -> Request:
    """Takes the place of that account's earlier request, whose buttons then lapse."""
    sql = "DELETE FROM requests WHERE platform = ? AND user = ? AND purpose = ?"
    await db.run(sql, columns["platform"], columns["user"], purpose)
    return await db.insert(Request, "requests", purpose=purpose, **columns)


async def waiting(db: Transaction, purpose: Purpose, now: datetime) -> list[Request]:
    sql = "SELECT * FROM requests WHERE purpose = ? AND expires_at > ? ORDER BY id"
    return await db.all(Request, sql, purpose, now)


async def made_by(db: Transaction, platform: str, user: str, now: datetime) -> Purpose | None:
    sql = "SELECT purpose FROM requests WHERE platform = ? AND user = ? AND expires_at > ?"
    return await db.first(Purpose, sql, platform, user, now)


async def remove(db: Transaction, request: Request) -> None:
    await db.run("DELETE FROM requests WHERE id = ?", request.id)
