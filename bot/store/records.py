"""The rows of a track's tables, and the mentions that their deadlines are owed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from pydantic import Json

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    track: str
    section: str
    key: str
    cells: Json[dict[str, str]]
    deadline: date | None
    mention_on: date | None


async def of(db: Transaction, person_id: int, track: str, section: str) -> list[Record]:
    """The nearest deadline first, then the newest."""
    sql = """SELECT * FROM records WHERE person_id = ? AND track = ? AND section = ?
             ORDER BY deadline NULLS LAST, id DESC"""
    return await db.all(Record, sql, person_id, track, section)


async def get(db: Transaction, person_id: int, record_id: int) -> Record | None:
    sql = "SELECT * FROM records WHERE id = ? AND person_id = ?"
    return await db.first(Record, sql, record_id, person_id)


async def add(
    db: Transaction, person_id: int, track: str, section: str, key: str, cells: Mapping[str, str]
) -> Record:
    text = json.dumps(cells, ensure_ascii=False)
    return await db.insert(
        Record, "records", person_id=person_id, track=track, section=section, key=key, cells=text
    )


async def rewrite(db: Transaction, record: Record, key: str, cells: Mapping[str, str]) -> Record:
    sql = "UPDATE records SET key = ?, cells = ? WHERE id = ? RETURNING *"
    return await db.one(Record, sql, key, json.dumps(cells, ensure_ascii=False), record.id)


async def change(db: Transaction, record: Record, **changes: object) -> Record:
    return await db.update("records", record, **changes)


async def remove(db: Transaction, record: Record) -> None:
    await db.run("DELETE FROM records WHERE id = ?", record.id)


async def next_mention(db: Transaction, person_id: int, today: date) -> date | None:
    sql = """SELECT mention_on FROM records WHERE person_id = ? AND mention_on IS NOT NULL
             AND deadline >= ? ORDER BY mention_on LIMIT 1"""
    return await db.first(date, sql, person_id, today)


async def owed(db: Transaction, person_id: int, today: date, alarm_id: int) -> list[Record]:
    """Those to mention, but for any that another alarm's message is carrying at this moment."""
    sql = """SELECT * FROM records WHERE person_id = ?1 AND mention_on <= ?2 AND deadline >= ?2
             AND NOT EXISTS (SELECT 1 FROM alarms WHERE id = carrier AND id != ?3
                             AND passed_at IS NULL)
             ORDER BY deadline, key"""
    return await db.all(Record, sql, person_id, today, alarm_id)


async def carry(db: Transaction, record: Record, alarm_id: int) -> None:
    await db.run("UPDATE records SET carrier = ? WHERE id = ?", alarm_id, record.id)


async def mark_told(db: Transaction, record: Record, mention_on: date | None) -> None:
    """Leaves alone a deadline that was moved while the message was on its way."""
    sql = "UPDATE records SET mention_on = ? WHERE id = ? AND deadline = ?"
    await db.run(sql, mention_on, record.id, record.deadline)
