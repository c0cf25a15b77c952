"""Removing a person so that nothing of theirs can be read back.

`erase` puts them beyond anybody's reach in one commit. `wipe` then overwrites their history, which
may be years of rows, without keeping others waiting.
"""

import logging
import sqlite3

from bot.store import people
from bot.store.database import AMONG, Database, Transaction

log = logging.getLogger(__name__)

# Wins point at blocks, so they go first.
_HISTORY = ("wins", "blocks", "answers")
_ROWS_AT_ONCE = 250
# Rebuilding a larger file would keep everybody waiting.
_REBUILT_UP_TO = 32 * 2**20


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
    await db.run("INSERT INTO erasures VALUES (?)", person_id)
    await db.commit()


async def wipe(database: Database) -> bool:
    """Whether every erasure is now finished. One that is cut short stays listed."""
    try:
        async with database.transaction() as db:
            erased = await db.all(int, "SELECT person_id FROM erasures")
            return not erased or await db.carry(_wipe(db, erased))
    except sqlite3.Error:
        log.exception("A deleted person's rows could not be overwritten yet")
        return False


async def platforms_of(db: Transaction, person_id: int) -> list[str]:
    return await db.all(str, "SELECT platform FROM accounts WHERE person_id = ?", person_id)


async def _wipe(db: Transaction, erased: list[int]) -> bool:
    for table in _HISTORY:
        some = f"SELECT id FROM {table} WHERE person_id {AMONG} LIMIT {_ROWS_AT_ONCE}"
        while await db.changes(f"DELETE FROM {table} WHERE id IN ({some})", erased):
            async with db.set_aside():
                pass
    await db.run(f"DELETE FROM people WHERE id {AMONG}", erased)
    await db.commit()
    # While a backup reads the log, rebuilding would only lengthen it, and emptying it would wait.
    ((_, logged, copied),) = await db.run("PRAGMA wal_checkpoint(PASSIVE)")
    if copied < logged:
        return False
    # Rows that have moved leave copies in free space, and the log holds pages as they were.
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if await db.one(int, size) <= _REBUILT_UP_TO:
        await db.run("VACUUM")
    ((busy, *_),) = await db.run("PRAGMA wal_checkpoint(TRUNCATE)")
    if not busy:
        await db.run(f"DELETE FROM erasures WHERE person_id {AMONG}", erased)
    return not busy
