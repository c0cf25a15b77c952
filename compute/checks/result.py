"""One result that a week accepts: its right answers, and the slips known to spoil it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from compute.checks.agreement import Pair
from compute.checks.kinds import Kind
from compute.maths import Array


@dataclass(frozen=True)
class Scale:
    """Another unit for the same data: gain · x + offset."""

    gain: float = 1
    offset: float = 0
    allowance: str = ""

    def __call__(self, values: Array) -> Array:
        return self.gain * values + self.offset if self.allowance else values


SAME = Scale()
PERCENT = Scale(100, 0, "a factor of 100")

# Answers are worked out only when they are reached, since most checks stop at the first.
Answers = Mapping[str, Callable[[Scale], Any]]


def pixels(low: int, high: int, *others: tuple[int, int]) -> tuple[Scale, ...]:
    """The data's own range of pixel values, then the others that people convert it to."""
    scales = [SAME]
    for bottom, top in others:
        gain = (top - bottom) / (high - low)
        allowance = f"pixel scale ({bottom} to {top})".replace("-", "−")
        scales.append(Scale(gain, bottom - gain * low, allowance))
    return tuple(scales)


@dataclass(frozen=True)
class Result:
    title: str
    kind: Kind
    right: Answers
    """Keyed by what tells the answers apart, such as "k = 20"."""
    slips: Answers = field(default_factory=dict)
    """Keyed by the explanation."""
    scales: tuple[Scale, ...] = (SAME,)
    signs: Mapping[str, Callable[[Array], bool]] = field(default_factory=dict)
    """Slips that show in the array alone, such as in its shape."""
    near_miss: str = ""
    """What to suspect when the result is close but not the same."""
    caveat: str = ""
    """What to add when it agrees."""
    names: str = ""
    """A pattern for what people call it, where its shape could be another result's too."""
    retuned: Callable[[Array], Iterable["Result"]] = lambda _: ()
    """The same result at other values, such as another k, that this array may have come from."""

    def is_called(self, name: str) -> bool:
        return bool(name and re.fullmatch(self.names, name, re.IGNORECASE))

    def pairs(self, values: Array, answers: Answers) -> Iterator[tuple[str, Pair]]:
        """The values beside each answer, in every layout and scale."""
        layouts = self.kind.layouts(values)
        for key, answer in answers.items() if layouts else ():
            for scale in self.scales:
                mine = answer(scale)
                for yours, how in layouts:
                    pair = self.kind.align(yours, mine)
                    allowances = filter(None, (*pair.allowances, *how, scale.allowance))
                    yield key, replace(pair, allowances=tuple(allowances))


def scaled(work: Callable[..., Array], *arguments: Any) -> Callable[[Scale], Array]:
    """An answer that is worked out once, then converted to each scale."""
    done: list[Array] = []

    def answer(scale: Scale) -> Array:
        if not done:
            done.append(work(*arguments))
        return scale(done[0])

    return answer
