"""A lab: a few weeks of work within a track, and what a learner may want to know around them."""

from typing import Annotated

from pydantic import Field

from content.model import Id, Label, Model, Named, Sentence

Matrix = tuple[tuple[Label, ...], ...]
# Mathtext without dollar signs. A line that holds a matrix is a list of pieces.
Line = Sentence | tuple[Sentence | Matrix, ...]


class Week(Model):
    """One block's worth of a lab."""

    title: Sentence
    task: Sentence


class Equation(Model):
    lines: Annotated[tuple[Line, ...], Field(min_length=1, max_length=6)]
    # The same in plain characters, for a screen reader.
    plain: Sentence
    meaning: Sentence


class CommonQuestion(Model):
    id: Id
    ask: Label
    answer: Sentence
    # Quiz questions that the answer would give away, and so are offered first.
    spoils: tuple[Id, ...] = ()


class Extension(Named):
    summary: Sentence


class Lab(Named):
    weeks: tuple[Week, ...] = Field(min_length=1)
    motivation: Sentence | None = None
    ideas: tuple[Sentence, ...] = ()
    equation: Equation | None = None
    questions: tuple[CommonQuestion, ...] = ()
    reading: tuple[Sentence, ...] = ()
    # Topics of the learner's own videos that end on this lab.
    videos: tuple[Sentence, ...] = ()
    extensions: tuple[Extension, ...] = ()
    afterwards: Sentence | None = None
