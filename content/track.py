"""A track: something a person works on, block after block."""

from datetime import date
from pathlib import Path
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from content.lab import Lab
from content.model import BUILT_IN, Id, Label, Model, Named, Sentence, parse

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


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


class Track(Named):
    purpose: Sentence | None = None
    # A pick-one track leads with its first action; a sequence walks through all of them.
    shape: Literal["pick-one", "sequence"] = "pick-one"
    minutes: int = Field(default=45, ge=1, le=480)
    actions: tuple[Action, ...] = Field(min_length=1)
    tips: tuple[Tip, ...] = ()
    cadence: tuple[Subject, ...] = ()
    labs: tuple[Lab, ...] = ()
    first_lab: Id | None = None

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        keys: dict[str, list[str]] = {
            "actions": [action.id for action in self.actions],
            "tips": [tip.id for tip in self.tips],
            "labs": [lab.id for lab in self.labs],
            "cadence": [day for subject in self.cadence for day in subject.days],
        }
        for key, ids in keys.items():
            if twice := next((each for each in ids if ids.count(each) > 1), None):
                raise ValueError(f"{key}: {twice} appears twice")
        if self.first_lab and self.first_lab not in keys["labs"]:
            raise ValueError(f"first_lab: there is no lab {self.first_lab}")
        return self

    def subject_on(self, day: date) -> Subject | None:
        weekday = get_args(Weekday)[day.weekday()]
        return next((subject for subject in self.cadence if weekday in subject.days), None)

    def lab(self, lab_id: str | None) -> Lab | None:
        return next((lab for lab in self.labs if lab.id == lab_id), None)


def load_tracks(folder: Path = BUILT_IN / "tracks") -> list[Track]:
    return [parse(Track, path.name, path.read_bytes()) for path in sorted(folder.glob("*.toml"))]
