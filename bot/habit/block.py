"""One sitting, from its nudge to its win."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

MINUTE = timedelta(minutes=1)
# Minutes on offer when a whole block is too much.
SMALL_BLOCK = 10
# For this long after its end, a block is the one that a bare Done or Stuck means. After that a
# started block is forgotten.
LINGERS = timedelta(hours=3)


class State(StrEnum):
    # Its nudge has not arrived. If it never does, the block is held against nobody.
    DUE = "due"
    NUDGED = "nudged"
    SNOOZED = "snoozed"
    SKIPPED = "skipped"
    # The work was done, or under way, before the nudge fell due.
    COVERED = "covered"
    STARTED = "started"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Block:
    id: int
    person_id: int
    track: str
    day: date
    state: State
    minutes: int
    # When it was last nudged, put off or started.
    active_at: datetime
    # The wall-clock date and time it was planned for; None if it was started on the spot.
    slot: str | None
    plan_id: int | None
    ends_at: datetime | None
    # The index of the track's action in hand.
    step: int
    # Whether the question "does it count?" has been put, or is moot.
    asked: bool
    # A pause began while it was under way, so it breaks no streak.
    excused: bool = False

    @property
    def waiting(self) -> bool:
        return self.state in (State.DUE, State.NUDGED, State.SNOOZED)

    def running(self, now: datetime) -> bool:
        return self.state is State.STARTED and self.ends_at is not None and now < self.ends_at

    def fresh(self, now: datetime) -> bool:
        return now < (self.ends_at or self.active_at + self.minutes * MINUTE) + LINGERS

    def worked(self, now: datetime) -> int | None:
        """Minutes on the timer, which stops at the block's end. None if it was never timed."""
        if self.ends_at is None:
            return None
        left = max(self.ends_at - now, timedelta(0))
        return max(round(self.minutes - left / MINUTE), 0) or None
