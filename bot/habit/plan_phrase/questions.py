"""Ask about the first doubt in a plan. Each answer is the whole plan, spelled out again."""

from dataclasses import replace
from datetime import datetime
from itertools import product

from bot.habit.calendar import DAY, day_name
from bot.habit.phrase.calendar import Day
from bot.habit.phrase.times import (
    HOUR,
    MINUTES_A_DAY,
    Part,
    Time,
    clock_time,
    exact_time,
    next_time,
    time_label,
)
from bot.habit.phrase.weekdays import EVERY_DAY, NAMES, WEEKEND, WORKDAYS, weekdays_label
from bot.habit.phrase.words import MAX_CHARACTERS
from bot.habit.plan_phrase.clauses import Clause
from bot.habit.rule import Repeat
from bot.habit.words import quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError

Question = tuple[str, dict[str, Clause]]

_EVERY = {Repeat.WEEKLY: "every", Repeat.FORTNIGHTLY: "every other", None: ""}
_USUAL_DAYS = {
    1: [{0}, {2}, {4}, {5}, {6}],
    2: [{1, 3}, {0, 2}, {0, 3}, set(WEEKEND)],
    3: [{0, 2, 4}, {1, 3, 5}, {1, 3, 6}],
    4: [{0, 1, 2, 3}, {0, 1, 3, 4}, {0, 2, 4, 5}, {1, 3, 5, 6}],
    5: [set(WORKDAYS), {0, 1, 2, 3, 5}, {0, 1, 2, 3, 6}],
    6: [set(EVERY_DAY - {rest}) for rest in (6, 5, 4)],
}
_ANY_PART = [7, 12, 18, 20, 21]
_USUAL_HOURS = {
    Part.MORNING: (6, 7, 8, 9, 10),
    Part.AFTERNOON: (12, 13, 14, 15, 16),
    Part.EVENING: (18, 19, 20, 21),
    Part.NIGHT: (19, 20, 21, 22, 23),
}


def ask(plan: list[Clause], now: datetime) -> None:
    """Raise the first question. Dates come first, so that no answer still says "tomorrow"."""
    doubts = (_which_date, _which_start, _which_days, _what_time, _which_time, _how_often)
    for doubt, (index, clause) in product(doubts, enumerate(plan)):
        if not (asked := doubt(clause, plan, now)):
            continue
        question, answers = asked
        candidates = [
            Candidate(label, ", ".join(map(_spelled, [*plan[:index], answer, *plan[index + 1 :]])))
            for label, answer in answers.items()
        ]
        if any(len(candidate.phrase) > MAX_CHARACTERS for candidate in candidates):
            raise UnreadableError("That is a lot at once. Add a few blocks at a time.")
        raise AmbiguousError(question, candidates[:5])


def _which_date(clause: Clause, _: list[Clause], now: datetime) -> Question | None:
    day = next((day for day in clause.dates if len(day.readings) > 1), None)
    if not day:
        return None
    # "tonight at 2" is shown by the date on which the clock reaches two.
    late = bool(clause.times) and all(min(time.readings) >= MINUTES_A_DAY for time in clause.times)
    answers = {}
    for reading in day.readings:
        dates = (Day(day.typed, (reading,)) if each == day else each for each in clause.dates)
        label = day_name(reading + DAY * late, now.date())
        answers[label] = replace(clause, dates=tuple(dates))
    return f"Which day is {quoted(day.typed)}?", answers


def _which_start(clause: Clause, _: list[Clause], now: datetime) -> Question | None:
    if not (start := clause.starting) or len(start.readings) == 1:
        return None
    return f"Which day is {quoted(start.typed)}?", {
        day_name(day, now.date()): replace(clause, starting=Day(start.typed, (day,)))
        for day in start.readings
    }


def _which_days(clause: Clause, _: list[Clause], __: datetime) -> Question | None:
    if clause.weekdays or not (clause.repeats or clause.starting):
        return None
    choices = map(frozenset, _USUAL_DAYS[clause.per_week or 1])
    answers = {weekdays_label(days): replace(clause, weekdays=days) for days in choices}
    return "Which days? Pick one, or type the plan with your own.", answers


