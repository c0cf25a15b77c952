"""The three types of question: computed, open and flashcard. Each is data with a stable id."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, StringConstraints, model_validator

from content.model import Id, Label, Model

Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1500)]


class Kind(StrEnum):
    """The kind of answer, which decides how typed text is read."""

    NUMBER = "number"
    COUNT = "count"
    SHARE = "share"  # of 1
    SHAPE = "shape"
    VECTOR = "vector"
    MATRIX = "matrix"
    CHOICE = "choice"


class _Question(Model):
    id: Id
    topic: Label
    # Heads the question in place of its topic.
    title: Label = ""
    text: Prose
    hint: Prose
    explanation: Prose


class ComputedQuestion(_Question):
    """A prediction of one value that an experiment works out.

    `text` and `hint` are templates over the experiment's givens, and `explanation` over its
    givens and values. `{w}` shows a value, `{w:2}` rounds it to two decimals, `{w:%}` makes it
    a percentage, and nothing else has a meaning.
    """

    type: Literal["computed"] = "computed"
    experiment: Label
    # The course's own numbers, used the first time.
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    value: Label
    # What the verdict calls the value, as in "ŷ = 0.7740".
    symbol: Label
    kind: Kind
    # Decimals. The posed question states the precision or the band, so `text` need not.
    precision: Annotated[int, Field(ge=0, le=6)] | Literal["exact"] | None = None
    # How far off an estimate may be, in the value's units: 0.05 of a share is five points.
    band: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    # For a choice: each value that the experiment may give, and its button's label.
    options: dict[Id, Label] = Field(default_factory=dict, max_length=4)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind is Kind.CHOICE and len(self.options) < 2:
            raise ValueError("a choice needs two to four options")
        if self.kind is not Kind.CHOICE and self.options:
            raise ValueError(f"a {self.kind} takes no options")
        if self.kind in (Kind.SHAPE, Kind.CHOICE) and self.band is not None:
            raise ValueError(f"a {self.kind} cannot be estimated, so it takes no band")
        if self.kind in (Kind.COUNT, Kind.SHAPE, Kind.CHOICE):
            if self.precision is not None:
                raise ValueError(f"a {self.kind} takes no precision")
        elif (self.precision is None) == (self.band is None):
            raise ValueError(f"a {self.kind} needs either a precision or a band")
        return self


class OpenQuestion(_Question):
    """Answered in prose, then marked by the person against a model answer."""

    type: Literal["open"]
    model_answer: Prose
    rubric: Annotated[tuple[Prose, ...], Field(min_length=1, max_length=5)]


class Flashcard(_Question):
    """Recalled, turned over and self-marked."""

    type: Literal["flashcard"]
    answer: Prose


Question = Annotated[ComputedQuestion | OpenQuestion | Flashcard, Field(discriminator="type")]
