"""The types of a snapshot's fields. Their limits hold for files, so an export never trips one."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, AwareDatetime, JsonValue, PlainSerializer, PlainValidator
from pydantic_core import PydanticSerializationError, from_json, to_json

from bot.habit.length import MAX_MINUTES
from bot.habit.win import MAX_NOTE
from bot.habit.zone import zone_of

T = TypeVar("T")

FIRST_YEAR, LAST_YEAR = 1971, 2999
# Of one kind, for one person: 27 a day for ten years.
MAX_ROWS = 100_000
# A block that was extended can run past the longest that can be planned.
MAX_WORKED = 24 * 60
_MAX_VALUES_BYTES = 2**17


def limit(holds: Callable[[Any], object], rule: str) -> AfterValidator:
    def check(value: T) -> T:
        if not holds(value):
            raise ValueError(rule)
        return value

    return AfterValidator(check)


def between(least: float, most: float) -> AfterValidator:
    return limit(lambda number: least <= number <= most, f"must be from {least} to {most}")


def up_to(most: int) -> AfterValidator:
    return limit(lambda text: len(text) <= most, f"can be up to {most:,} characters long")


def like(pattern: str, example: str) -> AfterValidator:
    return limit(re.compile(pattern, re.ASCII).fullmatch, f"must be written like “{example}”")


def _is_zone(key: str) -> bool:
    try:
        return bool(zone_of(key))
    except (KeyError, ValueError, OSError):
        return False


def _as_stored(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(microsecond=0)


def _json(value: object) -> str:
    try:
        text = to_json(value)
        # The store reads it back with this parser, which has a limit of its own on nesting.
        from_json(text)
    except (ValueError, PydanticSerializationError):
        raise ValueError("is nested too deeply, or is not text") from None
    if len(text) > _MAX_VALUES_BYTES:
        raise ValueError("is too large")
    return text.decode()


def _json_object(value: object) -> str:
    if not isinstance(value, dict):
        raise ValueError("must be written like “{…}”")
    return _json(value)


ID = "[a-z0-9][a-z0-9-]{0,23}"
_IN_RANGE = limit(
    lambda day: FIRST_YEAR <= day.year <= LAST_YEAR, f"must lie in {FIRST_YEAR}–{LAST_YEAR}"
)
_UNPACKED = PlainSerializer(lambda text: from_json(text))

Id = Annotated[str, like(ID, "my-id")]
Name = Annotated[str, up_to(200)]
Note = Annotated[str, up_to(MAX_NOTE)]
Passage = Annotated[str, up_to(5 * MAX_NOTE)]
Minutes = Annotated[int, between(1, MAX_MINUTES)]
Small = Annotated[int, between(0, 1000)]
Day = Annotated[date, _IN_RANGE]
Moment = Annotated[AwareDatetime, _IN_RANGE, AfterValidator(_as_stored)]
WallClock = Annotated[time, limit(lambda at: at.tzinfo is None, "must have no zone")]
Zone = Annotated[str, limit(_is_zone, "is not a time zone")]
Findings = Annotated[dict[str, JsonValue], limit(_json, "is too large")]
# JSON in a file, and its text in memory. Nothing here looks inside, and the lists of numbers in
# years of answers would be most of the objects that the garbage collector has to visit.
Value = Annotated[str, PlainValidator(_json), _UNPACKED]
Values = Annotated[str, PlainValidator(_json_object), _UNPACKED]
