"""Where each person stands in each lab."""

from dataclasses import dataclass

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Place:
    lab: str
    # Counted from 1. One past the last week means that the lab is finished.
    week: int


async def places(db: Transaction, person_id: int, track: str) -> list[Place]:
    """The current lab comes first."""
    sql = "SELECT lab, week FROM lab_places WHERE person_id = ? AND track = ? ORDER BY turn DESC"
    return await db.all(Place, sql, person_id, track)


async def move(db: Transaction, person_id: int, track: str, place: Place) -> None:
    """Set a lab's week, and make that lab the current one."""
    await db.run(
        """INSERT OR REPLACE INTO lab_places (person_id, track, lab, week, turn)
           SELECT ?1, ?2, ?3, ?4, coalesce(max(turn), 0) + 1
           FROM lab_places WHERE person_id = ?1""",
        person_id,
        track,
        place.lab,
        place.week,
    )
