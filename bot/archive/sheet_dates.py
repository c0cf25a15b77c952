"""A column of dates. One order of day and month holds for all of it, and is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum

from bot.archive.limits import FIRST_YEAR, LAST_YEAR
from bot.archive.sheet import Row
from bot.habit.phrase.calendar import take_date
from bot.habit.phrase.words import Words
from bot.habit.words import quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError


class Order(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


_TIME = re.compile(
    r"(?:T|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|[+-]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{4})\.?")
_SHORT_YEAR = re.compile(r"^(\d\d?[- ][a-z]{3,9}[- ])(\d\d)$", re.IGNORECASE)
# A date that has lost its format shows as the days since this one.
_SERIAL_ZERO = date(1899, 12, 30)


def read_dates(rows: Iterable[Row], column: str, order: Order | None) -> dict[str, date]:
    """The day for each cell's text. Raises UnreadableError, or AmbiguousError for an open order."""
    orders = [order] if order else list(Order)
    cells: dict[str, dict[Order, date]] = {}
    for row in rows:
        if (cell := row[column]) and cell not in cells:
            with row.blamed():
                cells[cell] = _readings(cell)
                if not (fitting := [each for each in orders if each in cells[cell]]):
                    raise UnreadableError(f"{quoted(cell)} is not {orders[0]}, as the others are.")
                orders = fitting
    for cell, readings in cells.items():
        if len({readings[each] for each in orders}) > 1:
            raise AmbiguousError(
                f"Which day is {quoted(cell)}? I will read every date in the file that way.",
                [Candidate(_label(each, readings[each]), each) for each in orders],
            )
    return {cell: readings[orders[0]] for cell, readings in cells.items()}


def _label(order: Order, day: date) -> str:
    return f"{day.day} {day:%B %Y} ({order.replace('-', ' ')})"


def _readings(cell: str) -> dict[Order, date]:
    text = _TIME.sub("", " ".join(cell[:80].split()))
    readings = {}
    if found := _NUMERIC.fullmatch(text):
        first, second, year = int(found[1]), int(found[2]), int(f"20{found[3]}"[-4:])
        for order, (month, day) in zip(Order, [(second, first), (first, second)], strict=True):
            with suppress(ValueError):
                readings[order] = date(year, month, day)
    elif clear := _unambiguous(text):
        readings = dict.fromkeys(Order, clear)
    if not readings or not all(FIRST_YEAR <= day.year <= LAST_YEAR for day in readings.values()):
        raise UnreadableError(f"{quoted(cell)} is not a date with its year, such as 2027-03-01.")
    return readings


def _unambiguous(text: str) -> date | None:
    if serial := re.fullmatch(r"([3-6]\d{4})(?:[.,]\d+)?", text):
        return _SERIAL_ZERO + timedelta(days=int(serial[1]))
    with suppress(ValueError):
        return date.fromisoformat(text)
    text = _SHORT_YEAR.sub(r"\g<1>20\2", text)
    if year := re.search(r"\d{4}", text):
        with suppress(ValueError, OverflowError):
            words = Words(text)
            (day,) = take_date(words, date(int(year[0]), 7, 1), ahead=False)
            words.finish()
            return day
    return None
