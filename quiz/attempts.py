"""The record of one try at a question. The enums' values are stored, so they never change."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Outcome(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    SLIP = "slip"
    WRONG = "wrong"
    # The person asked to see the answer and made no prediction.
    SHOWN = "shown"


class Confidence(StrEnum):
    CERTAIN = "certain"
    FAIRLY = "fairly"
    GUESSING = "guessing"

    @property
    def label(self) -> str:
        return self.capitalize()


# The buttons under a model answer or a turned flashcard.
SELF_MARKS = {"Had it": Outcome.RIGHT, "Partly": Outcome.CLOSE, "Missed": Outcome.WRONG}


@dataclass(frozen=True, slots=True)
class Attempt:
    topic: str
    at: datetime
    outcome: Outcome
    # None after Show me, and for a self-mark.
    confidence: Confidence | None = None
    hinted: bool = False
