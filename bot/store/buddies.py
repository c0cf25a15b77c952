"""Who hears about whom. Nothing here returns a buddy's notes, tracks or misses."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.store.accounts import Named
from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Tie(Named):
    """One direction of a pair: `person_id` hears about `buddy_id`, whose name this has."""

    id: int
    person_id: int
    buddy_id: int
    heard_on: date | None
    carrier: int | None
    # The carrier is still being sent, or waits to be tried again.
    under_way: bool
    cheered_at: datetime | None


@dataclass(frozen=True, slots=True)
class News:
    tie_id: int
    win_id: int
    saved_at: datetime
    on_block: bool


@dataclass(frozen=True, slots=True)
class Counts:
    wins: int
    days: int
    blocks: int


_TIES = """SELECT buddies.*, name, platform,
                  EXISTS (SELECT 1 FROM alarms WHERE id = carrier AND passed_at IS NULL)
                  AS under_way
           FROM buddies JOIN accounts ON accounts.person_id = buddy_id AND chosen"""


async def pair(db: Transaction, one: int, other: int) -> None:
    sql = "INSERT OR IGNORE INTO buddies (person_id, buddy_id) VALUES (?1, ?2), (?2, ?1)"
    await db.run(sql, one, other)


async def part(db: Transaction, one: int, other: int) -> None:
    sql = "DELETE FROM buddies WHERE person_id IN (?1, ?2) AND buddy_id IN (?1, ?2)"
    await db.run(sql, one, other)


async def of(db: Transaction, person_id: int) -> list[Tie]:
    return await db.all(Tie, f"{_TIES} WHERE buddies.person_id = ? ORDER BY buddies.id", person_id)


async def between(db: Transaction, hearer: int, buddy: int) -> Tie:
    return await db.one(Tie, f"{_TIES} WHERE buddies.person_id = ? AND buddy_id = ?", hearer, buddy)


async def change(db: Transaction, tie: Tie, **changes: object) -> Tie:
    return await db.update("buddies", tie, **changes)


async def add_news(db: Transaction, tie: Tie, win_id: int, now: datetime) -> None:
    await db.run("INSERT INTO news VALUES (?, ?, ?)", tie.id, win_id, now)


async def news(db: Transaction, hearer: int) -> list[News]:
    sql = """SELECT news.*, block_id IS NOT NULL AS on_block FROM buddies
             JOIN news ON tie_id = buddies.id JOIN kept_wins ON kept_wins.id = win_id
             WHERE buddies.person_id = ?"""
    return await db.all(News, sql, hearer)


async def drop_news(db: Transaction, items: list[News]) -> None:
    for each in items:
        await db.run("DELETE FROM news WHERE tie_id = ? AND win_id = ?", each.tie_id, each.win_id)


async def share(db: Transaction, tie: Tie, win_id: int, now: datetime) -> bool:
    """False if this win has been shared there before."""
    sql = "INSERT OR IGNORE INTO buddy_shares VALUES (?, ?, ?)"
    return await db.changes(sql, tie.id, win_id, now)


async def unshare(db: Transaction, tie: Tie, win_id: int) -> bool:
    """False if the buddy may have been told already."""
    await db.run(
        """DELETE FROM buddy_shares WHERE tie_id = ?1 AND win_id = ?2 AND EXISTS (
               SELECT 1 FROM notices JOIN alarms ON subject = notices.id AND name = 'notice'
               WHERE alarms.person_id = ?3 AND win_id = ?2
               AND claimed_at IS NULL AND unclear_since IS NULL
           )""",
        tie.id,
        win_id,
        tie.buddy_id,
    )
    await db.run("DELETE FROM notices WHERE person_id = ? AND win_id = ?", tie.buddy_id, win_id)
    sql = "SELECT NOT EXISTS (SELECT 1 FROM buddy_shares WHERE tie_id = ? AND win_id = ?)"
    return await db.one(bool, sql, tie.id, win_id)


async def shared_since(db: Transaction, tie: Tie, since: datetime) -> int:
    sql = "SELECT count(*) FROM buddy_shares WHERE tie_id = ? AND shared_at > ?"
    return await db.one(int, sql, tie.id, since)


async def counts(db: Transaction, tie: Tie, first: date, last: date) -> Counts:
    sql = """SELECT count(*) AS wins, count(DISTINCT day) AS days, count(block_id) AS blocks
             FROM kept_wins WHERE person_id = ? AND day BETWEEN ? AND ?"""
    return await db.one(Counts, sql, tie.buddy_id, first, last)
