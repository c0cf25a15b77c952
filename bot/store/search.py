"""Going through all of a person's wins without holding them all."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from bot.habit.win import Win
from bot.store.database import Database, Transaction

_AT_ONCE = 500


async def notes(database: Database, person_id: int) -> AsyncIterator[Sequence[Any]]:
    """Batches of each win's day, id, track and note, newest first. Others are served between."""
    # As `(day, id) < (?, ?)`, each batch would go through its first day from the start.
    sql = """WITH theirs AS NOT MATERIALIZED (
                 SELECT day, id, track, note FROM kept_wins WHERE person_id = ?1
             )
             SELECT * FROM theirs WHERE day = ?2 AND id < ?3
             UNION ALL SELECT * FROM theirs WHERE day < ?2
             ORDER BY day DESC, id DESC LIMIT ?4"""
    before: Sequence[object] = ("9999-12-31", 0)
    while True:
        async with database.transaction() as db:
            batch = await db.run(sql, person_id, *before, _AT_ONCE)
        yield batch
        if len(batch) < _AT_ONCE:
            return
        before = batch[-1][:2]


async def wins(db: Transaction, person_id: int, ids: Sequence[int]) -> list[Win]:
    sql = """SELECT kept_wins.* FROM json_each(?) CROSS JOIN kept_wins ON kept_wins.id = value
             WHERE person_id = ? ORDER BY key"""
    return await db.all(Win, sql, list(ids), person_id)
