"""When each question that a person has seen comes back."""

from dataclasses import astuple

from pydantic import TypeAdapter

from bot.store.database import Transaction
from quiz.review import Memory

_read = TypeAdapter(Memory).validate_python


async def of_person(db: Transaction, person_id: int) -> dict[str, Memory]:
    rows = await db.run("SELECT * FROM memories WHERE person_id = ?", person_id)
    return {row["step"]: _read(dict(row)) for row in rows}


async def get(db: Transaction, person_id: int, step: str) -> Memory | None:
    sql = "SELECT * FROM memories WHERE person_id = ? AND step = ?"
    return await db.first(Memory, sql, person_id, step)


async def put(db: Transaction, person_id: int, step: str, memory: Memory) -> None:
    await db.run(
        """INSERT OR REPLACE INTO memories
           (person_id, step, stability, difficulty, reviewed_at, due_at, missed_while)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        person_id,
        step,
        *astuple(memory),
    )
