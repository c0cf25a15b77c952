from datetime import date, datetime

from bot.habit.block import Block, State
from bot.store.database import Transaction

# Spelt as in the index `blocks_open`, or SQLite would not use it.
OPEN = "state IN ('nudged', 'started')"


async def add(
    db: Transaction,
    person_id: int,
    track: str,
    *,
    day: date,
    minutes: int,
    now: datetime,
    state: State = State.DUE,
    slot: str | None = None,
    plan_id: int | None = None,
) -> Block:
    return await db.insert(
        Block,
        "blocks",
        person_id=person_id,
        track=track,
        day=day,
        minutes=minutes,
        active_at=now,
        state=state,
        slot=slot,
        plan_id=plan_id,
    )


async def get(db: Transaction, person_id: int, block_id: int) -> Block | None:
    sql = "SELECT * FROM blocks WHERE id = ? AND person_id = ?"
    return await db.first(Block, sql, block_id, person_id)


async def between(
    db: Transaction, person_id: int, first: date, last: date = date.max
) -> list[Block]:
    sql = "SELECT * FROM blocks WHERE person_id = ? AND day BETWEEN ? AND ? ORDER BY active_at, id"
    return await db.all(Block, sql, person_id, first, last)


async def forgotten(
    db: Transaction, person_id: int, since: date, ended_by: datetime
) -> Block | None:
    return await db.first(
        Block,
        f"""SELECT * FROM blocks WHERE person_id = ? AND day >= ? AND {OPEN}
            AND ends_at <= ? AND NOT asked ORDER BY day DESC LIMIT 1""",
        person_id,
        since,
        ended_by,
    )


async def change(db: Transaction, block: Block, **changes: object) -> Block:
    return await db.update("blocks", block, **changes)


async def mark_nudged(db: Transaction, block: Block, now: datetime) -> bool:
    """False if the person answered the nudge before its arrival could be recorded."""
    sql = """UPDATE blocks SET state = 'nudged', active_at = ?
             WHERE id = ? AND state = ? AND active_at = ?"""
    return await db.changes(sql, now, block.id, block.state, block.active_at)


async def remove(db: Transaction, block: Block) -> None:
    await db.run("DELETE FROM blocks WHERE id = ?", block.id)
