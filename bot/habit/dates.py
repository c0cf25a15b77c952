"""Read the day on which something was done."""

import re
from datetime import date

from bot.habit.calendar import DAY, day_name
from bot.habit.phrase.calendar import MONTH, shifted, take_date
from bot.habit.phrase.durations import Duration, take_duration
from bot.habit.phrase.times import PART
from bot.habit.phrase.weekdays import NAMES, coming, take_weekday
from bot.habit.phrase.words import Words, suggesting
from bot.habit.words import quoted
from quiz.doubt import AmbiguousError, Candidate, UnreadableError

_FULL_WEEKDAY = "|".join(NAMES)
_WRITTEN = rf"\d\d?(?:st|nd|rd|th)?\s+(?:of\s+)?(?:{MONTH})|(?:{MONTH})\s+\d\d?(?:st|nd|rd|th)?"
_MARK = r"\s*:|\s*[,;.](?!\S)|\s+[-–—]+(?!\S)|[–—]"
# Some openings can only be a day. The others need a colon, or a line of their own, to say so.
_LEADING_DAY = re.compile(
    rf"""\s*(?:
        (?P<clear>
            (?:(?:the\s+)?day\s+before\s+)?yesterday(?:\s+(?:{PART}))? | today | last\s+night
          | (?:on|last)\s+(?:{_FULL_WEEKDAY})(?:\s+(?:{PART}))?
          | on\s+(?:{_WRITTEN})(?:\s+20\d\d)?
          | \w+\s+days?\s+ago
          | (?:on\s+)?\d{{4}}-\d\d-\d\d
        )(?!\s+(?:and|or|is|was|&|to|through)\s)(?:{_MARK}|(?!\S))
      | (?P<marked>[^\W\d][\w ]{{2,30}}?|\d\d?[a-z ]{{3,30}}?(?:\d{{4}})?)[ ]*(?::(?!\d)|\r?\n)
    )\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_MORE_OFTEN_A_HEADING = re.compile(r"(the )?\d+(st|nd|rd|th)|sat|sun", re.IGNORECASE)


@suggesting("yesterday", "last friday")
def read_past_day(text: str, today: date) -> date:
    words = Words(text)
    words.take("on")
    readings = take_date(words, today, ahead=False) or _take_relative(words, today)
    if not readings:
        raise words.unreadable()
    words.take(PART)
    words.finish()
    past = [day for day in readings if day <= today]
    if not past:
        raise UnreadableError(f"{day_name(readings[0], today)} is still to come.")
    if len(past) > 1:
        candidates = [Candidate(day_name(day, today), day.isoformat()) for day in past[::-1]]
        raise AmbiguousError(f"Which day is {quoted(text)}?", candidates)
    return past[0]


def split_leading_day(text: str, today: date) -> tuple[date | None, str]:
    """The day that a note clearly opens with, if any, and the rest of the note untouched."""
    opening = _LEADING_DAY.match(text)
    if not opening or _MORE_OFTEN_A_HEADING.fullmatch(opening["marked"] or ""):
        return None, text
    try:
        return read_past_day(opening["clear"] or opening["marked"], today), text[opening.end() :]
    except (UnreadableError, AmbiguousError):
        return None, text


def _take_relative(words: Words, today: date) -> tuple[date, ...]:
    if words.take(f"today|tonight|this (?:{PART})"):
        return (today,)
    if found := words.take("((?:the )?day before )?(?:yesterday|yday|last night)"):
        return (today - DAY * (2 if found[1] else 1),)
    if words.take("tomorrow"):
        return (today + DAY,)
    if (weekday := words.take_after("last|this past", take_weekday)) is not None:
        return (coming(weekday, today - DAY * 7),)
    start = words.position
    words.take("this")
    if (weekday := take_weekday(words)) is not None:
        return (coming(weekday, today - DAY * 6),)
    if (gap := take_duration(words)) and not gap.minutes and words.take("ago|back"):
        return (shifted(today, Duration(days=-gap.days, months=-gap.months)),)
    words.position = start
    return ()
