"""How far each person has come in the lessons, and what they found on the way."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from bot.store.database import AMONG, Transaction
from quiz.lesson import Records
from quiz.templates import Values


@dataclass(frozen=True, slots=True)
class Progress:
    # Finished or skipped.
    passed: Collection[str]
    records: Records


async def progress(db: Transaction, person_id: int) -> Progress:
    rows = await db.run("SELECT step, passed_at, record FROM steps WHERE person_id = ?", person_id)
    return Progress(
        {step for step, passed_at, _ in rows if passed_at is not None},
        {step: json.loads(record) for step, _, record in rows if record != "{}"},
    )


async def pass_(db: Transaction, person_id: int, step: str, now: datetime, record: Values) -> None:
    """The first record of a run stands, so a review never replaces it. Nor does an empty one."""
    await db.run(
        """INSERT INTO steps (person_id, step, passed_at, record) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET
               passed_at = coalesce(passed_at, excluded.passed_at),
               record = iif(excluded.record != '{}' AND (passed_at IS NULL OR record = '{}'),
                            excluded.record, record)""",
        person_id,
        step,
        now,
        json.dumps(record, ensure_ascii=False),
    )


async def reopen(db: Transaction, person_id: int, steps: Iterable[str]) -> None:
    sql = f"UPDATE steps SET passed_at = NULL WHERE person_id = ? AND step {AMONG}"
    await db.run(sql, person_id, list(steps))
