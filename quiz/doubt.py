"""The ways in which reading what a person typed can fall short. None is settled by a guess."""

from collections.abc import Sequence
from dataclasses import dataclass


class UnreadableError(ValueError):
    """The text names the cause, in words fit for the person."""


@dataclass(frozen=True, slots=True)
class Candidate:
    label: str
    # A phrase for the same reader that settles the question.
    phrase: str


class AmbiguousError(ValueError):
    def __init__(self, question: str, candidates: Sequence[Candidate]) -> None:
        super().__init__(question)
        self.candidates = candidates
