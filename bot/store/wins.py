from dataclasses import dataclass
from datetime import date, datetime

from bot.habit.streak import Streak
from bot.habit.win import Win, fingerprint
from bot.store import sieve
from bot.store.blocks import OPEN
from bot.store.database import AMONG, Transaction


@dataclass(frozen=True, slots=True)
class DayTotal:
    day: date
    wins: int
    minutes: int


async def add(
    db: Transaction,
    person_id: int,
    *,
    day: date,
    made_at: datetime,
    track: str | None,
    note: str,
    minutes: int | None = None,
    block_id: int | None = None,
    source: str | None = None,
) -> Win:
    return await db.insert(
        Win,
        "wins",
        person_id=person_id,
        day=day,
        made_at=made_at,
        track=track,
        note=note,
        minutes=minutes,
        block_id=block_id,
        source=source,
        **sieve.columns(note, track),
    )


async def change(db: Transaction, win: Win, **changes: object) -> Win:
    was = fingerprint(win.day, win.track, win.minutes, win.note)
    if changes.keys() & {"day", "track", "minutes", "note"} and was not in win.former:
        changes["former"] = f"{win.former} {was}".strip()
    if changes.get("day", win.day) != win.day:
        changes["moved"] = True
    changed = await db.update("wins", win, **changes)
    if (changed.note, changed.track) != (win.note, win.track):
        await db.write("wins", win.id, **sieve.columns(changed.note, changed.track))
    return changed


async def get(db: Transaction, person_id: int, win_id: int) -> Win | None:
    """Also finds a removed win."""
    sql = "SELECT * FROM wins WHERE id = ? AND person_id = ?"
    return await db.first(Win, sql, win_id, person_id)


async def of_block(db: Transaction, block_id: int) -> Win | None:
    return await db.first(Win, "SELECT * FROM kept_wins WHERE block_id = ?", block_id)


async def from_source(db: Transaction, person_id: int, source: str) -> Win | None:
    sql = "SELECT * FROM kept_wins WHERE person_id = ? AND source = ?"
    return await db.first(Win, sql, person_id, source)


async def count(db: Transaction, person_id: int) -> int:
    return await db.one(int, "SELECT count(*) FROM kept_wins WHERE person_id = ?", person_id)


async def between(db: Transaction, person_id: int, first: date, last: date = date.max) -> list[Win]:
    sql = "SELECT * FROM kept_wins WHERE person_id = ? AND day BETWEEN ? AND ? ORDER BY day, id"
    return await db.all(Win, sql, person_id, first, last)


async def made_since(
    db: Transaction, person_id: int, track: str, first: date, since: datetime
) -> bool:
    sql = "SELECT 1 FROM kept_wins WHERE person_id = ? AND day >= ? AND track = ? AND made_at >= ?"
    return bool(await db.run(sql, person_id, first, track, since))


async def by_day(db: Transaction, person_id: int, first: date, last: date) -> list[DayTotal]:
    sql = """SELECT day, count(*) AS wins, coalesce(sum(minutes), 0) AS minutes FROM kept_wins
             WHERE person_id = ? AND day BETWEEN ? AND ? GROUP BY day"""
    return await db.all(DayTotal, sql, person_id, first, last)


async def last_noted(db: Transaction, person_id: int, track: str | None = None) -> Win | None:
    """The latest win that has a note, on one track or on any."""
    return await db.first(
        Win,
        """SELECT * FROM kept_wins WHERE person_id = ?1 AND note != ''
           AND (?2 IS NULL OR track = ?2) ORDER BY day DESC, id DESC LIMIT 1""",
        person_id,
        track,
    )


async def day_before(db: Transaction, person_id: int, day: date) -> date | None:
    """The last day before `day` that has a win."""
    sql = "SELECT day FROM kept_wins WHERE person_id = ? AND day < ? ORDER BY day DESC LIMIT 1"
    return await db.first(date, sql, person_id, day)


async def day_after(db: Transaction, person_id: int, day: date) -> date | None:
    sql = "SELECT day FROM kept_wins WHERE person_id = ? AND day > ? ORDER BY day LIMIT 1"
    return await db.first(date, sql, person_id, day)


async def mark_told(db: Transaction, wins: list[Win]) -> None:
    await db.run(f"UPDATE wins SET told = 1 WHERE id {AMONG}", [win.id for win in wins])


async def streak(db: Transaction, person_id: int, today: date) -> Streak:
    """A past day breaks the streak if it has no win, and a planned block that was left open."""
    return await db.one(
        Streak,
        f"""WITH broken (day) AS MATERIALIZED (
                SELECT coalesce((
                    SELECT day FROM blocks
                    WHERE person_id = ?1 AND day < ?2 AND {OPEN} AND slot IS NOT NULL
                    AND NOT excused AND NOT EXISTS (
                        SELECT 1 FROM kept_wins WHERE person_id = ?1 AND day = blocks.day
                    )
                    ORDER BY day DESC LIMIT 1
                ), '')
            )
            SELECT
                (SELECT count(DISTINCT day) FROM kept_wins
                 WHERE person_id = ?1 AND day > broken.day) AS days,
                EXISTS (SELECT 1 FROM kept_wins
                        WHERE person_id = ?1 AND day < broken.day) AS follows_break
            FROM broken""",
        person_id,
        today,
    )
