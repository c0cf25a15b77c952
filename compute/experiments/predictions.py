"""A lab's week as an experiment, so that its report and pictures are a question's reveal."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from pydantic import model_validator

from compute.experiments.experiment import DataExperiment, Solution, Values
from compute.labs.catalog import EXPERIMENTS as LAB_PARTS
from compute.labs.entry import run
from compute.labs.report import Report
from compute.results import Picture


class Week(DataExperiment):
    """Run with its default parameters, which are the givens."""

    lab: str
    week: int

    @model_validator(mode="after")
    def _exists(self) -> Self:
        if (self.lab, str(self.week)) not in LAB_PARTS:
            raise ValueError(f"no lab {self.lab} has a week {self.week}")
        return self

    @cached_property
    def report(self) -> Report:
        return run(self.lab, str(self.week), {}, self.folder)

    def givens(self) -> Values:
        return LAB_PARTS[self.lab, str(self.week)].settle({})

    def solve(self) -> Solution:
        # Nobody estimates to more than four figures.
        values = {name: float(f"{value:.4g}") for name, value in self.report.values.items()}
        return Solution(values, self.report.lines, practice=self.report.practice)

    def reveal_pictures(self) -> Sequence[Picture]:
        return self.report.pictures


EXPERIMENTS = {"week": Week}
