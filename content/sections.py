"""The general pieces that a track may declare. Each is one button on the track's screen."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from content.model import Id, Label, Model, Named, Sentence
from content.names import fold
from content.questions import Prose

MAX_ENTRIES = 30
# Characters in what a person writes into a blank.
MAX_BLANK = 600
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


def refuse_repeats(key: str, ids: Iterable[str]) -> None:
    for each, times in Counter(ids).items():
        if times > 1:
            raise ValueError(f"{key}: {each} appears twice")


class Entry(Model):
    id: Id
    title: Title
    detail: Prose | None = None


class Bookmark(Entry):
    # Where it lies until the person moves it.
    first: Title = "chapter 1"


Entries = Annotated[tuple[Entry, ...], Field(min_length=1, max_length=MAX_ENTRIES)]


class _Section(Named):
    intro: Sentence | None = None

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        for key in ("entries", "stages", "columns"):
            refuse_repeats(key, (each.id for each in getattr(self, key, ())))
        return self


class Checklist(_Section):
    kind: Literal["checklist"]
    entries: Entries


class Pages(_Section):
    kind: Literal["pages"]
    entries: Entries


class Bookmarks(_Section):
    kind: Literal["bookmarks"]
    entries: tuple[Bookmark, ...] = Field(min_length=1, max_length=MAX_ENTRIES)


class Series(_Section):
    """Pieces of work, one of them active, that each pass through the same stages."""

    kind: Literal["series"]
    noun: Label = "piece"
    stage_noun: Label = "stage"
    entries: Entries
    stages: tuple[Entry, ...] = Field(min_length=1, max_length=8)


class Blank(_Section):
    """A line that the person fills in. It stands wherever the track says `{id}`."""

    kind: Literal["blank"]
    question: Sentence
    # Stands in until then.
    otherwise: Title | None = None


class Column(Model):
    id: Id
    name: Label
    help: Sentence | None = None
    type: Literal["text", "choice", "deadline"] = "text"
    # The only values of a choice; mere offers for text.
    options: tuple[Label, ...] = Field(default=(), max_length=4)
    # How many records should have each option.
    targets: dict[Label, Annotated[int, Field(ge=0, le=1000)]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check_options(self) -> Self:
        if self.type == "choice" and not self.options:
            raise ValueError("a choice needs options")
        if unknown := [each for each in self.targets if each not in self.options]:
            raise ValueError(f"targets: {unknown[0]} is not among the options")
        return self

    def option(self, typed: str) -> str | None:
        return next((each for each in self.options if fold(each) == fold(typed)), None)


class Suggestion(Model):
    key: tuple[Title, ...]
    note: Title | None = None


class Suggestions(Model):
    name: Label
    rows: tuple[Suggestion, ...] = Field(min_length=1, max_length=MAX_ENTRIES)


class Table(_Section):
    kind: Literal["table"]
    noun: Label = "record"
    columns: tuple[Column, ...] = Field(min_length=1, max_length=12)
    # The text columns that together name a record.
    key: tuple[Id, ...] = Field(min_length=1, max_length=2)
    suggestions: tuple[Suggestions, ...] = Field(default=(), max_length=3)

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        refuse_repeats("key", self.key)
        texts = [column.id for column in self.columns if column.type == "text"]
        if unknown := [each for each in self.key if each not in texts]:
            raise ValueError(f"key: there is no text column {unknown[0]}")
        if sum(column.type == "deadline" for column in self.columns) > 1:
            raise ValueError("columns: only one can be a deadline")
        if any(len(row.key) != len(self.key) for each in self.suggestions for row in each.rows):
            raise ValueError(f"suggestions: each key needs {' and '.join(self.key)}")
        return self

    @property
    def key_columns(self) -> list[Column]:
        return [column for each in self.key for column in self.columns if column.id == each]

    @property
    def deadline(self) -> Column | None:
        return next((column for column in self.columns if column.type == "deadline"), None)

    def deadline_of(self, cells: Mapping[str, str]) -> date | None:
        """Raises ValueError for a cell that is not a date as they are stored."""
        written = cells.get(self.deadline.id) if self.deadline else None
        return date.fromisoformat(written) if written else None

    def title_of(self, cells: Mapping[str, str]) -> str:
        return ", ".join(cells.get(each, "") for each in self.key)

    def key_of(self, cells: Mapping[str, str]) -> str:
        """The same for “UC Davis, Ph.D.” as for “uc davis, phd”."""
        return "|".join(fold(cells.get(each, "")) for each in self.key)


Section = Checklist | Pages | Bookmarks | Series | Blank | Table
