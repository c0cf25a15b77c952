"""Read a time of day, alone or with a day of the week."""

from datetime import time

from bot.habit.phrase.times import (
    MINUTES_A_DAY,
    Part,
    Time,
    clock_time,
    take_part,
    take_time,
    time_label,
)
from bot.habit.phrase.weekdays import NAMES, take_weekday
from bot.habit.phrase.words import Words, suggesting
from bot.habit.words import quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError

_FILLER = "at|@|on|every|each|around|about|in the|[,-]"


@suggesting("8am", "20:30")
def read_time(text: str) -> time:
    _, found = _read(Words(text), with_weekday=False)
    if not found:
        raise UnreadableError("I need a time of day.")
    if len(times := found.on_the_clock) > 1:
        candidates = [Candidate(label, label) for label in map(time_label, times)]
        raise AmbiguousError(f"Which time is {quoted(found.typed)}?", candidates)
    return times[0]


@suggesting("sun 6pm", "19:00")
def read_weekly_time(text: str, weekday: int, at: time) -> tuple[int, time]:
    """The current weekday and time fill in whichever is left out."""
    named, found = _read(Words(text), with_weekday=True)
    if named is None and not found:
        raise UnreadableError("I need a day, a time or both.")
    day = weekday if named is None else named
    if not found:
        return day, at
    readings = [((day + each // MINUTES_A_DAY) % 7, clock_time(each)) for each in found.readings]
    if len(readings) > 1:
        candidates = [
            Candidate(f"{NAMES[day]} {time_label(at)}", f"{NAMES[day][:3]} {at:%Hh%M}")
            for day, at in readings
        ]
        raise AmbiguousError(f"Which time is {quoted(found.typed)}?", candidates)
    return readings[0]


def _read(words: Words, *, with_weekday: bool) -> tuple[int | None, Time | None]:
    weekday, found, parts = None, None, list[Part]()
    while True:
        if words.take(_FILLER):
            continue
        if part := take_part(words):
            parts += part
        elif with_weekday and weekday is None and (named := take_weekday(words)) is not None:
            weekday = named
        elif found or not (found := take_time(words)):
            break
    words.finish()
    if parts and not found:
        raise UnreadableError(f"I need a time in the {parts[0].name.lower()}.")
    return weekday, found and found.during(parts)
