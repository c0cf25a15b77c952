"""What the drills share: one value called `answer`, and numbers that make a fair question."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import Annotated, Self

from pydantic import Field, ValidationError, model_validator

from compute.experiments.experiment import Experiment, Solution, Value, Values

Small = Annotated[int, Field(ge=-99, le=99)]
Positive = Annotated[int, Field(ge=1, le=999)]
Percent = Annotated[int, Field(ge=1, le=99)]
Smalls = Annotated[list[Small], Field(min_length=2, max_length=12)]
Positives = Annotated[list[Positive], Field(min_length=2, max_length=12)]
Pair = tuple[Small, Small]
Triple = tuple[Small, Small, Small]

# Values this far apart still differ when both are rounded to two decimals.
APART = 0.021


class Drill(Experiment):
    """`solve` raises ValueError for numbers that have no answer, such as a singular matrix."""

    @classmethod
    def sample(cls, random: Random) -> Values:
        """Numbers of the right size. `draw` throws the unfair ones back."""
        raise NotImplementedError

    @classmethod
    def draw(cls, random: Random) -> Values:
        while True:
            parameters = cls.sample(random)
            try:
                if cls.model_validate(parameters).is_fair():
                    return parameters
            except ValidationError:
                continue

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        self.solve()
        return self

    def is_fair(self) -> bool:
        """The answer cannot be copied or guessed, and each slip can be told from the rest."""
        solution = self.solve()
        answer = solution.values["answer"]
        givens = self.givens().values()
        if isinstance(answer, int | float):
            in_sight = [0, 1, 2, *_numbers(list(givens))]
            if 0 < answer < 1:
                in_sight += [percentage / 100 for percentage in in_sight]
            if any(abs(abs(answer) - abs(number)) < APART for number in in_sight):
                return False
        results = [[*_numbers(each)] for each in (answer, *solution.slips["answer"].values())]
        return answer not in givens and all(
            any(abs(x - y) >= APART for x, y in zip(*pair, strict=True))
            for pair in combinations(results, 2)
        )


def worked(answer: Value, steps: list[str], slips: Values) -> Solution:
    return Solution({"answer": answer}, [_typeset(step) for step in steps], {"answer": slips})


def dot(u: Sequence[int], v: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(u, v, strict=True))


def added(terms: Iterable[float | str]) -> str:
    return " + ".join(term if isinstance(term, str) else f"{term:g}" for term in terms)


def _typeset(step: str) -> str:
    """Real minus signs, and brackets round a negative number that follows an operator."""
    step = re.sub(r"([·/]|[+−] )(-[\d.]+)", r"\1(\2)", step)
    return re.sub(r"-(?=\d)", "−", step)


def _numbers(value: Value) -> Iterator[float]:
    if isinstance(value, str):
        yield from map(float, re.findall(r"\d+(?:\.\d+)?", value))
    elif isinstance(value, int | float):
        yield value
    else:
        for entry in value:
            yield from _numbers(entry)
