"""Wins and a track's tables as spreadsheets, out and in."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from bot.archive import sheet
from bot.archive.limits import ID, MAX_WORKED
from bot.archive.sheet import Row, Sheet
from bot.archive.sheet_dates import Order, read_dates
from bot.archive.snapshot import Record, Snapshot, Win
from bot.habit.length import read_length
from bot.habit.win import MAX_NOTE
from bot.habit.words import quoted
from content import names
from content.sections import Column, Table
from content.track import Track
from quiz.doubt import AmbiguousError, UnreadableError

_WIN_HEADINGS = {
    "day": ("day", "date", "when"),
    "track": ("track", "subject", "topic", "project", "category"),
    "minutes": ("minutes", "min", "mins", "duration", "length", "timespent"),
    "note": ("note", "notes", "win", "comment", "comments", "description", "what", "whatidid"),
}
_WIN_COLUMNS = {each: column for column, spelt in _WIN_HEADINGS.items() for each in spelt}
# Not 1,000 or 1.000, which may be a thousand.
_NUMBER = re.compile(r"\d+(?:[.,]\d\d?)?|\d[.,]\d+[eE]\+?\d+")
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null"}


def write_wins(wins: Iterable[Win]) -> bytes:
    ordered = sorted(wins, key=lambda win: win.day)
    return sheet.write([*_WIN_HEADINGS], ((w.day, w.track, w.minutes, w.note) for w in ordered))


def write_tables(
    records: Collection[Record], tracks: Sequence[Track]
) -> Iterator[tuple[str, bytes]]:
    """A file for each table that has a record."""
    for track, table, name in _tables(tracks):
        held = [
            each.cells for each in records if (each.track, each.section) == (track.id, table.id)
        ]
        if held:
            header = [column.id for column in table.columns]
            yield name, sheet.write(header, ([cells.get(c) for c in header] for cells in held))


@dataclass(frozen=True, slots=True)
class Spreadsheet:
    sheet: Sheet
    # None for wins.
    table: tuple[Track, Table] | None

    @classmethod
    def find(cls, name: str, text: str, tracks: Sequence[Track]) -> "Spreadsheet | None":
        """What its header fits best. The file's name tells a table from that of a track's copy."""
        found = []
        if wins := Sheet.find(text, _WIN_COLUMNS, lambda has: "day" in has and len(has) > 1):
            found.append((cls(wins, None), False))
        for track, table, file_name in _tables(tracks):
            if records := _find_table(text, table):
                found.append((cls(records, (track, table)), name.startswith(file_name[:-4])))
        best = max(found, key=lambda it: (_known(it[0].sheet), it[1]), default=None)
        return best[0] if best else None

    def read(self, tracks: Sequence[Track], today: date, order: Order | None) -> Snapshot:
        """Raises UnreadableError, or AmbiguousError if the order of day and month is open."""
        if self.table:
            return Snapshot(records=_records(self.sheet.rows(), *self.table, order))
        ids: dict[str, str | None] = {}
        wins, days = [], read_dates(self.sheet.rows(), "day", order)
        for row in self.sheet.rows():
            with row.blamed():
                if row["track"] not in ids:
                    ids[row["track"]] = _track_id(row["track"], tracks)
                wins.append(_win(row, days.get(row["day"]), ids[row["track"]], today))
        return Snapshot(wins=wins)


def what_is_missing(text: str, tracks: Sequence[Track]) -> str:
    """Why a spreadsheet's header fits nothing, by whatever it comes nearest to."""
    wins = "For wins, I need a column headed “day”, and one of “track”, “minutes” and “note”."
    nearest, most = wins, _known(Sheet.find(text, _WIN_COLUMNS, bool))
    for track, table, _ in _tables(tracks):
        if (known := _known(Sheet.find(text, _headings(table), bool))) > most:
            key = table.key_columns[0]
            others = ", ".join(each.name for each in table.columns if each is not key)
            nearest = f"For {track.name}: {table.name}, I need a column headed “{key.name}”"
            nearest, most = nearest + (f", and any of {others}." if others else "."), known
    return nearest


