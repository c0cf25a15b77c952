"""Reading all of a person's data, and adding to it in bulk."""

import json
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from itertools import islice
from typing import Any

from bot.archive.difference import Difference
from bot.archive.snapshot import ROWS, Preferences, Record, Snapshot
from bot.habit.calendar import Calendar
from bot.habit.deadline import next_mention
from bot.store.database import Transaction

COLUMNS = {table: [each.name for each in fields(kind)] for table, kind in ROWS.items()}
_JSON = {"parameters", "givens", "unedited", "prediction", "results", "record", "cells"}
_WHICH = {
    "wins": "AND removed_at IS NULL ORDER BY id",
    "blocks": "ORDER BY id",
    "plans": "AND removed_at IS NULL ORDER BY id",
    "tracks": "ORDER BY rowid",
    # A question that was only posed is not yet anything of theirs.
    "answers": "AND (locked_at IS NOT NULL OR words IS NOT NULL) ORDER BY id",
    "records": "ORDER BY id",
}
# The source of a win whose moment is not known. Its `made_at` is only the start of its day.
_SPREADSHEET = "spreadsheet"
_MADE_AT = f"iif(source = '{_SPREADSHEET}', NULL, made_at) AS made_at"
# SQLite takes 32,766 values in a statement.
_ROWS_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class Reading:
    """Rows as they were stored. Typing them is the slow part, and needs no database."""

    settings: Mapping[str, object]
    tables: Mapping[str, Sequence[Any]]

    def snapshot(self) -> Snapshot:
        tables = {table: map(_decoded, rows) for table, rows in self.tables.items()}
        return Snapshot.of(self.settings, tables)


@dataclass(frozen=True, slots=True)
class Addition:
    """A difference made ready to write, so that the database is held for the writing alone."""

    batches: Sequence[tuple[str, Sequence[object]]]
    fuller_wins: str
    fuller_records: Sequence[Record]
    today: date


async def read(db: Transaction, person_id: int) -> Reading:
    tables = {}
    for table, names in COLUMNS.items():
        columns = ", ".join(_MADE_AT if name == "made_at" else name for name in names)
        sql = f"SELECT {columns} FROM {table} WHERE person_id = ? {_WHICH.get(table, '')}"
        tables[table] = await db.run(sql, person_id)
    columns = ", ".join(each.name for each in fields(Preferences))
    (settings,) = await db.run(f"SELECT {columns} FROM people WHERE id = ?", person_id)
    return Reading(dict(settings), tables)


async def sizes(db: Transaction, person_id: int) -> tuple[int, ...]:
    """A cheap way to tell that rows have come or gone since a reading."""
    counts = ", ".join(f"(SELECT count(*) FROM {table} WHERE person_id = ?1)" for table in ROWS)
    (row,) = await db.run(f"SELECT {counts}", person_id)
    return tuple(row)


def prepare(change: Difference, calendar: Calendar, now: datetime) -> Addition:
    today = calendar.local(now).date()
    # What a table's rows need besides their own fields, or in place of them.
    extras: dict[str, Callable[[Any], dict[str, object]]] = {
        "wins": lambda row: {
            "id": None,
            "made_at": row.made_at or calendar.start_of(row.day),
            "source": None if row.made_at else _SPREADSHEET,
            "told": True,
            "former": "",
        },
        "answers": lambda _: {"onward": "/quiz"},
        "records": lambda row: {"mention_on": _mention_on(row, today)},
    }
    batches = []
    for table in dict.fromkeys(["plans", "blocks", *ROWS]):
        extra = extras.get(table, lambda _: {})
        rows = (_fields(table, row) | extra(row) for row in change.new.rows(table))
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            values = [_encoded(name, value) for row in batch for name, value in row.items()]
            batches.append((_insert(table, list(batch[0]), len(batch)), values))
    fuller = [(w.id, _encoded("made_at", w.made_at), w.block_id) for w in change.fuller_wins]
    return Addition(batches, json.dumps(fuller), change.fuller_records, today)


async def add(db: Transaction, person_id: int, addition: Addition) -> None:
    last = dict(map(tuple, await db.run("SELECT name, seq FROM sqlite_sequence")))
    first_three = (person_id, last.get("plans", 0), last.get("blocks", 0))
    for sql, values in addition.batches:
        await db.run(sql, *first_three, *values)
    await db.run(
        f"""UPDATE wins SET source = NULL, made_at = json_extract(value, '$[1]'),
            block_id = {_real("blocks", "json_extract(value, '$[2]')")} FROM json_each(?4)
            WHERE wins.id = json_extract(value, '$[0]') AND +person_id = ?1""",
        *first_three,
        addition.fuller_wins,
    )
    for record in addition.fuller_records:
        await _fill(db, person_id, record, addition.today)


def _insert(table: str, columns: Sequence[str], size: int) -> str:
    points_to = {"id": table, "plan_id": "plans", "block_id": "blocks"}
    values = (_real(points_to.get(name), f"column{n}") for n, name in enumerate(columns, 1))
    row = f"({', '.join('?' * len(columns))})"
    # Naming ?3 first makes the plain marks count on from 4.
    return f"""WITH fixed AS (SELECT ?3) INSERT INTO {table} (person_id, {", ".join(columns)})
               SELECT ?1, {", ".join(values)} FROM (VALUES {", ".join([row] * size)})"""


def _real(table: str | None, value: str) -> str:
    """New plans and blocks are numbered -1, -2, … until they follow their table's last id."""
    last = {"plans": "?2", "blocks": "?3"}.get(table or "")
    return f"iif({value} < 0, {last} - {value}, {value})" if last else value


async def _fill(db: Transaction, person_id: int, record: Record, today: date) -> None:
    await db.run(
        """UPDATE records SET cells = json_patch(?, cells), deadline = coalesce(deadline, ?),
           mention_on = iif(deadline IS NULL, ?, mention_on)
           WHERE person_id = ? AND track = ? AND section = ? AND key = ?""",
        json.dumps(record.cells, ensure_ascii=False),
        record.deadline,
        _mention_on(record, today),
        person_id,
        record.track,
        record.section,
        record.key,
    )


def _mention_on(record: Record, today: date) -> date | None:
    return record.deadline and next_mention(record.deadline, today)


def _decoded(row: Any) -> dict[str, object]:
    return {
        name: json.loads(value) if name in _JSON and value is not None else value
        for name, value in dict(row).items()
    }


def _fields(table: str, row: object) -> dict[str, object]:
    return {name: getattr(row, name) for name in COLUMNS[table]}


def _encoded(name: str, value: object) -> object:
    """SQLite's adapters would do this too, but while everybody waits."""
    if value is None:
        return None
    return (
        json.dumps(value, ensure_ascii=False)
        if name in _JSON
        else sqlite3.adapt(value, sqlite3.PrepareProtocol, value)
    )
