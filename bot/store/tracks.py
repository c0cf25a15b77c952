"""A person's own tracks, and the shared ones that they have hidden or edited."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.database import Transaction


class State(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"
    # The row stays, for Undo and so that no new track inherits its history.
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Stored:
    track: str
    name: str
    state: State
    definition: str | None


async def of(db: Transaction, person_id: int) -> list[Stored]:
    sql = """SELECT track, name, state, iif(state = 'removed', NULL, definition) AS definition
             FROM tracks WHERE person_id = ? ORDER BY rowid"""
    return await db.all(Stored, sql, person_id)


async def define(
    db: Transaction, person_id: int, track: str, name: str, definition: str | None
) -> None:
    await db.run(
        """INSERT INTO tracks (person_id, track, name, state, definition)
           VALUES (?1, ?2, ?3, 'shown', ?4) ON CONFLICT DO UPDATE SET name = ?3, definition = ?4""",
        person_id,
        track,
        name,
        definition,
    )


async def put(db: Transaction, person_id: int, track: str, name: str, state: State) -> None:
    sql = """INSERT INTO tracks (person_id, track, name, state) VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET state = ?4"""
    await db.run(sql, person_id, track, name, state)
