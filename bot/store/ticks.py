"""What each person has ticked on their checklists, and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Tick:
    track: str
    section: str
    entry: str
    ticked_at: datetime


async def of(db: Transaction, person_id: int) -> list[Tick]:
    return await db.all(Tick, "SELECT * FROM ticks WHERE person_id = ?", person_id)


def within(ticks: Iterable[Tick], track: str, section: str) -> dict[str, datetime]:
    return {t.entry: t.ticked_at for t in ticks if (t.track, t.section) == (track, section)}


async def add(db: Transaction, person_id: int, tick: Tick) -> None:
    sql = "INSERT OR IGNORE INTO ticks VALUES (?, ?, ?, ?, ?)"
    await db.run(sql, person_id, tick.track, tick.section, tick.entry, tick.ticked_at)


async def remove(db: Transaction, person_id: int, track: str, section: str, entry: str) -> None:
    sql = "DELETE FROM ticks WHERE person_id = ? AND track = ? AND section = ? AND entry = ?"
    await db.run(sql, person_id, track, section, entry)
