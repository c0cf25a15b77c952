"""Removing a person so that nothing of theirs can be read back."""

import logging
import sqlite3

from bot.store import people
from bot.store.database import Transaction

log = logging.getLogger(__name__)

# Rebuilding a larger file would keep everybody waiting.
_REBUILT_UP_TO = 16 * 2**20


async def erase(db: Transaction, person_id: int) -> None:
    """Commits. Every table cascades, but for requests, which name only an account."""
    await db.run(
        """DELETE FROM requests
           WHERE (platform, user) IN (SELECT platform, user FROM accounts WHERE person_id = ?)""",
        person_id,
    )
    await people.remove(db, person_id)
    await db.commit()
    try:
        # Earlier edits leave copies in free space, and the log holds pages as they were.
        sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if await db.one(int, sql) <= _REBUILT_UP_TO:
            await db.run("VACUUM")
        await db.run("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.OperationalError:
        log.exception("A person was deleted, but the database file could not be tidied")


async def platforms_of(db: Transaction, person_id: int) -> list[str]:
    return await db.all(str, "SELECT platform FROM accounts WHERE person_id = ?", person_id)
