"""Each posing of a question or a trial, with what the person said and what was revealed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import Json

from bot.store.database import Transaction
from quiz.attempts import Attempt, Confidence, Outcome

_JSON = ("parameters", "givens", "unedited", "prediction", "results")
_ATTEMPTS = """SELECT topic, locked_at AS at, outcome, confidence, hinted FROM answers
               WHERE person_id = ? AND locked_at IS NOT NULL AND outcome IS NOT NULL"""


@dataclass(frozen=True, slots=True)
class Posed:
    id: int
    step: str
    topic: str
    question: str
    parameters: Json[dict[str, Any]]
    givens: Json[dict[str, Any]]
    edit: str | None
    unedited: Json[dict[str, Any]] | None
    onward: str
    hinted: bool
    words: str | None
    prediction: Json[Any] | None
    confidence: Confidence | None
    locked_at: datetime | None
    results: Json[dict[str, Any]] | None
    verdict: str | None
    outcome: Outcome | None
    retired: bool

    @property
    def revealed(self) -> bool:
        return self.results is not None


async def add(db: Transaction, person_id: int, **columns: object) -> Posed:
    return await db.insert(Posed, "answers", person_id=person_id, **_encoded(columns))


async def change(db: Transaction, posed: Posed, **changes: object) -> Posed:
    columns = ", ".join(f"{column} = ?" for column in changes)
    sql = f"UPDATE answers SET {columns} WHERE id = ? RETURNING *"
    return await db.one(Posed, sql, *_encoded(changes).values(), posed.id)


async def get(db: Transaction, person_id: int, posed_id: int) -> Posed | None:
    sql = "SELECT * FROM answers WHERE id = ? AND person_id = ?"
    return await db.first(Posed, sql, posed_id, person_id)


async def latest(
    db: Transaction, person_id: int, step: str, most: int, edit: str | None = None
) -> list[Posed]:
    """The newest comes first."""
    sql = "SELECT * FROM answers WHERE person_id = ? AND step = ? AND edit IS ? ORDER BY id DESC"
    return await db.all(Posed, f"{sql} LIMIT ?", person_id, step, edit, most)


async def of_this_run(db: Transaction, person_id: int, step: str) -> list[Posed]:
    sql = "SELECT * FROM answers WHERE person_id = ? AND step = ? AND NOT retired ORDER BY id"
    return await db.all(Posed, sql, person_id, step)


async def retire(db: Transaction, person_id: int, step: str) -> None:
    await db.run("UPDATE answers SET retired = 1 WHERE person_id = ? AND step = ?", person_id, step)


async def attempts(db: Transaction, person_id: int, most: int) -> list[Attempt]:
    """The latest ones, oldest first."""
    sql = f"{_ATTEMPTS} ORDER BY locked_at DESC, id DESC LIMIT ?"
    return (await db.all(Attempt, sql, person_id, most))[::-1]


async def attempts_between(
    db: Transaction, person_id: int, start: datetime, end: datetime
) -> list[Attempt]:
    sql = f"{_ATTEMPTS} AND locked_at >= ? AND locked_at < ?"
    return await db.all(Attempt, sql, person_id, start, end)


def _encoded(columns: Mapping[str, object]) -> dict[str, object]:
    return {
        name: json.dumps(value, ensure_ascii=False)
        if name in _JSON and value is not None
        else value
        for name, value in columns.items()
    }
