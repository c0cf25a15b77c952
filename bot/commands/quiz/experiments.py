"""Runs a step's experiment: in the worker if it needs one, and otherwise on the spot."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.chat import data
from bot.chat.reply import RefusalError
from bot.chat.turn import BareTurn
from compute import experiments, jobs
from compute.datasets import sources
from compute.experiments import ExperimentError, Parameters
from compute.experiments.experiment import Setup, Solution

T = TypeVar("T")


async def fresh(
    turn: BareTurn, name: str, parameters: Parameters, seed: int, seen: Sequence[Parameters]
) -> Parameters:
    return await _run(turn, name, partial(jobs.fresh_numbers, name, parameters, seed, seen))


async def set_up(
    turn: BareTurn, name: str | None, parameters: Parameters, *, pictures: bool = True
) -> Setup:
    job = partial(experiments.set_up, pictures=pictures)
    return await _with_data(turn, job, name, parameters) if name else Setup({})


async def solve(
    turn: BareTurn, name: str | None, parameters: Parameters, *, pictures: bool = True
) -> Solution:
    """A question may be the first to need a data set, which is then fetched as for a lab."""
    if name is None:
        return Solution({})
    job = partial(experiments.solve, pictures=pictures)
    solution = await _with_data(turn, job, name, parameters)
    if solution.practice and None in [await data.obtain(turn, it) for it in sources.DOWNLOADS]:
        return await _with_data(turn, job, name, parameters)
    return solution


def practice_note(solution: Solution) -> str | None:
    if not solution.practice:
        return None
    return "This ran on practice data, because the real set is not here. Its figures will differ."


async def _with_data(
    turn: BareTurn, job: Callable[[str, Parameters, Path], T], name: str, parameters: Parameters
) -> T:
    folder = turn.resources.settings.datasets_folder
    return await _run(turn, name, partial(job, name, parameters, folder))


async def _run(turn: BareTurn, name: str, job: Callable[[], T]) -> T:
    try:
        return await turn.compute(job) if experiments.needs_worker(name) else job()
    except ExperimentError as error:
        raise RefusalError(str(error)) from None
