"""Dates, each with every reading that it could have."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.habit.calendar import DAY, WEEK, day_name
from bot.habit.phrase.durations import ANY_UNIT, Duration, take_duration
from bot.habit.phrase.times import PART, Part, take_part
from bot.habit.phrase.weekdays import WEEKDAY, coming, take_weekday
from bot.habit.phrase.words import Words
from bot.habit.words import quoted
from quiz.doubt import UnreadableError

YEAR = timedelta(days=366)
TOO_FAR = "That is more than a year away."

# "1 March" typed on 2 March is a slip, and does not mean next year.
_SLIP = timedelta(days=60)

MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINAL = "(?:st|nd|rd|th)"
_DAY = rf"(?:the )?(?P<day>\d\d?)(?: {_ORDINAL})?"
_YEAR = r"(?:(?: [,-])? (?P<year>20\d\d))?"
_SPELLED = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?: t)?",
    rf"{_DAY}(?: of| -)? (?P<month>{MONTH}){_YEAR}",
    rf"(?P<month>{MONTH}) {_DAY}(?! [ap]m? ){_YEAR}",
    rf"(?:the )?(?P<day>\d\d?) {_ORDINAL}(?! (?:{WEEKDAY}|{ANY_UNIT}) )",
)
_NUMERIC = (r"(\d\d?)/(\d\d?)(?:/(\d\d|\d{4}))?(?! [ap]m )", r"(\d\d?)[-.](\d\d?)[-.](\d\d|\d{4})")
_TOMORROW = "tomm?orr?ow|tmrw?|tmw|tomoz?"


@dataclass(frozen=True, slots=True)
class Day:
    typed: str
    readings: tuple[date, ...]


def month_number(name: str) -> int:
    return int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1


def todays(now: datetime) -> tuple[date, ...]:
    """Until 04:00, someone who has not slept may still call it yesterday."""
    return (now.date() - DAY, now.date()) if now.hour < 4 else (now.date(),)


def shifted(day: date, duration: Duration) -> date:
    """The day that whole days or months lead to. Half a month is fifteen days."""
    if abs(duration.days) + abs(duration.months) * 30 > YEAR.days:
        raise UnreadableError(TOO_FAR)
    months = int(duration.months)
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    day = date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
    return day + timedelta(days=int(duration.days + (duration.months - months) * 30))


def take_coming_day(words: Words, now: datetime) -> Day | None:
    """Any date but a bare weekday, whose meaning is up to the reader."""
    start = words.position
    readings = _take_relative(words, now) or take_date(words, now.date(), ahead=True)
    return Day(words.typed(start), readings) if readings else None


def take_part_of_today(words: Words, now: datetime) -> tuple[Day, Part] | None:
    start = words.position
    if words.take("toni(?:ght|te)"):
        return Day(words.typed(start), todays(now)), Part.NIGHT
    if words.take(f"this(?= (?:{PART}) )"):
        (part,) = take_part(words)
        return Day(words.typed(start), (now.date(),)), part
    return None


def take_date(words: Words, today: date, *, ahead: bool) -> tuple[date, ...]:
    """A written date, with or without its weekday. A missing year is the next or the last."""
    start = words.position
    weekday = take_weekday(words)
    if weekday is not None:
        words.take(",")
    written = words.position
    if found := next(filter(None, map(words.take, _SPELLED)), None):
        readings = _spelled(found, today, ahead)
    elif found := next(filter(None, map(words.take, _NUMERIC)), None):
        year = f"20{found[3]}"[-4:] if found[3] else None
        readings = [
            *_nearest(year, found[2], found[1], today, ahead),
            *_nearest(year, found[1], found[2], today, ahead),
        ]
    else:
        words.position = start
        return ()
    if not readings:
        raise UnreadableError(f"{quoted(words.typed(written))} is not a date.")
    agreeing = {day for day in readings if weekday in (None, day.weekday())}
    if not agreeing:
        raise UnreadableError(
            f"The day and date in {quoted(words.typed(start))} disagree: "
            f"that is {day_name(readings[0], today)}."
        )
    return tuple(sorted(agreeing))


def _spelled(found: re.Match[str], today: date, ahead: bool) -> list[date]:
    fields = found.groupdict()
    if "month" in fields:
        anchor = today - _SLIP if ahead else today + _SLIP
        return _nearest(fields["year"], fields["month"], fields["day"], anchor, ahead)
    days = (today + DAY * (step if ahead else -step) for step in range(63))
    return [day for day in days if day.day == int(fields["day"])][:1]


def _nearest(year: str | None, month: str, day: str, anchor: date, ahead: bool) -> list[date]:
    dates = []
    for each in [int(year)] if year else range(anchor.year - 4, anchor.year + 5):
        with suppress(ValueError):
            dates.append(date(each, month_number(month), int(day)))
    if year:
        return [each for each in dates if 1900 < each.year < 3000]
    if ahead:
        return [each for each in dates if each >= anchor][:1]
    return [each for each in dates if each <= anchor][-1:]


def _take_relative(words: Words, now: datetime) -> tuple[date, ...]:
    today = now.date()
    if words.take("today"):
        return (today,)
    if found := words.take(f"((?:the )?day after )?(?:{_TOMORROW})"):
        return tuple(day + DAY * (2 if found[1] else 1) for day in todays(now))
    if words.take("yesterday"):
        return (today - DAY,)
    if (weekday := words.take_after("(?:this |the )?coming|this", take_weekday)) is not None:
        return (coming(weekday, today),)
    if (weekday := words.take_after("next", take_weekday)) is not None:
        day = coming(weekday, today + DAY)
        # People disagree on "next Friday" while this week's Friday is still to come.
        near = weekday > today.weekday() or day == today + DAY
        return (day, day + WEEK) if near else (day,)
    start = words.position
    if (delay := words.take_after("in", take_duration)) and delay.on_calendar and not delay.minutes:
        words.take("time|from (?:now|today)")
        return (shifted(today, delay),)
    words.position = start
    return ()
