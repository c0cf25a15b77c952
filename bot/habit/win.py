"""Something a person did."""

from dataclasses import dataclass
from datetime import date, datetime
from hashlib import blake2s

MAX_NOTE = 4000


@dataclass(frozen=True, slots=True)
class Win:
    id: int
    person_id: int
    # Fixed when the win is made, so that travel never re-dates it.
    day: date
    made_at: datetime
    track: str | None
    minutes: int | None
    note: str
    block_id: int | None
    # The message that it came from: an edit of that follows it here, and a repeat adds nothing.
    source: str | None
    # Whether a weekly summary has mentioned it.
    told: bool
    removed_at: datetime | None
    # The fingerprints that it had before each edit, by which an import knows an older copy.
    former: str = ""
    # Whether an edit may have changed its day.
    moved: bool = False


def fingerprint(day: date, track: str | None, minutes: int | None, note: str) -> str:
    return blake2s(repr((day, track, minutes, note.split())).encode(), digest_size=6).hexdigest()
