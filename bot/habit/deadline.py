"""Deadlines: reading one, and when to speak of it."""

import re
from datetime import date, datetime, time, tzinfo

from bot.habit.calendar import DAY, day_name
from bot.habit.phrase.calendar import take_coming_day
from bot.habit.phrase.weekdays import coming, take_weekday
from bot.habit.phrase.words import Words, suggesting
from bot.habit.rule import instant
from bot.habit.words import quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError

DAYS_AHEAD = (30, 7, 1)
# When a mention that no other message has carried may go by itself.
CHECKS = (time(10), time(18, 30))
EVENING = time(21)

_HAS_YEAR = re.compile(r"\d{4}|\d+[-./]\d+[-./]\d+|yesterday", re.IGNORECASE)


@suggesting("15 dec", "2027-12-15")
def read_deadline(text: str, now: datetime) -> date:
    words, today = Words(text), now.date()
    words.take("(?:due )?(?:on|by)|due")
    if day := take_coming_day(words, now):
        readings = day.readings
    elif (weekday := take_weekday(words)) is not None:
        readings = (coming(weekday, today + DAY),)
    else:
        raise words.unreadable()
    words.finish()
    ahead = {each for each in readings if each >= today}
    # A date just gone is either a slip or next year's round, and only the person knows which.
    rolled = set() if _HAS_YEAR.search(text) else {_next_year(d) for d in readings if d < today}
    if len(ahead) == 1 and not rolled:
        return ahead.pop()
    if not ahead | rolled:
        raise UnreadableError(f"{day_name(readings[-1], today)} has passed.")
    candidates = [Candidate(day_name(d, today), d.isoformat()) for d in sorted(ahead | rolled)]
    question = "Which day is {}?" if len(candidates) > 1 else "{} has just passed. Next year's?"
    raise AmbiguousError(question.format(quoted(text)), candidates)


def next_mention(deadline: date, earliest: date) -> date | None:
    days = (deadline - ahead * DAY for ahead in DAYS_AHEAD)
    return next((day for day in days if day >= earliest), None)


def next_check(day: date, now: datetime, zone: tzinfo) -> datetime:
    """The first check that is still to come, on `day` or after it."""
    day = max(day, now.astimezone(zone).date())
    checks = (instant(each, at, zone) for each in (day, day + DAY) for at in CHECKS)
    return next(check for check in checks if check > now)


def countdown(deadline: date, today: date) -> str:
    days = (deadline - today).days
    gap = "passed" if days < 0 else {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
    return f"{day_name(deadline, today)}, {gap}"


def _next_year(day: date) -> date:
    return (day.replace(day=1, year=day.year + 1)) + (day.day - 1) * DAY
