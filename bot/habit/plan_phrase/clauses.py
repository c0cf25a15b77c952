"""Group a phrase's pieces into clauses: days, and the times that go with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby, pairwise
from typing import TypeVar

from bot.habit.phrase.calendar import Day
from bot.habit.phrase.times import Part, Time
from bot.habit.phrase.weekdays import EVERY_DAY
from bot.habit.plan_phrase.pieces import (
    Delay,
    Except,
    InWeek,
    Length,
    Mark,
    PerWeek,
    Piece,
    Starting,
    Weekdays,
)
from bot.habit.rule import Repeat
from bot.habit.words import quoted
from quiz.doubt import UnreadableError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Clause:
    weekdays: frozenset[int] = frozenset()
    dates: tuple[Day, ...] = ()
    times: tuple[Time, ...] = ()
    # None when the phrase does not say.
    repeat: Repeat | None = None
    biweekly: bool = False
    per_week: int | None = None
    starting: Day | None = None
    # What a time, once it is asked for, must fit and will last.
    parts: frozenset[Part] = frozenset()
    minutes: int | None = None
    # Minutes from now, in place of any day and time.
    delay: float | None = None

    @property
    def repeats(self) -> bool:
        return self.repeat not in (None, Repeat.ONCE) or self.biweekly or bool(self.per_week)


def group(pieces: list[Piece]) -> list[Clause]:
    for pair in pairwise(pieces):
        _refuse_misleading(*pair)
    clauses = [_clause(run + _shared(run, pieces)) for run in _runs(pieces)]
    starts = {clause.starting for clause in clauses} - {None}
    if len(starts) == 1:
        # In "mon 8pm, sat 10am starting 15 march" the whole plan waits.
        (start,) = starts
        return [each if each.dates else replace(each, starting=start) for each in clauses]
    return clauses


def _refuse_misleading(first: Piece, second: Piece) -> None:
    """Neighbours that would make two blocks where one was probably meant."""
    match first, second:
        case (Day() as day, Weekdays(days)) | (Weekdays(days), Day() as day):
            listed = day is first and day.typed.startswith(("this", "next"))
            if not listed and days not in [{each.weekday()} for each in day.readings]:
                raise UnreadableError(f"I can't tell which day is meant by {quoted(day.typed)}.")
        case Time(typed), Time() if re.fullmatch(r"\d+\.(0[1-9]|1[0-2])", typed):
            raise UnreadableError(f"If {quoted(typed)} is a date, give the month's name.")


def _shared(run: list[Piece], pieces: list[Piece]) -> list[Piece]:
    """What "next week" or "1h each" elsewhere in the phrase adds to this run."""
    shared: list[Piece] = []
    if not any(isinstance(piece, InWeek | Day | Repeat | Mark) for piece in run):
        shared += [piece for piece in pieces if isinstance(piece, InWeek)]
    if not any(isinstance(piece, Length | Time) and piece.minutes for piece in run):
        shared += [piece for piece in pieces if isinstance(piece, Length) and piece.for_all]
    return shared


def _names_days(piece: Piece) -> bool:
    return isinstance(piece, Weekdays | Day | PerWeek | Delay) or piece is Mark.DAILY


def _names_time(piece: Piece) -> bool:
    return isinstance(piece, Time | Delay)


def _complete(run: list[Piece]) -> bool:
    return any(map(_names_days, run)) and any(map(_names_time, run))


def _runs(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A complete clause ends at a comma before another, or when its opening kind comes again."""
    run: list[Piece] = []
    for is_break, between in groupby(pieces, lambda piece: piece is Mark.BREAK):
        chunk = [] if is_break else list(between)
        for index, piece in enumerate(chunk):
            if _complete(run) and _opens_clause(run, chunk[index:], after_break=index == 0):
                yield run
                run = []
            run.append(piece)
    yield run


def _opens_clause(run: list[Piece], ahead: list[Piece], *, after_break: bool) -> bool:
    if after_break and _complete(ahead):
        return True
    opening = next(piece for piece in run if _names_days(piece) or _names_time(piece))
    if isinstance(opening, Time):
        return _names_time(ahead[0])
    # "every other" and "every" belong to the days after them.
    prefixed = isinstance(ahead[0], Repeat) or ahead[0] is Mark.EVERY
    if not any(map(_names_days, ahead[: 2 if prefixed else 1])):
        return False
    # "daily 8pm on weekdays" and "3x a week at 8pm, mon wed fri" only now say which days.
    vague = not any(isinstance(piece, Weekdays | Day) for piece in run)
    return not vague or any(map(_names_time, ahead))


def _clause(run: list[Piece]) -> Clause:
    def every(kind: type[T]) -> list[T]:
        return [piece for piece in run if isinstance(piece, kind)]

    def only(kind: type[T], what: str) -> T | None:
        if len(found := set(every(kind))) > 1:
            raise UnreadableError(f"That gives one block more than one {what}.")
        return next(iter(found), None)

    weekdays, dates, repeat = _weekdays(run), every(Day), only(Repeat, "way to repeat")
    if not repeat and (Mark.EVERY in run or Mark.DAILY in run):
        repeat = Repeat.WEEKLY
    if week := only(InWeek, "week"):
        dates += _days_of(week.monday, weekdays, repeats=Mark.EVERY in run)
        weekdays, repeat = frozenset(), only(Repeat, "way to repeat")
    parts = frozenset(every(Part))
    times, minutes = _timed(run)
    per_week, starting = only(PerWeek, "number of days"), only(Starting, "start")
    delay = only(Delay, "time")
    return Clause(
        weekdays=weekdays,
        dates=tuple(dates),
        times=tuple(each.during(parts) for each in times),
        repeat=repeat,
        biweekly=Mark.BIWEEKLY in run,
        per_week=per_week.count if per_week else None,
        starting=starting.day if starting else None,
        parts=parts,
        minutes=minutes,
        delay=delay.minutes if delay else None,
    )


def _weekdays(run: list[Piece]) -> frozenset[int]:
    named = frozenset(day for piece in run if isinstance(piece, Weekdays) for day in piece.days)
    skipped = frozenset(day for piece in run if isinstance(piece, Except) for day in piece.days)
    # "mornings at 7" is every morning, unless the days are still to be chosen.
    mornings = Mark.EVERY in run and any(isinstance(piece, Part) for piece in run)
    if not named and (Mark.DAILY in run or skipped or mornings):
        counted = any(isinstance(piece, PerWeek) for piece in run)
        named = frozenset() if counted and not skipped else EVERY_DAY
    if skipped and not named - skipped:
        raise UnreadableError("That leaves no days.")
    return named - skipped


def _days_of(monday: date, weekdays: frozenset[int], *, repeats: bool) -> list[Day]:
    if not weekdays or repeats:
        raise UnreadableError("Name the days in that week, or say “starting next week” to repeat.")
    days = (date.fromordinal(monday.toordinal() + weekday) for weekday in sorted(weekdays))
    return [Day(day.isoformat(), (day,)) for day in days]


def _timed(run: list[Piece]) -> tuple[list[Time], int | None]:
    """A length goes to the times before it that have none, or else to the times after it."""
    times: list[Time] = []
    leading = None
    for before, piece in zip([None, *run], run, strict=False):
        if isinstance(piece, Time):
            if times and isinstance(before, Except):
                raise UnreadableError("Give each time its own days: “mon-sat 8pm, sun 10am”.")
            times.append(replace(piece, minutes=piece.minutes or leading))
        elif isinstance(piece, Length):
            if (times[-1].minutes if times else leading) not in (None, piece.minutes):
                raise UnreadableError("That gives one block more than one length.")
            leading = leading if times else piece.minutes
            times = [replace(each, minutes=each.minutes or piece.minutes) for each in times]
    return times, leading
