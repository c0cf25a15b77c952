"""Turn clauses into rules, once nothing about them is in doubt."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from itertools import product

from bot.habit.calendar import DAY, WEEK, day_name
from bot.habit.phrase.calendar import TOO_FAR, YEAR, Day
from bot.habit.phrase.times import MINUTES_A_DAY, clock_time, moment_of, next_time, time_label
from bot.habit.phrase.weekdays import EVERY_DAY, coming
from bot.habit.plan_phrase.clauses import Clause
from bot.habit.plan_phrase.questions import ask
from bot.habit.rule import Repeat, Rule
from quiz.doubt import UnreadableError


def settle(clauses: list[Clause], now: datetime) -> list[Rule]:
    if any(clause.delay is not None for clause in clauses):
        return [_delayed(clauses, now)]
    for clause in clauses:
        _refuse_contradictions(clause, alone=len(clauses) == 1)
    clauses = [_narrowed(clause, now) for clause in clauses]
    ask(clauses, now)
    return list(dict.fromkeys(rule for clause in clauses for rule in _rules(clause, now)))


def _delayed(clauses: list[Clause], now: datetime) -> Rule:
    first = clauses[0]
    if first.delay is None or clauses != [Clause(delay=first.delay, minutes=first.minutes)]:
        raise UnreadableError("A block that counts from now takes no other day, time or repeat.")
    if first.delay < 1:
        raise UnreadableError("A planned block is at least a minute away.")
    if first.delay > YEAR.days * MINUTES_A_DAY:
        raise UnreadableError(TOO_FAR)
    # Count in UTC, as wall-clock arithmetic goes wrong across a clock change.
    due = now.astimezone(UTC) + timedelta(minutes=first.delay, seconds=30)
    due = due.replace(second=0, microsecond=0).astimezone(now.tzinfo)
    return Rule(Repeat.ONCE, due.time(), due.date(), minutes=first.minutes)


def _refuse_contradictions(clause: Clause, *, alone: bool) -> None:
    if not (clause.weekdays or clause.dates or clause.per_week):
        if not (clause.times or clause.repeats):
            raise UnreadableError("I need a day and a time.")
        if not alone:
            raise UnreadableError("One of those times has no day.")
    if clause.dates and clause.repeats:
        raise UnreadableError(
            "A date happens once. To repeat, name a weekday and add “starting” and the date."
        )
    if clause.starting and (clause.dates or clause.repeat is Repeat.ONCE):
        raise UnreadableError("A single block needs only its date, without “starting”.")
    if clause.repeats and clause.repeat is Repeat.ONCE:
        raise UnreadableError("That gives one block more than one way to repeat.")
    counts = (0, None, len(clause.weekdays), len(clause.weekdays) * len(clause.times))
    if clause.weekdays and clause.per_week not in counts:
        raise UnreadableError(f"Those days don't make {clause.per_week} a week.")


def _narrowed(clause: Clause, now: datetime) -> Clause:
    """Drop the readings that cannot be meant, and spell out the dates that are only implied."""
    today = now.date()
    if clause.starting:
        near = tuple(day for day in clause.starting.readings if day <= today + YEAR)
        if not near:
            raise UnreadableError(TOO_FAR)
        if near[0] < today - YEAR:
            raise UnreadableError("That start is more than a year ago.")
        clause = replace(clause, starting=replace(clause.starting, readings=near))
    if clause.per_week == 7:
        clause = replace(clause, weekdays=clause.weekdays or EVERY_DAY)
    if clause.weekdays and (clause.dates or clause.repeat is Repeat.ONCE):
        # In "this mon and wed" the Wednesday is a single one too.
        since = clause.dates[0] if clause.dates else Day("", (today,))
        if len(since.readings) > 1:
            raise UnreadableError("I can't tell which week that is. Give each day its date.")
        days = sorted(coming(weekday, since.readings[0]) for weekday in clause.weekdays)
        dates = (*clause.dates, *(Day(day.isoformat(), (day,)) for day in days))
        clause = replace(clause, weekdays=frozenset(), dates=dates, repeat=None)
    if clause.weekdays == EVERY_DAY and not clause.starting:
        # Every midnight is both the end of a day and the start of one.
        times = [
            replace(t, readings=(0,)) if t.readings == (0, MINUTES_A_DAY) else t
            for t in clause.times
        ]
        clause = replace(clause, times=tuple(times))
    return _still_ahead(clause, now) if clause.dates else clause


def _still_ahead(clause: Clause, now: datetime) -> Clause:
    today = now.date()

    def ahead(day: date, at: int) -> bool:
        return moment_of(day, at, now) > now

    dates = []
    for each in clause.dates:
        latest = [max(time.readings) for time in clause.times] or [MINUTES_A_DAY - 1]
        days = tuple(day for day in each.readings if all(ahead(day, at) for at in latest))
        if not days:
            when = f" at {time_label(clock_time(min(latest)))}" if clause.times else ""
            raise UnreadableError(f"{day_name(each.readings[-1], today)}{when} has passed.")
        if not (near := tuple(day for day in days if day <= today + YEAR)):
            raise UnreadableError(TOO_FAR)
        dates.append(replace(each, readings=near))
    last = min(max(each.readings) for each in dates)
    times = [
        replace(time, readings=tuple(at for at in time.readings if ahead(last, at)))
        for time in clause.times
    ]
    return replace(clause, dates=tuple(dates), times=tuple(times))


def _rules(clause: Clause, now: datetime) -> list[Rule]:
    if clause.weekdays:
        return [_repeating(clause, time.readings[0], time.minutes, now) for time in clause.times]
    if not clause.dates:
        moments = [(next_time(time.on_the_clock[0], now), time) for time in clause.times]
        return [Rule(Repeat.ONCE, due.time(), due.date(), (), t.minutes) for due, t in moments]
    return [
        Rule(
            Repeat.ONCE,
            clock_time(time.readings[0]),
            day.readings[0] + DAY * (time.readings[0] // MINUTES_A_DAY),
            minutes=time.minutes,
        )
        for day, time in product(clause.dates, clause.times)
    ]


def _repeating(clause: Clause, at: int, minutes: int | None, now: datetime) -> Rule:
    late = at // MINUTES_A_DAY
    weekdays = tuple(sorted((weekday + late) % 7 for weekday in clause.weekdays))
    start = clause.starting.readings[0] if clause.starting else None
    if clause.repeat is not Repeat.FORTNIGHTLY:
        first = max(now.date(), start + DAY * late) if start else now.date()
        return Rule(Repeat.WEEKLY, clock_time(at), first, weekdays, minutes)
    first = _first_of_fortnight(clause, start, now) + DAY * late
    return Rule(Repeat.FORTNIGHTLY, clock_time(at), first, weekdays, minutes)


def _first_of_fortnight(clause: Clause, start: date | None, now: datetime) -> date:
    """Without a start, wait for the week's first day, so that "mon and wed" share their weeks."""
    earliest = min(time.readings[0] for time in clause.times)
    if start:
        day, step = min(coming(weekday, start) for weekday in clause.weekdays), WEEK * 2
    else:
        day, step = coming(min(clause.weekdays), now.date()), WEEK
    while moment_of(day, earliest, now) <= now:
        day += step
    return day
