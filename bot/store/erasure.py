"""Removing a person so that nothing of theirs can be read back.

`erase` puts them beyond anybody's reach in one commit. `wipe` then overwrites their history, which
may be years of rows, without keeping others waiting. Rows that once moved have left copies in
unused space, so last of all the file is rebuilt.
"""

import logging
import sqlite3
from datetime import datetime, timedelta

from bot.store import people
from bot.store.database import AMONG, Database, Transaction

log = logging.getLogger(__name__)

# Wins point at blocks, so they go first.
_HISTORY = ("wins", "blocks", "answers")
_ROWS_AT_ONCE = 250
# Rebuilding keeps everybody waiting, so a larger file has it once a day at most.
_REBUILT_UP_TO = 32 * 2**20
_REBUILT_AFTER = timedelta(days=1)


async def erase(db: Transaction, person_id: int) -> None:
    """Commits, and cannot be undone."""
    # A request names only an account.
    await db.run(
        """DELETE FROM requests
           WHERE (platform, user) IN (SELECT platform, user FROM accounts WHERE person_id = ?)""",
        person_id,
    )
    for table, column, cascades in await people.referrers(db):
        if table not in _HISTORY:
            change = f"DELETE FROM {table}" if cascades else f"UPDATE {table} SET {column} = NULL"
            await db.run(f"{change} WHERE {column} = ?", person_id)
    await db.run("UPDATE people SET owner = 0 WHERE id = ?", person_id)
    await db.run("INSERT INTO erasures (person_id) VALUES (?)", person_id)
    await db.commit()


async def wipe(database: Database, now: datetime) -> bool:
    """Whether every erased history is now overwritten. One that is cut short stays listed."""
    try:
        async with database.transaction() as db:
            erased = await db.all(int, "SELECT person_id FROM erasures WHERE wiped_at IS NULL")
            return not erased or await db.carry(_wipe(db, erased, now))
    except sqlite3.Error:
        log.exception("A deleted person's rows could not be overwritten yet")
        return False


async def rebuild_if_due(database: Database, now: datetime) -> None:
    """For a large file, where one rebuilding serves all of a day's deletions."""
    try:
        async with database.transaction() as db:
            due = await db.run("SELECT 1 FROM erasures WHERE wiped_at <= ?", now - _REBUILT_AFTER)
            if due and await _log_is_free(db):
                await _rebuild_on_disk(db)
    except sqlite3.Error:
        log.exception("The database could not be rebuilt after a deletion")


async def platforms_of(db: Transaction, person_id: int) -> list[str]:
    return await db.all(str, "SELECT platform FROM accounts WHERE person_id = ?", person_id)


async def _wipe(db: Transaction, erased: list[int], now: datetime) -> bool:
    for table in _HISTORY:
        some = f"SELECT id FROM {table} WHERE person_id {AMONG} LIMIT {_ROWS_AT_ONCE}"
        while await db.changes(f"DELETE FROM {table} WHERE id IN ({some})", erased):
            async with db.set_aside():
                pass
    await db.run(f"DELETE FROM people WHERE id {AMONG}", erased)
    await db.commit()
    if not await _log_is_free(db):
        return False
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if small := await db.one(int, size) <= _REBUILT_UP_TO:
        await db.run("VACUUM")
    if not await _empty_the_log(db):
        return False
    if small:
        await db.run(f"DELETE FROM erasures WHERE person_id {AMONG}", erased)
    else:
        await db.run(f"UPDATE erasures SET wiped_at = ? WHERE person_id {AMONG}", now, erased)
    return True


async def _rebuild_on_disk(db: Transaction) -> None:
    """The copy that it works on would not fit in memory."""
    await db.run("PRAGMA temp_store = FILE")
    try:
        await db.run("VACUUM")
    finally:
        await db.run("PRAGMA temp_store = MEMORY")
    if await _empty_the_log(db):
        await db.run("DELETE FROM erasures WHERE wiped_at IS NOT NULL")


async def _log_is_free(db: Transaction) -> bool:
    """While a backup reads it, rebuilding would only lengthen it, and emptying it would wait."""
    ((_, logged, copied),) = await db.run("PRAGMA wal_checkpoint(PASSIVE)")
    return bool(copied == logged)


async def _empty_the_log(db: Transaction) -> bool:
    """It holds pages as they were."""
    ((busy, *_),) = await db.run("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy
