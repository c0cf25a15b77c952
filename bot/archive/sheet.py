"""CSV as spreadsheets open and save it."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper
from itertools import chain, islice

from bot.archive.limits import MAX_ROWS
from content.names import fold
from quiz.doubt import UnreadableError

# A spreadsheet would run these. An apostrophe goes in front, and before any that are there.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_SEPARATORS = ",;\t|"
_TITLE_ROWS = 20
_HEAD = 20_000
_UNIT = re.compile(r"\(.*?\)|\[.*?\]")


def write(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    file = BytesIO()
    with TextIOWrapper(file, "utf-8", newline="") as text:
        csv.writer(text).writerows(map(_harmless, row) for row in chain([header], rows))
        text.flush()
        data = file.getvalue()
    # Excel reads anything beyond ASCII rightly only after a byte-order mark.
    return data if data.isascii() else BOM_UTF8 + data


@dataclass(frozen=True, slots=True)
class Row:
    # As a spreadsheet numbers it.
    number: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            raise UnreadableError(f"Row {self.number}: {error}") from None


@dataclass(frozen=True, slots=True)
class Sheet:
    text: str
    separator: str
    header_row: int
    header: Sequence[str]
    # The column under each heading, or None for one that is not known.
    columns: Sequence[str | None]

    @classmethod
    def find(
        cls, text: str, headings: Mapping[str, str], enough: Callable[[set[str]], bool]
    ) -> "Sheet | None":
        """By its header. `headings` gives the column for each way to spell one, folded."""
        for separator in _SEPARATORS:
            with suppress(csv.Error):
                top = islice(_reader(text[:_HEAD], separator), _TITLE_ROWS)
                for number, cells in enumerate(top, 1):
                    columns: list[str | None] = []
                    for cell in cells[:100]:
                        column = headings.get(fold(cell)) or headings.get(
                            fold(_UNIT.sub("", cell[:80]))
                        )
                        columns.append(None if column in columns else column)
                    if enough({each for each in columns if each}):
                        return cls(text, separator, number, cells, columns)
        return None

    @property
    def left_out(self) -> list[str]:
        headed = zip(self.header, self.columns, strict=False)
        return [heading.strip() for heading, column in headed if heading.strip() and not column]

    def rows(self) -> Iterator[Row]:
        number = read = 0
        try:
            for number, cells in enumerate(_reader(self.text, self.separator, strict=True), 1):
                if number > 2 * MAX_ROWS or read > MAX_ROWS:
                    raise UnreadableError(f"I read up to {MAX_ROWS:,} rows.")
                if number > self.header_row and cells != self.header and not _is_blank(cells):
                    read += 1
                    yield self._row(number, cells)
        except csv.Error:
            raise UnreadableError(
                f"Row {number + 1}: a quotation mark is out of place, or a cell is far too long."
            ) from None

    def _row(self, number: int, cells: Sequence[str]) -> Row:
        if "".join(cells[len(self.header) :]).strip():
            raise UnreadableError(
                f"Row {number} has more cells than the header. "
                f"A cell with “{self.separator}” in it needs quotation marks round it."
            )
        named = zip(self.columns, cells, strict=False)
        return Row(number, {column: _as_typed(cell) for column, cell in named if column})


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    # StringIO would hold four bytes for each character.
    lines = TextIOWrapper(BytesIO(text.encode()), "utf-8")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _is_blank(cells: Sequence[str]) -> bool:
    """Empty, or only a rule or a code fence."""
    return not "".join(cells).strip().strip("`-=_ ")


def _harmless(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def _as_typed(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell
