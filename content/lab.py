"""A lab: a few weeks of work within a track."""

from pydantic import Field

from content.model import Model, Named, Sentence


class Week(Model):
    """One block's worth of a lab."""

    title: Sentence
    task: Sentence


class Lab(Named):
    weeks: tuple[Week, ...] = Field(min_length=1)