def _known(found: Sheet | None) -> int:
    return sum(map(bool, found.columns)) if found else 0


def _headings(table: Table) -> dict[str, str]:
    return {names.fold(each): c.id for c in table.columns for each in (c.name, c.id)}


def _tables(tracks: Sequence[Track]) -> Iterator[tuple[Track, Table, str]]:
    used = {"wins"}
    for track in tracks:
        for table in track.all(Table):
            yield (
                track,
                table,
                f"{track.id}-{table.id}.csv" if table.id in used else f"{table.id}.csv",
            )
            used.add(table.id)


def _find_table(text: str, table: Table) -> Sheet | None:
    least = min(2, len(table.columns))
    return Sheet.find(text, _headings(table), lambda has: table.key[0] in has and len(has) >= least)


def _win(row: Row, day: date | None, track: str | None, today: date) -> Win:
    if day is None:
        raise UnreadableError("it has no day.")
    if day > today:
        raise UnreadableError(f"{day.day} {day:%B %Y} is still to come.")
    if len(row["note"]) > MAX_NOTE:
        raise UnreadableError(f"a note holds up to {MAX_NOTE:,} characters.")
    return Win(row.number, day, None, track, _minutes(row["minutes"][:40]), row["note"])


def _track_id(typed: str, tracks: Sequence[Track]) -> str | None:
    """History outlives its track, so one that is not here is kept wherever an id can spell it."""
    if any(track.id == typed for track in tracks):
        return typed
    if track := names.find(typed[:100], tracks, loosely=False):
        return track.id
    if typed.casefold() in _NOTHING:
        return None
    if re.fullmatch(ID, spelt := names.spelling(typed).replace(" ", "-")):
        return spelt
    raise UnreadableError(f"you have no track {quoted(typed)}. Make it first, with /track new.")


@lru_cache(maxsize=512)
def _minutes(typed: str) -> int | None:
    text = typed.removeprefix("'")
    if text.casefold() in _NOTHING:
        return None
    if _NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        if number.is_integer() and number <= MAX_WORKED:
            return int(number) or None
    try:
        return read_length(text)
    except (UnreadableError, AmbiguousError):
        raise UnreadableError(
            f"{quoted(typed)} is not a whole number of minutes from 1 to {MAX_WORKED}."
        ) from None


def _records(rows: Iterable[Row], track: Track, table: Table, order: Order | None) -> list[Record]:
    dated = table.deadline.id if table.deadline else ""
    rows = [
        Row(row.number, {**row.cells, dated: ""}) if row[dated].casefold() in _NOTHING else row
        for row in rows
    ]
    records: dict[str, tuple[int, Record]] = {}
    deadlines = read_dates(rows, dated, order)
    for row in rows:
        with row.blamed():
            deadline = deadlines.get(row[dated])
            typed = {**row.cells, dated: str(deadline or "")}
            cells = {c.id: _cell(table, c, typed[c.id]) for c in table.columns if typed.get(c.id)}
            if table.key[0] not in cells:
                raise UnreadableError(f"it has no {table.key_columns[0].name.lower()}.")
            record = Record(track.id, table.id, table.key_of(cells), cells, deadline)
            number, first = records.setdefault(record.key, (row.number, record))
            if first != record:
                raise UnreadableError(f"{quoted(table.title_of(cells))} is in row {number} too.")
    return [record for _, record in records.values()]


def _cell(table: Table, column: Column, text: str) -> str:
    if len(text) > MAX_NOTE:
        raise UnreadableError(f"{column.name} holds up to {MAX_NOTE:,} characters.")
    option = column.option(text)
    if column.type == "choice" and not option:
        raise UnreadableError(f"{column.name} is one of {', '.join(column.options)}.")
    return option or (" ".join(text.split()) if column.id in table.key else text)
