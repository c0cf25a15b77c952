"""Lengths of time: "45 min", "1h30", "an hour and a half", "2 weeks"."""

from dataclasses import dataclass
from enum import Enum

from bot.habit.phrase.words import Words
from quiz.doubt import UnreadableError

MAX_MINUTES = 480


class Unit(Enum):
    MINUTES = "minutes?|mins?|mn|m"
    HOURS = "hours?|hrs?|h"
    DAYS = "days?|d"
    WEEKS = "weeks?|wks?|w"
    FORTNIGHTS = "fortnights?"
    MONTHS = "months?|mos?|mths?"
    YEARS = "years?|yrs?|y"


ANY_UNIT = "|".join(unit.value for unit in Unit)
NUMBER = r"\d*[.,]?\d+"


@dataclass(frozen=True, slots=True)
class Duration:
    """Clock time and calendar time stay apart, as days and months vary in length."""

    minutes: float = 0
    days: float = 0
    months: float = 0

    def plus(self, amount: float, unit: Unit) -> "Duration":
        size = _SIZES[unit]
        return Duration(
            self.minutes + amount * size.minutes,
            self.days + amount * size.days,
            self.months + amount * size.months,
        )

    @property
    def on_calendar(self) -> bool:
        return bool(self.days or self.months)


_SIZES = {
    Unit.MINUTES: Duration(minutes=1),
    Unit.HOURS: Duration(minutes=60),
    Unit.DAYS: Duration(days=1),
    Unit.WEEKS: Duration(days=7),
    Unit.FORTNIGHTS: Duration(days=14),
    Unit.MONTHS: Duration(months=1),
    Unit.YEARS: Duration(months=12),
}


def take_duration(words: Words) -> Duration | None:
    """Amounts in ever smaller units, such as "1 hour and 15 minutes"."""
    total = None
    units = list(Unit)
    while units:
        start = words.position
        if total:
            words.take("and|,")
        amount = _take_amount(words)
        words.take("-")
        unit = next((unit for unit in units if amount is not None and words.take(unit.value)), None)
        if amount is None or unit is None:
            words.position = start
            break
        amount += _take_and_a_half(words)
        total = (total or Duration()).plus(amount, unit)
        units = units[: units.index(unit)]
        if unit is Unit.HOURS and (rest := words.take(rf"([0-5]\d)(?! (?:{ANY_UNIT}|[ap]m?) )")):
            return total.plus(int(rest[1]), Unit.MINUTES)
    return total


def take_length(words: Words) -> int | None:
    """A block's length in minutes, where a bare number is minutes and "1:30" is ninety."""
    if duration := take_duration(words):
        return block_minutes(duration)
    if clock := words.take(rf"(\d):([0-5]\d)(?: (?:{Unit.HOURS.value}))?(?! [ap]m? )"):
        return block_minutes(Duration(int(clock[1]) * 60 + int(clock[2])))
    if number := words.take(r"(\d+)(?! (?:[ap]m?|\d/\d) )"):
        return block_minutes(Duration(float(number[1])))
    return None


def block_minutes(duration: Duration) -> int:
    if duration.on_calendar or not 1 <= duration.minutes <= MAX_MINUTES:
        raise UnreadableError(f"A block lasts from 1 minute to {MAX_MINUTES // 60} hours.")
    return round(duration.minutes)


def _take_amount(words: Words) -> float | None:
    if part := words.take(r"(?:(\d+) )?(?:([1-3])/([2-4])|(?:a )?quarters?)(?: of)?(?: an?)?"):
        if part[2]:
            return float(part[1] or 0) + int(part[2]) / int(part[3])
        return float(part[1] or 1) / 4
    if words.take("(?:a )?half(?: -)?(?: of)?(?: an?)?"):
        return 0.5
    if words.take("(?:a )?couple(?: of)?"):
        return 2
    if number := words.take(NUMBER):
        return float(number[0].replace(",", ".")) + _take_and_a_half(words)
    if words.take("an?") or words.peek("hour|week|fortnight|month"):
        return 1
    return None


def _take_and_a_half(words: Words) -> float:
    if words.take("(?:and|&) (?:a half|half|1/2)"):
        return 0.5
    return 0.25 if words.take("(?:and|&) a quarter") else 0
