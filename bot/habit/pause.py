"""Read how long a pause lasts."""

from datetime import UTC, date, datetime, time, timedelta

from bot.habit.calendar import DAY, WEEK, day_name
from bot.habit.phrase.calendar import (
    MONTH,
    TOO_FAR,
    YEAR,
    month_number,
    shifted,
    take_coming_day,
    take_date,
    take_part_of_today,
    todays,
)
from bot.habit.phrase.durations import Duration, take_duration
from bot.habit.phrase.times import (
    MINUTES_A_DAY,
    Part,
    Time,
    moment_of,
    next_time,
    take_part,
    take_time,
    time_label,
)
from bot.habit.phrase.weekdays import coming, take_weekday
from bot.habit.phrase.words import Words, suggesting
from bot.habit.words import count, quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError

_UNTIL = "(?:up )?(?:untill?|till?|to)|(?:back|resume)(?: on)?"
_OPEN_ENDED = (
    "indefinite(?:ly)?|for ?ever|for (?:now|good|a while)|open(?: -)? ended"
    f"|(?:{_UNTIL}) (?:further notice|i (?:say(?: so| otherwise)?|resume|return|come back)"
    "|(?:im|i am) (?:back|ready))"
)
_STARTS_LATER = "(?:from|starting)(?! (?:now|today))"
_REASON = (
    "(?:(?:im|i am) )?(?:(?:on )?(?:holiday|vacation)|away|sick|ill|travell?ing)|from (?:now|today)"
)
_REST_OF = "(?:the )?(?:rest|end) of (?:the |this )?"


@suggesting("1 week", "until monday")
def read_pause(text: str, now: datetime) -> date | datetime | None:
    """The day or the moment at which nudges resume, or None if the pause has no end."""
    words = Words(text)
    if words.take(_STARTS_LATER):
        raise UnreadableError(
            "A pause begins at once, so ask on its first day and say when it ends: “until monday”."
        )
    words.take(_REASON)
    if words.take(_OPEN_ENDED):
        words.finish()
        return None
    words.take("for(?: the next)?|the next")
    _ask_for_unit(words)
    if duration := take_duration(words):
        words.finish()
        return _after(duration, now)
    ends = _take_ends(words, now)
    words.finish()
    return _only(ends, now, text)


def _ask_for_unit(words: Words) -> None:
    if found := words.peek(r"([1-9]|1[0-2]) m(?= $)"):
        units = ["minute", "month"]
    elif found := words.peek(r"([1-9]\d?)(?= $)"):
        units = ["hour", "day", "week"][: 3 if int(found[1]) <= 52 else 2]
    else:
        return
    phrases = [count(int(found[1]), unit) for unit in units]
    raise AmbiguousError("How long is that?", [Candidate(each, each) for each in phrases])


