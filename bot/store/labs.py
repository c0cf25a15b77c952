"""Where each person stands in each lab, and which week they last looked at."""

from dataclasses import dataclass
from datetime import datetime

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Place:
    lab: str
    # Counted from 1. One past the last week means that the lab is finished.
    week: int


@dataclass(frozen=True, slots=True)
class Finish:
    track: str
    lab: str
    week: int


async def places(db: Transaction, person_id: int, track: str) -> list[Place]:
    """The current lab comes first."""
    sql = "SELECT lab, week FROM lab_places WHERE person_id = ? AND track = ? ORDER BY turn DESC"
    return await db.all(Place, sql, person_id, track)


async def move(db: Transaction, person_id: int, track: str, place: Place, now: datetime) -> None:
    """Set a lab's week, and make that lab the current one.

    A step of one week forward finishes the week that it leaves. A step back takes that back.
    """
    lab_week = (person_id, track, place.lab, place.week)
    await db.run(
        "DELETE FROM lab_finishes WHERE person_id = ? AND track = ? AND lab = ? AND week >= ?",
        *lab_week,
    )
    await db.run(
        """INSERT OR IGNORE INTO lab_finishes (person_id, track, lab, week, finished_at)
           SELECT ?1, ?2, ?3, ?4 - 1, ?5 WHERE ?4 - 1 = coalesce(
               (SELECT week FROM lab_places WHERE person_id = ?1 AND track = ?2 AND lab = ?3), 1
           )""",
        *lab_week,
        now,
    )
    await db.run(
        """INSERT OR REPLACE INTO lab_places (person_id, track, lab, week, turn)
           SELECT ?1, ?2, ?3, ?4, coalesce(max(turn), 0) + 1
           FROM lab_places WHERE person_id = ?1""",
        *lab_week,
    )


async def finished(
    db: Transaction, person_id: int, since: datetime, until: datetime
) -> list[Finish]:
    sql = """SELECT track, lab, week FROM lab_finishes
             WHERE person_id = ? AND finished_at >= ? AND finished_at < ? ORDER BY lab, week"""
    return await db.all(Finish, sql, person_id, since, until)


async def focus(db: Transaction, person_id: int, place: Place, until: datetime) -> None:
    sql = "INSERT OR REPLACE INTO lab_focus (person_id, lab, week, expires_at) VALUES (?, ?, ?, ?)"
    await db.run(sql, person_id, place.lab, place.week, until)


async def in_focus(db: Transaction, person_id: int, now: datetime) -> Place | None:
    sql = "SELECT lab, week FROM lab_focus WHERE person_id = ? AND expires_at > ?"
    return await db.first(Place, sql, person_id, now)


async def unfocus(db: Transaction, person_id: int) -> None:
    await db.run("DELETE FROM lab_focus WHERE person_id = ?", person_id)
