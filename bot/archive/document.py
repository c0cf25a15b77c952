"""`margin.json`: a whole snapshot, a row to a line."""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import ValidationError

from bot.archive.limits import MAX_ROWS
from bot.archive.snapshot import ROWS, Answer, Block, Preferences, Snapshot, Win, adapter
from bot.habit.words import excerpt, quoted
from quiz.doubt import UnreadableError

NAME = "margin.json"
FORMAT = 1
MAX_BYTES = 48 * 2**20
_FORMAT_KEY = "margin_format"
# Parsed, each of these costs up to a hundred bytes, however few it takes in the file.
_MAX_VALUES = 3_000_000
# The kinds of row that pile up day by day, by the names that are written in each.
_DAILY = {
    tuple(each.name for each in fields(kind) if each.name != "former"): kind
    for kind in (Win, Block, Answer)
}


def write(data: Snapshot) -> bytes:
    file, renumbered = BytesIO(), _renumbered(data)
    file.write(f'{{\n"{_FORMAT_KEY}": {FORMAT},\n"settings": '.encode())
    file.write(adapter(Preferences).dump_json(data.settings))
    for table, kind in ROWS.items():
        rows, line = data.rows(table), adapter(kind).dump_json
        file.write(f',\n"{table}": ['.encode())
        for number, row in enumerate(renumbered.get(table, rows)):
            file.write((b",\n  " if number else b"\n  ") + line(row))
        file.write(b"\n]" if rows else b"]")
    file.write(b"\n}\n")
    return file.getvalue()


def recognise(name: str, data: bytes) -> bool:
    if data.startswith(b"PK"):
        return NAME.encode() in data
    marked = b"{" in data[:8] and f'"{_FORMAT_KEY}"'.encode() in data
    return marked or name.casefold() == NAME


def read(data: bytes) -> Snapshot:
    """From the file, or a ZIP archive that holds it. Raises UnreadableError."""
    top = _parse(_unzip(data) if data.startswith(b"PK") else data)
    _check_format(top.get(_FORMAT_KEY) if isinstance(top, dict) else None)
    # Each table is let go of once it is typed.
    tables: dict[str, Any] = {table: list(_rows(table, top.pop(table, []))) for table in ROWS}
    return Snapshot(_typed(Preferences, top.get("settings", {}), "settings"), **tables)


def _renumbered(data: Snapshot) -> dict[str, Iterable[object]]:
    """From 1, so that the same data makes the same file in any database."""
    plans: dict[int | None, int] = {each.id: n for n, each in enumerate(data.plans, 1)}
    blocks: dict[int | None, int] = {each.id: n for n, each in enumerate(data.blocks, 1)}
    return {
        "plans": (replace(each, id=plans[each.id]) for each in data.plans),
        "blocks": (replace(b, id=blocks[b.id], plan_id=plans.get(b.plan_id)) for b in data.blocks),
        "wins": (
            replace(w, id=n, block_id=blocks.get(w.block_id)) for n, w in enumerate(data.wins, 1)
        ),
    }


def _unzip(data: bytes) -> bytes:
    try:
        with ZipFile(BytesIO(data)) as archive:
            member = archive.getinfo(NAME)
            # Only these two are unpacked a piece at a time, which the limit relies on.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with archive.open(member) as file:
                return file.read(MAX_BYTES + 1)
    except (BadZipFile, KeyError, RuntimeError, EOFError, ValueError, zlib.error):
        raise UnreadableError(f"I cannot unpack {NAME} from this. Send it as it came.") from None


def _parse(data: bytes) -> Any:
    if len(data) > MAX_BYTES or sum(map(data.count, (b",", b"[", b"{"))) > _MAX_VALUES:
        raise UnreadableError(
            f"An export can hold up to {MAX_BYTES // 2**20} MB and {_MAX_VALUES:,} values."
        )
    try:
        # A hook written in Python also lets other threads run, which the parser alone never does.
        return json.loads(data, object_pairs_hook=_compact)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"The file is damaged at line {error.lineno}: {error.msg}.") from None
    except UnreadableError:
        raise
    except (ValueError, RecursionError):
        raise UnreadableError("The file is damaged: it is not JSON as I write it.") from None


def _compact(pairs: list[tuple[str, object]]) -> object:
    """Types a daily row as it is parsed, since years of them would be far larger as dicts."""
    found = _without_repeats(pairs)
    try:
        return adapter(kind).validate_python(found) if (kind := _DAILY.get((*found,))) else found
    except ValidationError:
        # It is refused in its turn, once its place and the file's format are known.
        return found


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """The parser would keep the second and lose the first."""
    if len(found := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise UnreadableError(f"The file is damaged: {quoted(name)} is there twice.")
    return found


def _check_format(version: object) -> None:
    if not isinstance(version, int | float):
        raise UnreadableError(f"This is not an export of mine: it has no “{_FORMAT_KEY}”.")
    if version != FORMAT:
        raise UnreadableError(
            f"This export is in format {version}, and I read format {FORMAT}. "
            "Ask whoever runs this Margin to upgrade it."
        )


def _rows(table: str, rows: object) -> Iterator[Any]:
    if not isinstance(rows, list) or len(rows) > MAX_ROWS:
        raise UnreadableError(f"“{table}” must be a list of up to {MAX_ROWS:,} rows.")
    for number, row in enumerate(rows, 1):
        yield _typed(ROWS[table], row, f"{table}, row {number}")


def _typed(kind: type, row: object, where: str) -> Any:
    try:
        return adapter(kind).validate_python(row)
    except ValidationError as error:
        first = error.errors()[0]
        place = ", ".join([where, *(excerpt(str(each), 30) for each in first["loc"][:1])])
        raise UnreadableError(
            f"In {place}: {first['msg'].removeprefix('Value error, ')}."
        ) from None
