"""What a check hands back to the bot: plain values that load without NumPy."""

import re
from dataclasses import dataclass
from enum import StrEnum

from compute.results import Picture


class Outcome(StrEnum):
    """From best to worst."""

    AGREES = "agrees"
    SLIP = "slip"
    DIFFERS = "differs"
    UNREADABLE = "unreadable"
    NOT_GRADABLE = "not gradable"

    @property
    def rank(self) -> int:
        return list(Outcome).index(self)


@dataclass(frozen=True, slots=True)
class Verdict:
    outcome: Outcome
    text: str
    pictures: tuple[Picture, ...] = ()


class UnreadableError(ValueError):
    """Its message tells the learner the cause and the cure."""


def quoted(words: str) -> str:
    """A learner's own words, cut short and stripped of anything that could pass for a tick."""
    plain = re.sub(r"[^\w .,;:+#!/%$()=-]", "?", words)
    return f"“{plain[:30]}…”" if len(plain) > 30 else f"“{plain}”"


def dimensions(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return "×".join(map(str, shape))
    return "one number" if shape in {(), (1,)} else f"{shape[0]} numbers"


def listed(words: list[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]
