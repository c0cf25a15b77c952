"""Days of the week: "tues", "mon-thu", "weekends", "MWF"."""

import re
from datetime import date, timedelta

from bot.habit.phrase.words import Words

NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
EVERY_DAY = frozenset(range(7))
WORKDAYS = frozenset(range(5))
WEEKEND = EVERY_DAY - WORKDAYS

_SPELLINGS = (
    "mon(?:day)?s?",
    "tue(?:s|sdays?)?",
    "wed(?:s|nesdays?)?|wen(?:s|ds|des)days?",
    "thu(?:r|rs|rsdays?)?",
    "fri(?:day)?s?",
    "sat(?:urday)?s?",
    "sun(?:day)?s?",
)
WEEKDAY = "|".join(_SPELLINGS)
_ONE_GROUP_EACH = "|".join(f"({spelling})" for spelling in _SPELLINGS)
# Timetable letters, in the week's order. A lone T or S could be either of two days.
_LETTERS = r"(?!t |s |r )(?=\w)(mo?)?(tu?)?(we?)?(th|r|t)?(fr?)?(sa|s(?=s))?(su|(?<=s)s)?"
_THROUGH = "-|to|through|thru|till?|until"


def take_weekday(words: Words) -> int | None:
    found = words.take(_ONE_GROUP_EACH)
    return _matched(found)[0] if found else None


def take_weekdays(words: Words) -> frozenset[int] | None:
    """One name, range or group of days."""
    if words.take("(?:week|work|working|business) ?(?:- )?days?"):
        return WORKDAYS
    if words.take("week ?(?:- )?ends?"):
        return WEEKEND
    if words.take("t (?:[/&,] )?th"):
        return frozenset({1, 3})
    if not (days := _take_names(words)):
        return None
    chain = []
    while len(days) == 1 and (following := words.take_after(_THROUGH, _take_names)):
        chain += following
    if len(chain) == 1:
        return frozenset((days[0] + step) % 7 for step in range((chain[0] - days[0]) % 7 + 1))
    # Mon-Wed-Fri is a list.
    return frozenset(days + chain)


def coming(weekday: int, day: date) -> date:
    """The first such weekday on or after the day."""
    return day + timedelta(days=(weekday - day.weekday()) % 7)


def weekdays_label(weekdays: frozenset[int]) -> str:
    groups = {EVERY_DAY: "Daily", WORKDAYS: "Weekdays", WEEKEND: "Weekends"}
    return groups.get(weekdays) or " ".join(NAMES[day][:3] for day in sorted(weekdays))


def _take_names(words: Words) -> list[int] | None:
    found = words.take(_ONE_GROUP_EACH) or words.take(_LETTERS)
    return _matched(found) if found else None


def _matched(found: re.Match[str]) -> list[int]:
    return [day for day, spelling in enumerate(found.groups()) if spelling]
