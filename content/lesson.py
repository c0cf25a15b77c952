"""A lesson is a list of steps: pages, questions, trials and changes. See docs/lessons.md."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import (
    BeforeValidator,
    Field,
    FiniteFloat,
    JsonValue,
    StringConstraints,
    model_validator,
)

from content import model
from content.model import ContentError, Id, Label, Model, parse
from content.questions import ComputedQuestion, Flashcard, OpenQuestion, Prose

BUILT_IN = model.BUILT_IN / "lessons"
MOST_TRIALS = 3
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]\w*$", max_length=32)]


class Saved(NamedTuple):
    """One value in the record of an earlier step, written `step.value`."""

    step: Id
    value: Name


def _split(reference: object) -> object:
    if isinstance(reference, str):
        if reference.count(".") != 1:
            raise ValueError("write it as step.value")
        return reference.split(".")
    return reference


class Moment(Model):
    """The point in a lab at which a step is offered."""

    lab: Id
    when: Literal["before", "after"]
    week: Annotated[int, Field(ge=1)]


class Edit(Model):
    """Adds `by` to one number in a question's parameters."""

    label: Label
    parameter: Name
    # Where the number sits in a vector or a matrix.
    at: tuple[int, ...] = ()
    by: FiniteFloat


class _Step(Model):
    id: Id
    moment: Moment | None = None
    # Questions in other lessons whose answers this step gives away.
    spoils: tuple[Id, ...] = ()
    # Further names for this step's templates.
    recall: dict[Name, Annotated[Saved, BeforeValidator(_split)]] = Field(default_factory=dict)


class _Illustrated(_Step):
    """A step that may take its numbers and pictures from an experiment."""

    experiment: Label | None = None
    parameters: dict[str, JsonValue] = Field(default_factory=dict)


class Page(_Illustrated):
    """Something to read. One that names a `file` is a sheet, sent once no blank is left."""

    type: Literal["page"]
    title: Label
    text: Prose
    file: Annotated[str, StringConstraints(pattern=r"^[\w-]{1,40}\.txt$")] | None = None


class ComputedStep(ComputedQuestion, _Step):
    edits: Annotated[tuple[Edit, ...], Field(max_length=4)] = ()
    # After an edit: the values whose moves are reported beside the question's own, by symbol.
    watch: dict[Name, Label] = Field(default_factory=dict)


class OpenStep(OpenQuestion, _Illustrated):
    # False for one that makes sense only in its place, and so never returns for review.
    review: bool = True


class FlashcardStep(Flashcard, _Step):
    pass


class Trials(_Step):
    """Runs of one experiment on numbers that the person picks, each predicted first."""

    type: Literal["trials"]
    title: Label
    text: Prose
    # Asks for the prediction, and may show the numbers picked.
    prompt: Prose
    hint: Prose
    experiment: Label
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    vary: Annotated[tuple[Name, ...], Field(min_length=1, max_length=3)]
    suggestions: Annotated[tuple[tuple[FiniteFloat, ...], ...], Field(max_length=MOST_TRIALS)] = ()
    # The experiment's values for the table: a sentence, and a number of which less is better.
    observation: Name
    score: Name

    @model_validator(mode="after")
    def _suggests_whole_trials(self) -> Self:
        if any(len(numbers) != len(self.vary) for numbers in self.suggestions):
            raise ValueError(f"each suggestion needs a number for {' and '.join(self.vary)}")
        return self


class Change(_Step):
    """The person picks an earlier question and one of its edits, then predicts again."""

    type: Literal["change"]
    title: Label
    text: Prose
    of: Annotated[dict[Id, Label], Field(min_length=1, max_length=4)]


QuestionStep = ComputedStep | OpenStep | FlashcardStep
Step = Page | QuestionStep | Trials | Change


class Lesson(Model):
    id: Id
    title: Label
    summary: Prose
    track: Id
    # Lessons are listed, and begun, from the lowest position to the highest.
    position: int = 100
    # False for a bank of questions that each stand alone.
    ordered: bool = True
    steps: Annotated[tuple[Annotated[Step, Field(discriminator="type")], ...], Field(min_length=1)]

    @property
    def questions(self) -> tuple[QuestionStep, ...]:
        return tuple(step for step in self.steps if isinstance(step, QuestionStep))

    @model_validator(mode="after")
    def _refers_only_backwards(self) -> Self:
        earlier: dict[str, Step] = {}
        for step in self.steps:
            for saved in step.recall.values():
                if saved.step not in earlier:
                    raise ValueError(f"{step.id} recalls {saved.step}, which is no earlier step")
            for name in step.of if isinstance(step, Change) else ():
                question = earlier.get(name)
                if not (isinstance(question, ComputedStep) and question.edits):
                    raise ValueError(f"{step.id} changes {name}, no earlier question with edits")
            earlier[step.id] = step
        return self


def load_lessons(*folders: Path) -> dict[str, Lesson]:
    """Lessons and steps share one set of ids, because a command may name either."""
    lessons: dict[str, Lesson] = {}
    owners: dict[str, Path] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.toml"))):
        lesson = parse(Lesson, str(path), path.read_bytes())
        for name in lesson.id, *(step.id for step in lesson.steps):
            if name in owners:
                raise ContentError(f"{path}: id: {name} is already used in {owners[name].name}")
            owners[name] = path
        lessons[lesson.id] = lesson
    questions = {question.id for lesson in lessons.values() for question in lesson.questions}
    for step in (step for lesson in lessons.values() for step in lesson.steps):
        if unknown := set(step.spoils) - questions:
            raise ContentError(
                f"{owners[step.id]}: {step.id}, spoils: no question is {min(unknown)}"
            )
    return dict(sorted(lessons.items(), key=lambda item: item[1].position))
