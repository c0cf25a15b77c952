"""Rows of numbers as np.savetxt, pandas and spreadsheets write them."""

import csv
import re
from typing import NamedTuple

import numpy as np

from compute.checks.reading.printed import SCIENTIFIC, not_a_number
from compute.checks.reading.sent import Sent, admit
from compute.checks.verdict import UnreadableError, quoted
from compute.maths import Array

# Columns that people save beside a result, which are not the result.
_ASIDE = re.compile(r"unnamed: \d+|index|(image_?)?id|k|(y_)?true|y_test|actual", re.IGNORECASE)
_REMARK = re.compile(r"\s*(# |#$|sep=.$|dtype: |Name: .*dtype: |\[\d+ rows x )")
_NUMERIC = re.compile(r"[-+]?(?:[.,]?\d[\d.,'’\s]*(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_eE]")
# How numbers look with each decimal mark, when the other one may group thousands.
_WRITTEN = {
    mark: re.compile(
        rf"[-+]?(?:[1-9]\d{{0,2}}(?:[{other}'’\s]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(name: str, text: str) -> Sent:
    rows = _rows(text)
    start = _first_of_numbers(rows)
    # Column numbers over a printed DataFrame look like data, but are one cell short.
    if not start and _counts(rows[0].cells) and _lacks_corner(rows[0], rows[1:]):
        start = 1
    body = rows[start:]
    header = _header(rows[start - 1], body) if start else []
    width = len(body[0].cells)
    for row in body:
        if len(row.cells) != width:
            raise UnreadableError(
                f"Line {row.line} has {len(row.cells)} values, but line {body[0].line} has {width}."
            )
    kept = _result_columns(header, body, series="dtype: " in text)
    if len(kept) == 1 and header and _WORD.search(header[kept[0]]):
        name = header[kept[0]]
    values = _numbers([Row(line, [cells[column] for column in kept]) for line, cells in body])
    return admit(
        name, values, scientific=bool(SCIENTIFIC.search(text)), unlabelled=_unlabelled(values)
    )


def _rows(text: str) -> list[Row]:
    """The cells of each line, without remarks, empty rows and the empty margins of a sheet."""
    lines = {
        number: line
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip(' \t\xa0,;"') and not _REMARK.match(line)
    }
    separator = _separator(list(lines.values()))
    rows = []
    for number, line in lines.items():
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise UnreadableError(f"Line {number} is not a row of numbers.") from error
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
    return rows


def _separator(lines: list[str]) -> str:
    data = [line for line in lines if not _WORD.search(line)] or lines[-1:]
    sample = "\n".join(line[:2000] for line in data[:50] + data[-50:])
    for mark in ";\t|":
        if mark in sample:
            return mark
    if "," not in sample or re.search(r'[\d."] +[-+\d."]', sample):
        return " "
    if not all(re.fullmatch(r"\s*-?\d+(,\d+([eE][-+]?\d+)?)?\s*", line) for line in data):
        return ","
    # Two columns of whole numbers, or one column with decimal commas?
    headed = any("," in line and ", " not in line for line in lines[: lines.index(data[0])][-1:])
    if headed or (len(data) > 2 and _counts([line.split(",")[0].strip() for line in data])):
        return ","
    if re.search(r",(0\d|\d{5}|\d+[eE])", sample):
        return ";"
    example = next(line for line in data if "," in line)
    raise UnreadableError(
        f"{quoted(example)} could be two numbers, or one with a decimal comma. "
        "Write decimals with a point, and put a space or a semicolon between numbers."
    )


def _first_of_numbers(rows: list[Row]) -> int:
    """Where the titles and headings end. Rows may each begin with a label or an empty margin."""
    labelled = bool(rows) and not any(_NUMERIC.fullmatch(cells[0]) for _, cells in rows)
    for index, (_, cells) in enumerate(rows):
        rest = _without_margin(cells[1:]) if labelled else cells
        if rest and all(map(_NUMERIC.fullmatch, rest)):
            heads_labelled_rows = labelled and not cells[0] and rows[-1].cells[0]
            if not heads_labelled_rows:
                return index
    for row in rows[-1:]:
        if any(re.match(r"\(?-?\d", cell) for cell in row.cells):
            _numbers([row])
    raise UnreadableError("I found no rows of numbers there.")


def _without_margin(cells: list[str]) -> list[str]:
    return cells[next((index for index, cell in enumerate(cells) if cell), 0) :]


def _header(above: Row, body: list[Row]) -> list[str]:
    """The headings over the numbers, if any. A spoilt row of numbers must not pass for them."""
    numbers = [cell for cell in above.cells if _NUMERIC.fullmatch(cell)]
    width = len(body[0].cells)
    if width > 1 and 2 * len(numbers) > width and not _counts(numbers):
        _numbers([above])
    if _lacks_corner(above, body):
        return ["", *above.cells]
    return above.cells if len(above.cells) == width else []


def _lacks_corner(above: Row, body: list[Row]) -> bool:
    """Whether the rows are numbered, and these headings cover only the other columns."""
    numbered = len(body) > 1 and _counts([cells[0] for _, cells in body])
    return numbered and len(above.cells) == len(body[0].cells) - 1


def _result_columns(header: list[str], body: list[Row], *, series: bool) -> list[int]:
    def aside(column: int) -> bool:
        if header and _ASIDE.fullmatch(header[column]):
            return True
        if column == 0:
            unnamed = series or header[:1] == [""]
            indexed = unnamed and all(cells[0].isdigit() for _, cells in body)
            return indexed or not any(_NUMERIC.fullmatch(cells[0]) for _, cells in body)
        return not any(cells[column] for _, cells in body)

    columns = range(len(body[0].cells))
    return [column for column in columns if not aside(column)] or list(columns)


def _numbers(rows: list[Row]) -> Array:
    try:
        return np.array([cells for _, cells in rows], dtype=float)
    except ValueError:
        mark = _decimal_mark(rows)
    plain = str.maketrans({**dict.fromkeys(".,'’ \xa0\u202f\u2009"), mark: "."})
    try:
        return np.array([[cell.translate(plain) for cell in cells] for _, cells in rows], float)
    except ValueError as error:
        raise UnreadableError("Some cells are not numbers. Save it with np.savetxt.") from error


def _decimal_mark(rows: list[Row]) -> str:
    """The one mark under which every cell is a number."""
    marks = list(_WRITTEN)
    for line, cells in rows:
        for cell in cells:
            if not cell:
                raise UnreadableError(f"Line {line} has an empty cell, as pandas writes a NaN.")
            marks = [mark for mark in marks if _WRITTEN[mark].fullmatch(cell)]
            if not marks or not _NUMERIC.fullmatch(cell):
                raise not_a_number(cell, f"Line {line}")
    doubtful = next(((line, cell) for line, cells in rows for cell in cells if "," in cell), None)
    if len(marks) > 1 and doubtful:
        raise UnreadableError(
            f"In {quoted(doubtful[1])} on line {doubtful[0]}, the comma could mark decimals or "
            "thousands. Write decimals with a point, and no thousands separators."
        )
    return marks[0]


def _counts(cells: list[str]) -> bool:
    return any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))


def _unlabelled(values: Array) -> tuple[Array, ...]:
    """The table without a first row, a first column or both, where those only count upwards."""

    def counting(line: Array) -> bool:
        return line[0] in {0, 1} and bool((np.diff(line) == 1).all())

    tables = [values[1:]] if len(values) > 1 and values[0, 0] == 0 and counting(values[0]) else []
    tables += [
        table[:, 1:]
        for table in (values, *tables)
        if min(table.shape) > 1 and counting(table[:, 0])
    ]
    return tuple(tables)
