"""Making one person of two once their histories are merged, and parting their accounts again."""

import json
from collections import defaultdict, deque

from bot.archive.snapshot import ROWS
from bot.store import accounts, people, sieve
from bot.store.accounts import Account
from bot.store.database import Transaction

# The merge sets a routine's alarms afresh, and an open question may name what it has renumbered.
_LEFT_BEHIND = {"alarms", "prompts"}


async def newest(db: Transaction) -> dict[str, int]:
    """By table, the last id given out."""
    return dict(map(tuple, await db.run("SELECT name, seq FROM sqlite_sequence")))


async def absorb(db: Transaction, keeper: int, other: int, before: dict[str, int]) -> None:
    """Hands over all that a snapshot leaves out. `before` is `newest` from before the merge.

    The merge made copies. Wins and blocks take the place of theirs, so that whatever points at
    them still does: a timer, a Done button, a seat in a group.
    """
    blocks = await _copies(db, "blocks", "day, active_at, ends_at, slot", keeper, other, before)
    await db.run(
        """UPDATE wins SET block_id = json_extract(value, '$.original') FROM json_each(?)
           WHERE block_id = json_extract(value, '$.id')""",
        blocks,
    )
    await _replace(db, "blocks", blocks, keeper, "track", "plan_id")
    wins = await _copies(db, "wins", "day, made_at, minutes, note", keeper, other, before)
    await _replace(db, "wins", wins, keeper, "track", "block_id", *sieve.COLUMNS)

    for sql in (
        # No snapshot holds these, and their Undo must go on working.
        "UPDATE wins SET person_id = ?1 WHERE person_id = ?2 AND removed_at IS NOT NULL",
        # Both were nudged for one slot, so it was not copied, but this is the one being worked on.
        "UPDATE blocks SET person_id = ?1, slot = NULL WHERE person_id = ?2 AND state = 'started'",
        """UPDATE OR IGNORE alarms SET person_id = ?1
           WHERE person_id = ?2 AND name IN ('snooze', 'block_end', 'notice')""",
        """UPDATE people SET (owner, joined_at) =
           (SELECT max(owner), min(joined_at) FROM people WHERE id IN (?1, ?2)) WHERE id = ?1""",
    ):
        await db.run(sql, keeper, other)
    for table, column, _ in await people.referrers(db):
        if table not in ROWS and table not in _LEFT_BEHIND:
            sql = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?"
            await db.run(sql, keeper, other)
    await people.remove(db, other)


async def part(db: Transaction, kept: Account, gone: Account) -> None:
    """Codes go too, since the account that leaves may have made them."""
    await db.run("DELETE FROM accounts WHERE id = ?", gone.id)
    await db.run("DELETE FROM codes WHERE person_id = ?", kept.person_id)
    await accounts.change(db, kept, guest=False)
    await accounts.choose(db, kept)


async def _copies(
    db: Transaction, table: str, key: str, keeper: int, other: int, before: dict[str, int]
) -> str:
    """A JSON list of the copied rows, each with the id of its `original`."""
    rows = f"SELECT *, json_array({key}) AS key FROM {table} WHERE"
    live = "AND removed_at IS NULL" if table == "wins" else ""
    originals = defaultdict[str, deque[int]](deque)
    for row in await db.run(f"{rows} person_id = ? {live} ORDER BY id", other):
        originals[row["key"]].append(row["id"])
    # The plus keeps SQLite from going through all that the keeper had before.
    sql = f"{rows} +person_id = ? AND id > ? ORDER BY id"
    copies = await db.run(sql, keeper, before.get(table, 0))
    return json.dumps(
        [
            dict(row) | {"original": alike.popleft()}
            for row in copies
            if (alike := originals[row["key"]])
        ]
    )


async def _replace(db: Transaction, table: str, copies: str, keeper: int, *columns: str) -> None:
    """An original takes these columns from its copy, since the merge may have changed them."""
    taken = ", ".join(f"{name} = json_extract(value, '$.{name}')" for name in columns)
    await db.run(
        f"DELETE FROM {table} WHERE id IN (SELECT json_extract(value, '$.id') FROM json_each(?))",
        copies,
    )
    await db.run(
        f"""UPDATE {table} SET person_id = ?, {taken} FROM json_each(?)
            WHERE {table}.id = json_extract(value, '$.original')""",
        keeper,
        copies,
    )
