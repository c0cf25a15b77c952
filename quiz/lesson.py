"""What is pure about running a lesson: its order, its records, its trials and its changes."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from content.lesson import MOST_TRIALS, ComputedStep, Lesson, Moment, Page, Step, Trials
from quiz.arrays import read_vector
from quiz.doubt import UnreadableError
from quiz.flags import read_flags
from quiz.reading import tidy
from quiz.scalars import read_number
from quiz.templates import Values, fill, look_up, names_in, show, single_number

# What each finished step left behind, by the step's id.
Records: TypeAlias = Mapping[str, Values]
BLANK = "____"


def next_step(lesson: Lesson, passed: Collection[str]) -> Step | None:
    """The first step that has been neither finished nor skipped."""
    return next((step for step in lesson.steps if step.id not in passed), None)


def offered(lessons: Iterable[Lesson], moment: Moment, passed: Collection[str]) -> list[Step]:
    """The steps that belong to this moment, with those that spoil others last."""
    timed = (step for lesson in lessons for step in lesson.steps if step.moment)
    steps = (step for step in timed if step.id not in passed and step.moment == moment)
    return sorted(steps, key=lambda step: bool(step.spoils))


def is_estimate(step: Step) -> bool:
    return isinstance(step, ComputedStep) and step.band is not None


def is_timely(step: Step, weeks: Mapping[str, int]) -> bool:
    """Whether its moment is the latest that has come, given the current week of each lab begun."""
    if (moment := step.moment) is None:
        return False
    return weeks.get(moment.lab) == moment.week + (moment.when == "after")


def recalled(step: Step, records: Records) -> Values:
    """The step's recalled names, for its templates. What was never saved is a blank."""
    return {
        name: records.get(saved.step, {}).get(saved.value, BLANK)
        for name, saved in step.recall.items()
    }


def fill_known(template: str, values: Values) -> str:
    """A paragraph about something that was skipped is left out, where a sheet shows its blank."""
    blanks = {name for name, value in values.items() if value == BLANK}
    known = [part for part in template.split("\n\n") if blanks.isdisjoint(names_in(part))]
    return fill("\n\n".join(known) or template, values)


def unfinished(page: Page, records: Records) -> list[str]:
    """The ids of the steps that would fill the page's blanks."""
    missing = (step for step, value in page.recall.values() if value not in records.get(step, {}))
    return list(dict.fromkeys(missing))


def sheet(page: Page, records: Records) -> tuple[str, bytes] | None:
    """The file's name and content, if the page is a sheet with no blank left."""
    if page.file is None or unfinished(page, records):
        return None
    return page.file, f"{page.title}\n\n{fill(page.text, recalled(page, records))}\n".encode()


@dataclass(frozen=True, slots=True)
class Trial:
    picked: Mapping[str, float]
    prediction: str
    observation: str
    score: float

    @classmethod
    def of(cls, step: Trials, picked: Mapping[str, float], words: str, values: Values) -> "Trial":
        """`words` is the person's prediction, and `values` the experiment's."""
        observation = show(look_up(step.observation, values))
        return cls(picked, words, observation, single_number(step.score, values))


def read_pick(step: Trials, typed: str) -> dict[str, float]:
    """Raises what the readers of answers raise."""
    text = tidy(typed)
    if any(re.search(rf"\b{name}\b", text, re.IGNORECASE) for name in step.vary):
        named = read_flags(typed, dict.fromkeys(step.vary, float))
        numbers = [float(named[name]) for name in step.vary if name in named]
    else:
        numbers = read_vector(text) if len(step.vary) > 1 else [read_number(text)]
    if len(numbers) != len(step.vary):
        raise UnreadableError(f"Give one number each for {' and '.join(step.vary)}.")
    return dict(zip(step.vary, numbers, strict=True))


def pick_label(picked: Mapping[str, float]) -> str:
    """For a button or a row. `read_pick` reads it back."""
    return ", ".join(f"{name} = {show(number)}" for name, number in picked.items())


def suggestions(step: Trials, trials: Sequence[Trial]) -> list[dict[str, float]]:
    """Those not tried yet, and none once the trials are used up."""
    if not trials_left(trials):
        return []
    picks = (dict(zip(step.vary, numbers, strict=True)) for numbers in step.suggestions)
    return [pick for pick in picks if all(pick != trial.picked for trial in trials)]


def trials_left(trials: Sequence[Trial]) -> int:
    return MOST_TRIALS - len(trials)


def table(trials: Sequence[Trial]) -> str:
    """Each row is stacked, since four columns do not fit a phone."""
    return "\n\n".join(
        f"Trial {number}: {pick_label(trial.picked)}\n"
        f"Predicted: {trial.prediction}\n"
        f"Observed: {trial.observation}\n"
        f"Score: {show(trial.score)}"
        for number, trial in enumerate(trials, start=1)
    )


def trials_record(trials: Sequence[Trial]) -> Values:
    """The best trial's numbers and score, and the whole table."""
    best = min(trials, key=lambda trial: trial.score)
    return {**best.picked, "score": best.score, "table": table(trials)}
