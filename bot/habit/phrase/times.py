"""Times of day, each with every reading that it could have."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum

from bot.habit.phrase.durations import ANY_UNIT, MAX_MINUTES, Unit
from bot.habit.phrase.words import Words
from bot.habit.rule import instant
from bot.habit.words import quoted
from quiz.doubt import UnreadableError

HOUR = 60
NOON = 12 * HOUR
MINUTES_A_DAY = 24 * HOUR


class Part(Enum):
    MORNING = range(NOON)
    AFTERNOON = range(NOON, 19 * HOUR)
    EVENING = range(15 * HOUR, MINUTES_A_DAY + 1)
    # Friday night runs on into Saturday.
    NIGHT = range(17 * HOUR, MINUTES_A_DAY + 5 * HOUR)


PART = "morning|afternoon|evening|night"
_DASH_AND_LENGTH = rf"- (?:\d+ (?:{Unit.MINUTES.value})|[1-4](?:[.,]\d+)? (?:{Unit.HOURS.value}))"


@dataclass(frozen=True, slots=True)
class Time:
    typed: str
    # Minutes from the start of the named day. "8" has two, and so has "midnight".
    readings: tuple[int, ...]
    minutes: int | None = None

    def during(self, parts: Collection[Part]) -> "Time":
        if not parts:
            return self
        readings = {
            late for reading in self.readings for late in (reading, reading + MINUTES_A_DAY)
        }
        fitting = sorted(at for at in readings if any(at in part.value for part in parts))
        if not fitting:
            names = " or ".join(sorted(part.name.lower() for part in parts))
            raise UnreadableError(f"{quoted(self.typed)} is not a time in the {names}.")
        return replace(self, readings=tuple(fitting))

    @property
    def on_the_clock(self) -> list[time]:
        """The readings when no day is named, so that the two midnights are one."""
        return list(dict.fromkeys(map(clock_time, self.readings)))


def clock_time(reading: int) -> time:
    return time(*divmod(reading % MINUTES_A_DAY, HOUR))


def time_label(at: time) -> str:
    """A spelling with one reading."""
    minute = f":{at.minute:02}" if at.minute else ""
    return f"{at.hour % 12 or 12}{minute}{'am' if at.hour < 12 else 'pm'}"


def exact_time(reading: int) -> str:
    """A spelling with one reading, even beside a day."""
    at = clock_time(reading)
    if reading >= MINUTES_A_DAY:
        return f"{at:%H:%M} at night"
    return time_label(at) if reading else "00:00"


def moment_of(day: date, reading: int, now: datetime) -> datetime:
    """When a reading of a time falls, in UTC, on a day in the person's zone."""
    return instant(
        day + timedelta(days=reading // MINUTES_A_DAY), clock_time(reading), now.tzinfo or UTC
    )


def next_time(at: time, now: datetime) -> datetime:
    """The next moment at which the person's clock shows this time."""
    zone = now.tzinfo or UTC
    days = (now.date() + timedelta(days=ahead) for ahead in range(3))
    moments = (instant(day, at.replace(fold=fold), zone) for day in days for fold in (0, 1))
    return next(moment for moment in moments if moment > now).astimezone(zone)


def take_part(words: Words) -> list[Part]:
    found = words.take(f"({PART})s?")
    return [Part[found[1].upper()]] if found else []


def take_time(words: Words) -> Time | None:
    start = words.position
    offset = _take_offset(words)
    readings = _take_clock(words)
    if not readings:
        words.position = start
        return None
    found = Time(words.typed(start), tuple(at + offset for at in readings if at + offset >= 0))
    if not found.readings:
        found = replace(found, readings=(MINUTES_A_DAY + offset,))
    words.take("sharp|(?:- )?ish")
    if words.take(f"(?:in the|at)(?= (?:{PART}) )"):
        return replace(found.during(take_part(words)), typed=words.typed(start))
    return found


def take_time_range(words: Words) -> Time | None:
    """A time, or a range whose ends settle each other: "8-9:30pm" starts at 20:00."""
    start = words.position
    joint = "and|-|to" if words.take("between") else "-|to|until|till?"
    if not (begin := take_time(words)):
        words.position = start
        return None
    # The dash in "8pm - 1h" leads to a length, but not the one in "7h-8h".
    if "h" not in begin.typed and words.peek(_DASH_AND_LENGTH):
        return begin
    if not (end := words.take_after(joint, take_time)):
        return begin
    typed = words.typed(start)
    lengths = {
        at: min((stop - at) % MINUTES_A_DAY for stop in end.readings) for at in begin.readings
    }
    minutes = min(lengths.values())
    if not 1 <= minutes <= MAX_MINUTES:
        raise UnreadableError(
            f"{quoted(typed)} won't fit: a block lasts from 1 minute to {MAX_MINUTES // 60} hours."
        )
    return Time(typed, tuple(at for at in lengths if lengths[at] == minutes), minutes)


def _take_offset(words: Words) -> int:
    if words.take("half past"):
        return 30
    if quarter := words.take("(?:a )?quarter (past|after|to)"):
        return -15 if quarter[1] == "to" else 15
    past = words.take("(5|10|20|25)(?: minutes)? past")
    return int(past[1]) if past else 0


def _take_clock(words: Words) -> tuple[int, ...]:
    if words.take("(?:12(?::00)? )?(?:noon|midday)"):
        return (NOON,)
    if words.take("(?:12(?::00)? )?midnight"):
        return (0, MINUTES_A_DAY)
    start = words.position
    # Whoever writes an ISO date writes its time on the 24-hour clock.
    iso = words.peek(r"\d\d:\d\d(?::00)?") and words.follows(r"\d{4}-\d\d-\d\d(?: t| at)?")
    digits = (
        words.take(r"(\d\d?)(?:[:.]| : | h )(\d\d)(?::00)?")
        or words.take(r"(\d\d?)(\d\d)")
        or words.take(rf"(\d\d?) (00|15|[3-5][05]|[0-5]\d(?= [ap]m ))(?! (?:{ANY_UNIT}) )")
        or words.take(r"(\d\d?)()")
    )
    if not digits:
        return ()
    hour, minute = int(digits[1]), int(digits[2] or 0)
    suffixed = words.take("h|hrs|uhr") or " h " in digits[0]
    words.take("o ?clock")
    meridiem = words.take("([ap])(?: ?m)?")
    at = hour * HOUR + minute
    morning = at % NOON
    contradicts = meridiem and (hour > 12 if meridiem[1] == "a" else hour in (0, 24))
    if minute >= HOUR or at > MINUTES_A_DAY or contradicts:
        raise UnreadableError(f"{quoted(words.typed(start))} is not a time of day.")
    if meridiem and meridiem[1] == "p":
        return (morning + NOON,)
    if meridiem:
        # People write "friday 12am" for either end of Friday.
        return (0, MINUTES_A_DAY) if at == NOON else (morning,)
    if hour > 12 or digits[1].startswith("0") or suffixed or iso:
        return (at,)
    return (at, at + NOON) if hour == 12 else (morning, morning + NOON)