def _after(duration: Duration, now: datetime) -> date | datetime:
    if not duration.minutes and duration.days % 1 == 0 and duration.on_calendar:
        return shifted(now.date(), duration)
    days = (shifted(now.date(), Duration(months=duration.months)) - now.date()).days + duration.days
    minutes = days * MINUTES_A_DAY + duration.minutes
    if minutes > YEAR.days * MINUTES_A_DAY:
        raise UnreadableError(TOO_FAR)
    if minutes < 1:
        raise UnreadableError("A pause lasts at least a minute.")
    return (now.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(now.tzinfo)


def _take_ends(words: Words, now: datetime) -> list[date]:
    inclusive = words.follows("for") or words.take(
        f"through|thru|(?:{_UNTIL}) (?:after|(?:the )?end of(?! (?:the|this|day|week|month|year) ))"
    )
    until = inclusive or words.take(_UNTIL)
    if ends := _take_period(words, now, covered=bool(inclusive or not until)):
        return ends
    if number := words.peek(r"(1[3-9]|2\d|3[01]|20[2-5]\d)(?= $)"):
        return _hour_or_date(words, int(number[1]), now)
    words.take("on")
    if today := take_part_of_today(words, now):
        days, parts = list(today[0].readings), [today[1]]
    else:
        days, parts = _take_days(words, now), take_part(words)
    words.take("(?:, )?(?:at|@)|,")
    if found := take_time(words):
        words.take("on")
        return _moments(days or _take_days(words, now), found.during(parts), now)
    if not days:
        raise words.unreadable()
    if parts and parts != [Part.MORNING]:
        raise UnreadableError(f"I need a time in the {parts[0].name.lower()}.")
    return [day + DAY for day in days] if inclusive else days


def _hour_or_date(words: Words, number: int, now: datetime) -> list[date]:
    """The 15 in "until 15" is an hour or a day of the month; 2028 is a year or 20:28."""
    if number > 31:
        raise UnreadableError(f"{quoted(str(number))} could be a year or a time.")
    words.take(str(number))
    day = take_date(Words(f"{number}th"), now.date() + DAY, ahead=True)
    return [*day, next_time(time(number), now)] if number < 24 else list(day)


def _take_period(words: Words, now: datetime, *, covered: bool) -> list[date]:
    """A pause for a period ends after it, and a pause until a period ends as it starts."""
    today = now.date()
    if words.take(f"{_REST_OF}(?:to)?day") or (covered and words.take("today|tonight|the day")):
        return [day + DAY for day in todays(now)]
    if not covered and words.take("the weekend|this weekend"):
        return [coming(5, today + DAY)]
    if words.take(f"(?:{_REST_OF}|this |the )week(?:end)?|weekend") or (
        not covered and words.take("next week")
    ):
        return [coming(0, day + DAY) for day in todays(now)]
    if words.take("next week"):
        # A pause begins now, so this can only name its end: before that week, or after it.
        return [coming(0, today + DAY), coming(0, today + DAY) + WEEK]
    if words.take(f"(?:{_REST_OF}|this |the )month") or (not covered and words.take("next month")):
        return [shifted(today.replace(day=1), Duration(months=1))]
    if words.take(f"{_REST_OF}year") or (not covered and words.take("next year|the new year")):
        return [date(today.year + 1, 1, 1)]
    if month := words.take(f"({MONTH})(?= $)"):
        ahead = (month_number(month[1]) - today.month) % 12
        months = ahead + 1 if covered else ahead
        return [shifted(today.replace(day=1), Duration(months=months))]
    return []


def _take_days(words: Words, now: datetime) -> list[date]:
    if day := take_coming_day(words, now):
        return list(day.readings)
    if (weekday := take_weekday(words)) is None:
        return []
    if words.take("(?:of )?next week"):
        return [coming(weekday, coming(0, now.date() + DAY))]
    return [coming(weekday, day + DAY) for day in todays(now)]


def _moments(days: list[date], found: Time, now: datetime) -> list[date]:
    if not days:
        return [next_time(at, now) for at in found.on_the_clock]
    return [moment_of(day, at, now).astimezone(now.tzinfo) for day in days for at in found.readings]


def _only(ends: list[date], now: datetime, text: str) -> date:
    today = now.date()
    ahead = [end for end in sorted(set(ends), key=str) if _is_ahead(end, now)]
    if not ahead:
        raise UnreadableError("That pause would be over already.")
    near = [end for end in ahead if end.toordinal() <= (today + YEAR).toordinal()]
    if not near:
        raise UnreadableError(TOO_FAR)
    if len(near) > 1:
        raise AmbiguousError(
            f"When should nudges resume after {quoted(text)}?",
            [_candidate(end, today) for end in near],
        )
    return near[0]


def _is_ahead(end: date, now: datetime) -> bool:
    return end.astimezone(UTC) > now if isinstance(end, datetime) else end > todays(now)[0]


def _candidate(end: date, today: date) -> Candidate:
    if isinstance(end, datetime):
        label = f"{day_name(end, today)} {time_label(end.time())}"
        return Candidate(label, f"until {end:%Y-%m-%d %H:%M}")
    return Candidate(day_name(end, today), f"until {end}")
