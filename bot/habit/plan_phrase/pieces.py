"""The pieces of a plan phrase, read from left to right."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from enum import Enum, auto

from bot.habit.calendar import DAY, WEEK, monday_of
from bot.habit.phrase.calendar import Day, take_coming_day, take_part_of_today
from bot.habit.phrase.durations import ANY_UNIT, take_duration, take_length
from bot.habit.phrase.times import PART, Part, Time, take_time_range
from bot.habit.phrase.weekdays import WEEKDAY, WORKDAYS, coming, take_weekday, take_weekdays
from bot.habit.phrase.words import Words
from bot.habit.rule import Repeat
from bot.habit.words import quoted
from quiz.doubt import UnreadableError


@dataclass(frozen=True, slots=True)
class Weekdays:
    days: frozenset[int]


@dataclass(frozen=True, slots=True)
class Except:
    days: frozenset[int]


@dataclass(frozen=True, slots=True)
class PerWeek:
    count: int


@dataclass(frozen=True, slots=True)
class InWeek:
    monday: date


@dataclass(frozen=True, slots=True)
class Starting:
    day: Day


@dataclass(frozen=True, slots=True)
class Length:
    minutes: int
    for_all: bool = False


@dataclass(frozen=True, slots=True)
class Delay:
    minutes: float


class Mark(Enum):
    BREAK = auto()
    DAILY = auto()
    EVERY = auto()
    # It means twice a week to some and every two weeks to others.
    BIWEEKLY = auto()


Piece = (
    Weekdays | Except | PerWeek | InWeek | Starting | Length | Delay | Day | Time | Part | Repeat
) | Mark

_EVERY = "(?:every|each)"
_PER_WEEK = "(?:a|per|/|each|every) (?:week|wk)|weekly"
_BREAK = "[,;&+/|]|and|then|also|plus"
_FILLER = (
    "on|at|@|in the|the|from|around|about|[-:]"
    "|please|pls|thanks|remind me|repeat(?:ing)?|(?:i (?:want|plan) to |ill |i will )?study"
)

_A_TIME = r"[ap]m|\d+[:.]\d\d"
_BARE_NUMBER = r"(\d{1,3})(?= (?:$|[,;] ))"
_NTH = r"(?:first|second|third|fourth|last|\d (?:st|nd|rd|th))"

_FIXED: dict[str, list[Piece]] = {
    _BREAK: [Mark.BREAK],
    f"daily|everyday|(?:{_EVERY}(?: single)?|once a) day|all (?:days|week)": [Mark.DAILY],
    "nightly": [Mark.DAILY, Part.NIGHT],
    "week ?(?:- )?nights?": [Weekdays(WORKDAYS), Part.NIGHT],
    f"fortnightly|(?:{_EVERY}|once a) fortnight|(?:once )?{_EVERY} 2 (?:weeks|wks)(?: on)?"
    f"|(?:{_EVERY} (?:other|second|2 nd)|alternat(?:e|ing))(?: weeks?)?": [Repeat.FORTNIGHTLY],
    "bi ?(?:- )?weekly": [Mark.BIWEEKLY],
    f"weekly|{_EVERY}(?: 1)? week": [Repeat.WEEKLY],
    "(?:just |only )?once(?: only)?|1 (?:- )?(?:off|time)": [Repeat.ONCE],
    **{f"{_EVERY} {part.name.lower()}": [Mark.DAILY, part] for part in Part},
    **{f"{part.name.lower()}s": [part, Mark.EVERY] for part in Part},
    **{part.name.lower(): [part] for part in Part},
    _EVERY: [Mark.EVERY],
}

_OTHER_REPEATS = (
    "(?:bi ?(?:- )?)?monthly|yearly|annually|quarterly|hourly"
    f"|(?:of )?(?:{_EVERY}|per|of the|(?:once|twice|\\d+ (?:x|times)) an?) (?:month|year|hour)"
    f"|(?:{_EVERY} (?:other|second|2 nd)|alternat(?:e|ing)) (?:days?|months?|(?:{PART})s?)"
    f"|{_EVERY} (?!2 w|1 w)(?:\\d+|few) (?:{ANY_UNIT})"
    f"|{_EVERY} (?:third|fourth|last|first|[13-9] (?:st|rd|th)) (?:week|day|{WEEKDAY})"
    f"|(?!last \\w+ (?!of |in ))(?:{_NTH} (?:and|[,&]) )?{_NTH} (?:{WEEKDAY})"
    r"(?: (?:of|in) \w+ month)?"
)


def read_pieces(words: Words, now: datetime) -> list[Piece]:
    # Order matters where two kinds can open alike: "12 march" is a date before 12 is a time.
    kinds: list[Callable[[Words, datetime], list[Piece]]] = [
        _unsupported, _per_week, _starting, _except, _dates, _delay, _length, _time, _weekdays,
        _fixed,
    ]  # fmt: skip
    pieces: list[Piece] = []
    while words:
        found = next(filter(None, (kind(words, now) for kind in kinds)), [])
        if not found and not words.take(_FILLER):
            raise words.unreadable()
        pieces += found
    return pieces


def _unsupported(words: Words, _: datetime) -> list[Piece]:
    start = words.position
    if words.take(_OTHER_REPEATS):
        raise UnreadableError(
            f"I can't repeat {quoted(words.typed(start))}: "
            "a block is weekly, fortnightly or just once."
        )
    if words.take(r"(?:until|till?|ending|for (?:the next )?\w+ (?:days?|weeks?|months?))(?: .*)?"):
        raise UnreadableError(
            f"I can't keep to {quoted(words.typed(start))}: a plan runs until you remove it."
        )
    return []


def _per_week(words: Words, _: datetime) -> list[Piece]:
    found = words.take(f"(?:(once|twice|thrice)|(\\d+) (?:[x×]|times?|days?)) (?:{_PER_WEEK})")
    if not found:
        return []
    count = int(found[2]) if found[2] else ["once", "twice", "thrice"].index(found[1]) + 1
    if not 1 <= count <= 7:
        raise UnreadableError("A week has room for 1 to 7 days.")
    return [PerWeek(count)]


def _starting(words: Words, now: datetime) -> list[Piece]:
    def first_day(words: Words) -> Day | None:
        start = words.position
        if day := take_coming_day(words, now):
            return day
        if week := _take_week(words, now):
            return Day(words.typed(start), (week.monday,))
        # "from mon to fri" names days, not a start.
        if not words.peek(r"\w+ (?:-|to|through|thru|till?|until) [a-z]+"):
            weekday = take_weekday(words)
            if weekday is not None:
                return Day(words.typed(start), (coming(weekday, now.date()),))
        return None

    day = words.take_after("(?:start(?:ing|s)?|beginning)(?: on| from)?|from|as of", first_day)
    return [Starting(day)] if day else []


def _except(words: Words, _: datetime) -> list[Piece]:
    opening = "(?:except|excluding|excl|but not|but|not|apart from|other than)(?: on| for)?"
    days = words.take_after(opening, take_weekdays)
    joint = f"(?:, )?(?:{_BREAK}|n?or)"
    while days and (more := take_weekdays(words) or words.take_after(joint, take_weekdays)):
        days |= more
    return [Except(days)] if days else []


def _dates(words: Words, now: datetime) -> list[Piece]:
    start = words.position
    if today := take_part_of_today(words, now):
        return list(today)
    if weekend := words.take("(this|next) weekend"):
        sunday = coming(6, now.date()) + WEEK * (weekend[1] == "next")
        # Until it arrives, "next weekend" may also be the coming one.
        sundays = [sunday - WEEK] if weekend[1] == "next" and now.weekday() < 5 else []
        days = (day for each in [*sundays, sunday] for day in (each - DAY, each))
        return [Day(words.typed(start), tuple(days))]
    # In "at 8 march 12" the 8 is the time.
    if words.follows("at|@") and words.peek(r"\d+ [a-z]{3,} \d\d?"):
        return []
    found = _take_week(words, now) or take_coming_day(words, now)
    return [found] if found else []


def _take_week(words: Words, now: datetime) -> InWeek | None:
    if not (found := words.take("(?:of )?(this|next) week")):
        return None
    monday = monday_of(now.date())
    return InWeek(monday if found[1] == "this" else monday + WEEK)


def _delay(words: Words, _: datetime) -> list[Piece]:
    start = words.position
    opened = words.take("in(?: about)?")
    delay = take_duration(words)
    if delay and not delay.months and (words.take("from now") or opened):
        words.take("time")
        return [Delay(delay.minutes + delay.days * 24 * 60)]
    words.position = start
    return []


def _length(words: Words, _: datetime) -> list[Piece]:
    minutes = words.take_after("for(?: about)?|lasting", take_length)
    if minutes is None and _is_bare_length(words):
        minutes = take_length(words)
    if minutes is None:
        return []
    words.take("long")
    return [Length(minutes, for_all=bool(words.take("each(?= $| [,;])")))]


def _is_bare_length(words: Words) -> bool:
    """Tell "mon 8pm 1h30" from "mon 20h30": few blocks last five hours, and few start by 04:00."""
    if words.follows("at|@") or words.peek(r"0\d h|\d+ h(?: \d\d)? (?:-|to) \d+"):
        return False
    if words.peek(r"(?:[5-9]|\d\d+|\d+:\d\d|\d\d\.\d\d) (?:h|hrs)"):
        return words.follows(_A_TIME) and bool(words.peek("[5-8]"))
    if words.follows(_A_TIME) and (number := words.peek(_BARE_NUMBER)):
        if int(number[1]) <= 24:
            raise UnreadableError(f"{quoted(number[1])} could be a time or a length there.")
        return True
    start = words.position
    found = take_duration(words)
    words.position = start
    return found is not None


def _time(words: Words, _: datetime) -> list[Piece]:
    found = take_time_range(words)
    return [found] if found else []


def _weekdays(words: Words, _: datetime) -> list[Piece]:
    days = take_weekdays(words)
    return [Weekdays(days)] if days else []


def _fixed(words: Words, _: datetime) -> list[Piece]:
    return next((pieces for pattern, pieces in _FIXED.items() if words.take(pattern)), [])