def _what_time(clause: Clause, plan: list[Clause], now: datetime) -> Question | None:
    if clause.times:
        return None
    hours = [hour for part in Part if part in clause.parts for hour in _USUAL_HOURS[part]]
    elsewhere = [at for other in plan for time in other.times for at in time.readings]
    usual = [hour * HOUR for hour in hours] or elsewhere + [hour * HOUR for hour in _ANY_PART]
    if any(day.readings == (now.date(),) for day in clause.dates):
        soon = (now.hour + 1) * HOUR
        usual = [at for at in usual if at >= soon] or [soon, soon + HOUR // 2]
    answers = {
        time_label(clock_time(at)): replace(clause, times=(Time("", (at,), clause.minutes),))
        for at in usual
    }
    dates = ", ".join(day_name(day.readings[0], now.date()) for day in clause.dates)
    days = dates or weekdays_label(clause.weekdays)
    which = f" for {days}" if dates or len(plan) > 1 else ""
    return f"What time{which}? Pick one, or type the plan with your own.", answers


def _which_time(clause: Clause, _: list[Clause], now: datetime) -> Question | None:
    for index, time in enumerate(clause.times):
        if len(answers := _readings(clause, index, now)) > 1:
            return f"Which time is {quoted(time.typed)}?", answers
    return None


def _how_often(clause: Clause, plan: list[Clause], _: datetime) -> Question | None:
    # In "every other mon 8pm, sat 10am" nothing says whether Saturday alternates too.
    mixed = any(other.repeat is Repeat.FORTNIGHTLY for other in plan)
    if not clause.weekdays or clause.repeat or not (clause.biweekly or mixed):
        return None
    return f"How often is {weekdays_label(clause.weekdays)}?", {
        "Every week": replace(clause, repeat=Repeat.WEEKLY),
        "Every other week": replace(clause, repeat=Repeat.FORTNIGHTLY),
    }


def _readings(clause: Clause, index: int, now: datetime) -> dict[str, Clause]:
    time = clause.times[index]
    answers = {}
    for at in time.readings:
        times = (*clause.times[:index], replace(time, readings=(at,)), *clause.times[index + 1 :])
        answer, label = replace(clause, times=times), time_label(clock_time(at))
        if not (clause.weekdays or clause.dates):
            if len(times) == 1:
                day = next_time(clock_time(at), now).date()
                times = (replace(time, readings=(at % MINUTES_A_DAY,)),)
                answer = replace(clause, dates=(Day("", (day,)),), times=times)
                label = f"{day_name(day, now.date())} {label}"
        elif at % MINUTES_A_DAY < HOUR:
            weekday = min(clause.weekdays or [clause.dates[0].readings[0].weekday()])
            name = NAMES[weekday][:3] if len(clause.weekdays) + len(clause.dates) == 1 else "day"
            label = f"{label}, {'end' if at >= MINUTES_A_DAY else 'start'} of {name}"
        answers[label] = answer
    return answers


def _spelled(clause: Clause) -> str:
    """A phrase that reads as this clause. What is settled is absolute; the rest is as typed."""
    words = ["biweekly" if clause.biweekly and not clause.repeat else ""]
    if clause.weekdays:
        label = weekdays_label(clause.weekdays).lower()
        words += [_EVERY[clause.repeat], "mon-sun" if label == "daily" else label]
    elif clause.repeats or clause.starting:
        words += [clause.repeat or "", f"{clause.per_week or 1}x a week"]
    words.append(" and ".join(map(_spelled_day, clause.dates)))
    words.append(" and ".join(map(_spelled_time, clause.times)))
    if not clause.times:
        words += sorted(part.name.lower() for part in clause.parts)
        words.append(f"for {clause.minutes}m" if clause.minutes else "")
    if clause.starting:
        words.append(f"from {_spelled_day(clause.starting)}")
    return " ".join(filter(None, words))


def _spelled_day(day: Day) -> str:
    return day.readings[0].isoformat() if len(day.readings) == 1 else day.typed


def _spelled_time(time: Time) -> str:
    if len(time.readings) == 1:
        text = exact_time(time.readings[0])
    elif all(at % MINUTES_A_DAY == 0 for at in time.readings):
        text = "midnight"
    else:
        at = clock_time(time.readings[0])
        text = f"at {at.hour % 12 or 12}.{at.minute:02}"
    return f"{text} for {time.minutes}m" if time.minutes else text
