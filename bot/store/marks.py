"""Bookmarks, filled blanks, and where each series stands."""

from bot.store.database import Transaction

# The entry under which a section keeps a value of its own.
WHOLE = ""


async def of(db: Transaction, person_id: int, track: str) -> dict[tuple[str, str], str]:
    """By section and entry."""
    sql = "SELECT section, entry, value FROM marks WHERE person_id = ? AND track = ?"
    rows = await db.run(sql, person_id, track)
    return {(section, entry): value for section, entry, value in rows}


async def put(
    db: Transaction, person_id: int, track: str, section: str, entry: str, value: str
) -> None:
    """An empty value clears the mark."""
    mark = (person_id, track, section, entry)
    if value:
        await db.run("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, ?)", *mark, value)
    else:
        sql = "DELETE FROM marks WHERE person_id = ? AND track = ? AND section = ? AND entry = ?"
        await db.run(sql, *mark)
