"""One-use codes. Only a digest is kept, so that a copy of the database admits nobody."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from hashlib import sha256

from bot.store.database import Transaction


class Purpose(StrEnum):
    OWNER = "owner"
    INVITE = "invite"
    BUDDY = "buddy"
    LINK = "link"


@dataclass(frozen=True, slots=True)
class Code:
    digest: bytes
    purpose: Purpose
    # Who made it; None for the owner's code, which the operator gets.
    person_id: int | None
    expires_at: datetime


async def add(
    db: Transaction, secret: str, purpose: Purpose, person_id: int | None, expires_at: datetime
) -> Code:
    return await db.insert(
        Code,
        "codes",
        digest=_digest(secret),
        purpose=purpose,
        person_id=person_id,
        expires_at=expires_at,
    )


async def find(db: Transaction, secret: str, now: datetime) -> Code | None:
    sql = "SELECT * FROM codes WHERE digest = ? AND expires_at > ?"
    return await db.first(Code, sql, _digest(secret), now)


async def spend(db: Transaction, code: Code) -> None:
    # Each start-up prints an owner's code. The first to be used voids the rest.
    await db.run(
        "DELETE FROM codes WHERE digest = ? OR (purpose = 'owner' AND purpose = ?)",
        code.digest,
        code.purpose,
    )


async def keep_newest(db: Transaction, person_id: int, purpose: Purpose, count: int) -> None:
    await db.run(
        """DELETE FROM codes WHERE digest IN (
               SELECT digest FROM codes WHERE person_id = ? AND purpose = ?
               ORDER BY expires_at DESC LIMIT -1 OFFSET ?
           )""",
        person_id,
        purpose,
        count,
    )


async def guesses_clear_at(db: Transaction, person_id: int) -> datetime | None:
    return await db.first(datetime, "SELECT clear_at FROM guesses WHERE person_id = ?", person_id)


async def count_guess(db: Transaction, person_id: int, clear_at: datetime) -> None:
    await db.run("REPLACE INTO guesses VALUES (?, ?)", person_id, clear_at)


def _digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
