"""What an experiment is: bounded parameters, what may be shown of them, and their solution."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from compute.results import Picture

# Python's own numbers, strings and lists, never NumPy's: these are stored as JSON.
Value: TypeAlias = float | str | Sequence["Value"]
Values: TypeAlias = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Setup:
    """All that may be shown before the prediction is locked."""

    givens: Values
    pictures: Sequence[Picture] = ()


@dataclass(frozen=True, slots=True)
class Solution:
    """What is revealed after the lock."""

    values: Values
    # A line for each step, with the numbers filled in.
    working: Sequence[str] = ()
    # For a value's name: a sentence that names a slip, and what that slip would give.
    slips: Mapping[str, Values] = field(default_factory=dict)
    pictures: Sequence[Picture] = ()
    # True if a practice set stood in for the real data.
    practice: bool = False


class Experiment(BaseModel):
    """The fields are the parameters. Bound each one, since anyone's track may set them."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def draw(cls, random: Random) -> Values:
        """Fresh numbers. A parameter that is left out keeps the question's own value."""
        return {}

    def givens(self) -> Values:
        """What the question's text and hint may show."""
        return self.model_dump(mode="json")

    def setup_pictures(self) -> Sequence[Picture]:
        return ()

    def solve(self) -> Solution:
        raise NotImplementedError

    def reveal_pictures(self) -> Sequence[Picture]:
        return ()


class DataExperiment(Experiment):
    """One that reads a data set. The folder comes from the bot, never from a question."""

    folder: Path = Field(exclude=True)
