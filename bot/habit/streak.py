"""The streak: days with a win since the last day on which a planned block was let slip."""

from dataclasses import dataclass

_MILESTONES = (7, 30, 100, 365)


@dataclass(frozen=True, slots=True)
class Streak:
    days: int
    # Whether an earlier streak was broken.
    follows_break: bool

    def news(self) -> str | None:
        """What to say at the day's first win. A break itself is never mentioned."""
        if self.days == 1:
            return "Good to have you back." if self.follows_break else None
        if self.days in _MILESTONES:
            return f"That makes a streak of {self.days} days. Well kept."
        return f"Streak: {self.days} days." if self.days else None
