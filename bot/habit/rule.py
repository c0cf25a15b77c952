"""When a block happens, in the person's own wall-clock time."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum


class Repeat(StrEnum):
    ONCE = "once"
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"


@dataclass(frozen=True, slots=True)
class Rule:
    repeat: Repeat
    at: time
    # No block falls before this date. It is a single block's date, and it fixes which weeks a
    # fortnightly rule uses: the seven days from it are on, the next seven off.
    first: date
    # Monday is 0. Empty for a single block.
    weekdays: tuple[int, ...] = ()
    # None leaves the length to the track.
    minutes: int | None = None

    @classmethod
    def stored(
        cls, repeat: Repeat, at: time, fold: int, first: date, weekdays: str, minutes: int | None
    ) -> "Rule":
        """As the database and an export keep it: the fold apart, and the weekdays as digits."""
        return cls(repeat, at.replace(fold=fold), first, tuple(map(int, weekdays)), minutes)

    def falls_on(self, day: date) -> bool:
        if self.repeat is Repeat.ONCE or day < self.first:
            return day == self.first
        off_week = self.repeat is Repeat.FORTNIGHTLY and (day - self.first).days % 14 >= 7
        return day.weekday() in self.weekdays and not off_week

    def meets(self, other: "Rule", since: date) -> bool:
        """Whether the two ever name the same date and time."""
        start = max(since, self.first, other.first)
        days = (start + timedelta(days=ahead) for ahead in range(14))
        return self.at == other.at and any(self.falls_on(d) and other.falls_on(d) for d in days)

    def next_after(self, moment: datetime, zone: tzinfo) -> "Occurrence | None":
        # Start a day early: a clock change can push a late block past midnight.
        start = max(self.first.toordinal(), moment.astimezone(zone).toordinal() - 1)
        for day in map(date.fromordinal, range(start, start + 17)):
            if self.falls_on(day) and (due := instant(day, self.at, zone)) > moment:
                return Occurrence(day, due)
        return None


@dataclass(frozen=True, slots=True)
class Occurrence:
    # The calendar date that the rule names. It identifies the block in any zone.
    on: date
    due: datetime


def instant(day: date, at: time, zone: tzinfo) -> datetime:
    """A skipped wall-clock time moves on by the gap; a repeated one is the first of the two."""
    return datetime.combine(day, at, zone).astimezone(UTC)
