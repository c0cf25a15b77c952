"""Linear algebra."""

from random import Random
from typing import Annotated

from pydantic import Field

from compute.experiments.experiment import Experiment, Solution, Values

Small = Annotated[int, Field(ge=-99, le=99)]
Pair = tuple[Small, Small]


class Determinant(Experiment):
    A: tuple[Pair, Pair]

    @classmethod
    def draw(cls, random: Random) -> Values:
        return {"A": [random.sample(range(2, 10), 2) for _ in range(2)]}

    def solve(self) -> Solution:
        (a, b), (c, d) = self.A
        return Solution(
            values={"det": a * d - b * c},
            working=[f"det A = {a}·{d} − {b}·{c}"],
            slips={"det": {"You added the two products.": a * d + b * c}},
        )


EXPERIMENTS = {"determinant": Determinant}
