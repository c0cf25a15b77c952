"""A track: something a person works on, block after block."""

from datetime import date
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field, field_validator, model_validator

from content.lab import Lab
from content.model import BUILT_IN, ContentError, Id, Label, Model, Named, Sentence, parse
from content.questions import Flashcard, OpenQuestion
from content.sections import Bookmarks, Section, refuse_repeats

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_WEEKDAYS = get_args(Weekday)
S = TypeVar("S", bound=Section)


class Action(Model):
    id: Id
    title: Sentence
    detail: Sentence | None = None


class Tip(Model):
    id: Id
    symptom: Label
    advice: Sentence
    # Whether the tip offers to check a result or to compare two arrays.
    offers_check: bool = False


class Subject(Model):
    """What the track is about on certain weekdays."""

    days: tuple[Weekday, ...] = Field(min_length=1)
    name: Label
    work: Sentence
    bookmarks: tuple[Id, ...] = Field(default=(), max_length=3)


def _complete(card: object) -> object:
    """A track's card needs only its question and its answer."""
    if not isinstance(card, dict):
        return card
    return {
        "type": "open" if "model_answer" in card else "flashcard",
        "topic": "Cards",
        "hint": "Say whatever part of it you remember.",
        "explanation": "A card that you miss comes back sooner.",
    } | card


Card = Annotated[Flashcard | OpenQuestion, Field(discriminator="type"), BeforeValidator(_complete)]


class Track(Named):
    purpose: Sentence | None = None
    # A pick-one track leads with its first action; a sequence walks through all of them.
    shape: Literal["pick-one", "sequence"] = "pick-one"
    minutes: int = Field(default=45, ge=1, le=480)
    actions: tuple[Action, ...] = Field(min_length=1, max_length=12)
    tips: tuple[Tip, ...] = Field(default=(), max_length=8)
    cadence: tuple[Subject, ...] = ()
    sections: tuple[Annotated[Section, Field(discriminator="kind")], ...] = Field(
        default=(), max_length=12
    )
    cards: tuple[Card, ...] = Field(default=(), max_length=100)
    labs: tuple[Lab, ...] = ()
    first_lab: Id | None = None

    @field_validator("name")
    @classmethod
    def _on_one_line(cls, name: str) -> str:
        if not any(char.isprintable() and not char.isspace() for char in name):
            raise ValueError("a name needs something to show")
        return " ".join(name.split())

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for key in ("actions", "tips", "sections", "cards", "labs"):
            refuse_repeats(key, (each.id for each in getattr(self, key)))
        refuse_repeats("cadence", (day for subject in self.cadence for day in subject.days))
        marks = [entry.id for section in self.all(Bookmarks) for entry in section.entries]
        refuse_repeats("bookmarks", marks)
        for mark in (mark for subject in self.cadence for mark in subject.bookmarks):
            if mark not in marks:
                raise ValueError(f"cadence: there is no bookmark {mark}")
        if self.first_lab and not self.lab(self.first_lab):
            raise ValueError(f"first_lab: there is no lab {self.first_lab}")
        return self

    def subject_on(self, day: date) -> Subject | None:
        weekday = _WEEKDAYS[day.weekday()]
        return next((subject for subject in self.cadence if weekday in subject.days), None)

    def lab(self, lab_id: str | None) -> Lab | None:
        return next((lab for lab in self.labs if lab.id == lab_id), None)

    def all(self, kind: type[S]) -> list[S]:
        # A model's `isinstance` is slow, and no kind of section has kinds of its own.
        return [section for section in self.sections if type(section) is kind]

    def section(self, kind: type[S], section_id: str) -> S | None:
        return next((section for section in self.all(kind) if section.id == section_id), None)


def load_tracks(content: Path | None = None) -> list[Track]:
    """The built-in tracks, then those in an operator's folder. Raises ContentError."""
    more = (content, content / "tracks") if content else ()
    tracks: dict[str, Track] = {}
    for folder in (BUILT_IN / "tracks", *more):
        # Editors and macOS leave hidden files beside the real ones.
        for path in sorted(folder.glob("[!.]*.toml")):
            track = parse(Track, path.name, path.read_bytes())
            if track.id in tracks:
                raise ContentError(f"{path.name}: id: there is already a track {track.id}")
            tracks[track.id] = track
    return list(tracks.values())
