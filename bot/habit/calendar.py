"""A person's own days and weeks."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from bot.habit.rule import instant

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
EVERY_DAY = tuple(range(7))


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: tzinfo
    # The hours before this time belong to the evening before.
    day_turns: time

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone)

    def study_day(self, moment: datetime) -> date:
        local = self.local(moment)
        return local.date() - DAY if local.time() < self.day_turns else local.date()

    def start_of(self, day: date) -> datetime:
        return instant(day, self.day_turns, self.zone)

    def clock(self, moment: datetime) -> str:
        return f"{self.local(moment):%H:%M}"

    def when(self, moment: datetime, now: datetime) -> str:
        day, today = self.local(moment).date(), self.local(now).date()
        return f"{'today' if day == today else day_name(day, today)} at {self.clock(moment)}"


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def day_name(day: date, today: date | None = None) -> str:
    """The year is named only if it is not that of `today`."""
    return f"{day:%a} {day.day} {day:%b}" + (
        f" {day.year}" if today and today.year != day.year else ""
    )
