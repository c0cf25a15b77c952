"""Reading all of a person's data, and adding to it in bulk."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date, datetime, time
from functools import cache
from itertools import islice, starmap
from types import GenericAlias
from typing import Any, get_origin, get_type_hints

from pydantic import Json, TypeAdapter
from pydantic_core import to_json

from bot.archive.difference import Difference
from bot.archive.snapshot import ROWS, Preferences, Record, Sizes, Snapshot
from bot.habit.calendar import Calendar
from bot.habit.deadline import next_mention
from bot.store import sieve
from bot.store.database import AMONG, Transaction

COLUMNS = {table: [each.name for each in fields(kind)] for table, kind in ROWS.items()}
# A question that was only posed is not yet anything of theirs.
GIVEN = "(locked_at IS NOT NULL OR words IS NOT NULL)"
_KEPT = {"wins": "removed_at IS NULL", "plans": "removed_at IS NULL", "answers": GIVEN}
_IN_ORDER = {"wins", "blocks", "plans", "tracks", "answers", "records"}
# The source of a win whose moment is not known. Its `made_at` is only the start of its day.
_SPREADSHEET = "spreadsheet"
_MADE_AT = f"iif(source = '{_SPREADSHEET}', NULL, made_at) AS made_at"
# SQLite takes 32,766 values in a statement.
_ROWS_AT_ONCE = 512
# SQLite's adapters would do this too, but while everybody waits.
_ENCODERS: Mapping[type, Callable[[Any], Any]] = {
    kind: sqlite3.adapters[kind, sqlite3.PrepareProtocol] for kind in (datetime, date, time, list)
} | {dict: json.JSONEncoder(ensure_ascii=False).encode}


@dataclass(frozen=True, slots=True)
class _Packed(Collection[Any]):
    """A table's rows as JSON, a batch to a string, for a fraction of the memory.

    They are typed as they are gone through. That is the slow part, and needs no database.
    """

    kind: type
    batches: Sequence[bytes]
    size: int

    @classmethod
    def of(cls, kind: type, rows: Sequence[Any]) -> "_Packed":
        batches = [to_json(list(map(tuple, batch))) for batch in _batched(rows)]
        return cls(kind, batches, len(rows))

    def __iter__(self) -> Iterator[Any]:
        for batch in self.batches:
            yield from starmap(self.kind, _reader(self.kind).validate_json(batch))

    def __len__(self) -> int:
        return self.size

    def __contains__(self, row: object) -> bool:
        return row in iter(self)


@dataclass(frozen=True, slots=True)
class Addition:
    """A difference made ready to write, so that the database is held for the writing alone."""

    batches: Sequence[tuple[str, Sequence[object]]]
    fuller_wins: str
    fuller_records: Sequence[Record]
    today: date


async def read(
    db: Transaction, person_id: int, only: Mapping[str, list[int]] | None = None
) -> Snapshot:
    """Of a table in `only`, just the rows with those ids.

    The rows are unpacked anew for each pass. For many passes, see `Snapshot.unpacked`.
    """
    tables: dict[str, Any] = {}
    for table, kind in ROWS.items():
        columns = ", ".join(_MADE_AT if name == "made_at" else name for name in COLUMNS[table])
        ids = only.get(table) if only else None
        whose, value = ("person_id = ?", person_id) if ids is None else (f"id {AMONG}", ids)
        order = "ORDER BY rowid" if table in _IN_ORDER else ""
        sql = f"SELECT {columns} FROM {_kept(table)} AND {whose} {order}"
        tables[table] = _Packed.of(kind, await db.run(sql, value))
    columns = ", ".join(each.name for each in fields(Preferences))
    rows = await db.run(f"SELECT {columns} FROM people WHERE id = ?", person_id)
    (settings,) = _Packed.of(Preferences, rows)
    return Snapshot(settings, **tables)


async def sizes(db: Transaction, person_id: int, tables: Collection[str] = ROWS) -> Sizes:
    """How many rows a reading would hold."""
    sql = "SELECT count(*) FROM {} AND person_id = ?"
    return {table: await db.one(int, sql.format(_kept(table)), person_id) for table in tables}


def _kept(table: str) -> str:
    return f"{table} WHERE {_KEPT.get(table, 'true')}"


def prepare(change: Difference, calendar: Calendar, now: datetime) -> Addition:
    today = calendar.local(now).date()
    # The columns that a table's rows need besides their own fields, or in place of them.
    extras: dict[str, Callable[[Any], dict[str, object]]] = {
        "wins": lambda win: {
            "id": None,
            "made_at": win.made_at or calendar.start_of(win.day),
            "source": None if win.made_at else _SPREADSHEET,
            "told": True,
            "former": "",
            **sieve.columns(win.note, win.track),
        },
        "answers": lambda _: {"onward": "/quiz"},
        "records": lambda record: {"mention_on": _mention_on(record, today)},
    }
    batches = []
    for table in dict.fromkeys(["plans", "blocks", *ROWS]):
        names, extra = COLUMNS[table], extras.get(table, lambda _: {})
        for batch in _batched(change.new.rows(table)):
            rows = [{name: getattr(row, name) for name in names} | extra(row) for row in batch]
            values = [
                _ENCODERS[type(value)](value) if type(value) in _ENCODERS else value
                for row in rows
                for value in row.values()
            ]
            batches.append((_insert(table, list(rows[0]), len(rows)), values))
    fuller = [(win.id, win.made_at, win.block_id) for win in change.fuller_wins]
    return Addition(batches, _ENCODERS[list](fuller), change.fuller_records, today)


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
    # Naming ?3 first makes the plain marks count on from 4. Before INSERT, the WITH would keep
    # sqlite3 from beginning a transaction.
    return f"""INSERT INTO {table} (person_id, {", ".join(columns)}) WITH fixed AS (SELECT ?3)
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


def _batched(rows: Collection[Any]) -> Iterator[list[Any]]:
    """In powers of two: each size is a statement of its own, and the connection keeps them."""
    rest, left = iter(rows), len(rows)
    while left:
        size = min(_ROWS_AT_ONCE, 2 ** (left.bit_length() - 1))
        yield list(islice(rest, size))
        left -= size


@cache
def _reader(kind: type) -> TypeAdapter[Any]:
    """For a list of rows, by the fields' bare types, since their limits are for files."""
    hints = get_type_hints(kind).values()
    row = GenericAlias(tuple, tuple(Json if get_origin(each) is dict else each for each in hints))
    rows: Any = GenericAlias(list, row)
    return TypeAdapter(rows)
