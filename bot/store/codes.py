"""One-use codes. Only a digest is kept, so that a copy of the database admits nobody."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from hashlib import sha256

from bot.store.database import Transaction


class Purpose(StrEnum):
    OWNER = "owner"
    INVITE = "invite"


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


def _digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()
