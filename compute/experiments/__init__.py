"""The experiments behind computed questions. Importing this package loads no NumPy.

An experiment is named `family.member`. `set_up` gives what may be shown before the lock and
`solve` what is revealed after it, so the code that poses a question never holds its answer.
Arguments and results are plain and picklable. Call all of these in the worker if `needs_worker`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from random import Random

from pydantic import ValidationError

from compute.experiments.experiment import DataExperiment, Experiment, Setup, Solution

Parameters = Mapping[str, object]


class ExperimentError(ValueError):
    """An unknown experiment or an unfit parameter, named in words fit for the person."""


@dataclass(frozen=True, slots=True)
class Family:
    # A module of this package whose EXPERIMENTS maps each member's name to its class.
    module: str
    # False only if it needs no NumPy, draws no picture and is done in a millisecond.
    needs_worker: bool = True


FAMILIES = {
    "algebra": Family("drills.algebra", needs_worker=False),
    "probability": Family("drills.probability", needs_worker=False),
    "algorithms": Family("drills.algorithms", needs_worker=False),
    "systems": Family("drills.systems", needs_worker=False),
    "learning": Family("drills.learning", needs_worker=False),
    "project": Family("project"),
    "fit": Family("fit"),
    "classifier": Family("classifier"),
    "tutor": Family("tutor"),
    "predictions": Family("predictions"),
}


def needs_worker(name: str) -> bool:
    return _family(name).needs_worker


def draw(name: str, parameters: Parameters, seed: int) -> Parameters:
    """The question's own parameters with fresh numbers in them, the same for the same seed."""
    return {**parameters, **_find(name).draw(Random(seed))}


def set_up(
    name: str, parameters: Parameters, folder: Path | None = None, *, pictures: bool = False
) -> Setup:
    experiment = _build(name, parameters, folder)
    return Setup(experiment.givens(), experiment.setup_pictures() if pictures else ())


def solve(
    name: str, parameters: Parameters, folder: Path | None = None, *, pictures: bool = False
) -> Solution:
    experiment = _build(name, parameters, folder)
    solution = experiment.solve()
    return replace(solution, pictures=experiment.reveal_pictures() if pictures else ())


def _family(name: str) -> Family:
    if family := FAMILIES.get(name.partition(".")[0]):
        return family
    raise ExperimentError(f"There is no experiment {name}. The families: {', '.join(FAMILIES)}.")


def _find(name: str) -> type[Experiment]:
    module = import_module(f"{__name__}.{_family(name).module}")
    members: Mapping[str, type[Experiment]] = module.EXPERIMENTS
    if member := members.get(name.partition(".")[2]):
        return member
    raise ExperimentError(f"There is no experiment {name}. Its family has {', '.join(members)}.")


def _build(name: str, parameters: Parameters, folder: Path | None) -> Experiment:
    experiment = _find(name)
    if issubclass(experiment, DataExperiment):
        parameters = {**parameters, "folder": folder}
    try:
        return experiment.model_validate(parameters)
    except ValidationError as error:
        fault = error.errors()[0]
        where = fault["loc"][0] if fault["loc"] else name
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise ExperimentError(f"{where}: {cause}.") from None
