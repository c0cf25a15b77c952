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
_MISSING = re.compile(r"n/a|na|null|none|#[\w/]+[!?]|#n/a", re.IGNORECASE)
# In a single column, pandas writes a NaN as a line of two quotes.
_GAP = re.compile(r'^[-\d.e]+\r?\n""\r?\n[-\d]', re.MULTILINE)
_WHOLE = re.compile(r"\d+(\.0+|\.\d+[eE]\+\d+)?")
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
    columns = _columns_of_numbers(rows)
    start = _first_of_numbers(rows, columns)
    body = rows[start:]
    header = _header(rows[start - 1], body, columns) if start else {}
    for line, cells in body:
        beyond = cells[columns[-1] + 1 :]
        if len(cells) <= columns[-1] or any(map(_NUMERIC.fullmatch, beyond)):
            raise _ragged(Row(line, cells), body[0])

    unnamed = header.get(0) == "" or "dtype: " in text
    indexed = unnamed and all(_WHOLE.fullmatch(cells[0]) for _, cells in body)
    kept = [
        column
        for column in columns
        if not (_ASIDE.fullmatch(header.get(column, "")) or (column == 0 and indexed))
    ] or columns
    if [header.get(column, "").lower() for column in kept] == ["y", "x"]:
        kept.reverse()
    if len(kept) == 1 and _WORD.search(header.get(kept[0], "")):
        name = header[kept[0]]
    values = _numbers([Row(line, [cells[column] for column in kept]) for line, cells in body])
    return admit(
        name, values, scientific=bool(SCIENTIFIC.search(text)), unlabelled=_unlabelled(values)
    )


def _ragged(row: Row, other: Row) -> UnreadableError:
    return UnreadableError(
        f"Line {row.line} has {len(row.cells)} values, but line {other.line} has "
        f"{len(other.cells)}."
    )


def _empty_cell(line: int) -> UnreadableError:
    return UnreadableError(f"Line {line} has an empty cell, as pandas writes a NaN.")


def _rows(text: str) -> list[Row]:
    """The cells of each line, without remarks, empty rows and the empty margins of a sheet."""
    if lone := _GAP.search(text):
        raise _empty_cell(text.count("\n", 0, lone.start()) + 2)
    lines = {
        number: line
        for number, line in enumerate(re.split(r"\r\n?|\n", text), 1)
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


def _columns_of_numbers(rows: list[Row]) -> list[int]:
    """Leaves out margins, row labels and notes. Titles are at the top, so the end shows these."""
    last = rows[-max(2, min(len(rows) // 2, 5)) :]
    columns = {
        column for _, cells in last for column, cell in enumerate(cells) if _NUMERIC.fullmatch(cell)
    }
    if not columns:
        for line, cells in rows[-1:]:
            if re.match(r"\(?-?\d", cells[0]):
                raise not_a_number(cells[0], f"Line {line}")
        raise UnreadableError("I found no rows of numbers there.")
    return sorted(columns)


def _first_of_numbers(rows: list[Row], columns: list[int]) -> int:
    """Where the titles and headings end."""
    for index, (_, cells) in enumerate(rows):
        heads_labelled_rows = not cells[0] and rows[-1].cells[0]
        if not heads_labelled_rows and all(map(_NUMERIC.fullmatch, _picked(cells, columns))):
            return index
    return max(len(rows) - 2, 0)


def _picked(cells: list[str], columns: list[int]) -> list[str]:
    return [cells[column] if column < len(cells) else "" for column in columns]


def _header(above: Row, body: list[Row], columns: list[int]) -> dict[int, str]:
    """The heading over each column. A spoilt row of numbers must not pass for headings."""
    cells = ["", *above.cells] if _lacks_corner(above, body) else above.cells
    picked = _picked(cells, columns)
    numbers = [cell for cell in picked if _NUMERIC.fullmatch(cell)]
    column_numbers = _counts(numbers) and picked[-len(numbers) :] == numbers
    if (numbers and not column_numbers) or any(map(_MISSING.fullmatch, picked)):
        _numbers([Row(above.line, picked[: len(cells)])])
        raise _ragged(above, body[0])
    return dict(enumerate(cells))


def _lacks_corner(above: Row, body: list[Row]) -> bool:
    """Whether the rows are numbered, and these headings cover only the other columns."""
    numbered = len(body) > 1 and _counts([cells[0] for _, cells in body])
    return numbered and len(above.cells) == len(body[0].cells) - 1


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
                raise _empty_cell(line)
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
    try:
        return bool(cells) and _counting(np.array(cells, dtype=float))
    except ValueError:
        return False


def _counting(line: Array) -> bool:
    return any(np.array_equal(line, np.arange(len(line)) + first) for first in (0, 1))


def _unlabelled(values: Array) -> tuple[Array, ...]:
    """The table without a first row, a first column or both, where those only count upwards."""
    tables = [values[1:]] if len(values) > 1 and values[0, 0] == 0 and _counting(values[0]) else []
    tables += [
        table[:, 1:]
        for table in (values, *tables)
        if min(table.shape) > 1 and _counting(table[:, 0])
    ]
    return tuple(tables)
