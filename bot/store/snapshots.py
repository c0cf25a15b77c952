"""Reading all of a person's data, and adding to it in bulk."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime
from itertools import chain, islice
from typing import Any

from bot.archive.difference import Difference
from bot.archive.snapshot import ROWS, Preferences, Record, Snapshot, Win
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


async def add(
    db: Transaction, person_id: int, change: Difference, calendar: Calendar, now: datetime
) -> None:
    last = dict(map(tuple, await db.run("SELECT name, seq FROM sqlite_sequence")))
    today = calendar.local(now).date()

    def real(table: str, number: int | None) -> int | None:
        return last.get(table, 0) - number if number and number < 0 else number

    def win(row: Win) -> dict[str, object]:
        return {
            "id": None,
            "made_at": row.made_at or calendar.start_of(row.day),
            "source": None if row.made_at else _SPREADSHEET,
            "block_id": real("blocks", row.block_id),
            "told": True,
        }

    # What a table's rows need besides their own fields, or in place of them.
    extras: dict[str, Any] = {
        "plans": lambda row: {"id": real("plans", row.id)},
        "blocks": lambda row: {"id": real("blocks", row.id), "plan_id": real("plans", row.plan_id)},
        "wins": win,
        "answers": lambda _: {"onward": "/quiz"},
        "records": lambda row: {"mention_on": _mention_on(row, today)},
    }
    for table in dict.fromkeys([*extras, *ROWS]):
        extra = extras.get(table, lambda _: {})
        rows = (_encoded(table, row) | extra(row) for row in change.new.rows(table))
        await _insert(db, table, person_id, rows)

    fuller = [
        (each.id, int(each.made_at.timestamp()), real("blocks", each.block_id))
        for each in change.fuller_wins
        if each.made_at
    ]
    await db.run(
        """UPDATE wins SET source = NULL, made_at = json_extract(value, '$[1]'),
           block_id = json_extract(value, '$[2]') FROM json_each(?)
           WHERE wins.id = json_extract(value, '$[0]') AND +person_id = ?""",
        json.dumps(fuller),
        person_id,
    )
    for record in change.fuller_records:
        await _fill(db, person_id, record, today)


async def _insert(
    db: Transaction, table: str, person_id: int, rows: Iterable[Mapping[str, object]]
) -> None:
    waiting = iter(rows)
    while batch := list(islice(waiting, _ROWS_AT_ONCE)):
        marks = f"(?{', ?' * len(batch[0])})"
        await db.run(
            f"""INSERT INTO {table} (person_id, {", ".join(batch[0])})
                VALUES {", ".join([marks] * len(batch))}""",
            *chain.from_iterable((person_id, *row.values()) for row in batch),
        )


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


def _encoded(table: str, row: object) -> dict[str, object]:
    values = ((name, getattr(row, name)) for name in COLUMNS[table])
    return {
        name: json.dumps(value, ensure_ascii=False)
        if name in _JSON and value is not None
        else value
        for name, value in values
    }
