"""`blocks.ics`: the plan, for any calendar."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from uuid import NAMESPACE_OID, uuid5
from zoneinfo import ZoneInfo

from bot.habit.rule import Repeat, Rule

_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
# How far ahead the zone's clock changes are spelt out, for a reader that does not know its name.
_YEAR, _YEARS_AHEAD = timedelta(days=366), 10


def write(plans: Iterable[tuple[str, Rule]], zone: tzinfo, now: datetime) -> bytes:
    """Each plan comes with its track's name, and starts with its next block."""
    # Loaded here, since few processes ever need it.
    from icalendar import Calendar, Event, Timezone

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Margin//Blocks//EN")
    if isinstance(zone, ZoneInfo):
        first, last = now.date() - _YEAR, now.date() + _YEARS_AHEAD * _YEAR
        calendar.add_component(Timezone.from_tzinfo(zone, zone.key, first, last))
    for name, rule in plans:
        if not (block := rule.next_after(now, zone)):
            continue
        start = datetime.combine(block.on, rule.at, zone)
        # UTC is exact for one block, and for an offset that never changes and has no name.
        if rule.repeat is Repeat.ONCE or not isinstance(zone, ZoneInfo):
            start = block.due.astimezone(UTC)
        event = Event()
        event.add("uid", str(uuid5(NAMESPACE_OID, f"{name} {rule}")))
        event.add("dtstamp", now)
        event.add("summary", f"Margin: {name}")
        event.add("dtstart", start)
        event.add("duration", timedelta(minutes=rule.minutes or 0))
        if rule.repeat is not Repeat.ONCE:
            event.add("rrule", _recurrence(rule, (start.date() - block.on).days))
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _recurrence(rule: Rule, shift: int) -> dict[str, object]:
    """`shift` is the days by which writing it in UTC has moved it."""
    weekly = {"freq": "weekly", "byday": [_DAYS[(day + shift) % 7] for day in rule.weekdays]}
    if rule.repeat is Repeat.WEEKLY:
        return {**weekly}
    # A fortnight's first week starts on the rule's first day, whichever day that is.
    return {**weekly, "interval": 2, "wkst": _DAYS[(rule.first.weekday() + shift) % 7]}
