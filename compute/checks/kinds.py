"""The kinds of result: which shapes each may come in, and how to line one up with mine."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from compute.checks.agreement import ORDER, SINGLE, TRANSPOSITION, Pair
from compute.maths import Array
from compute.maths.neighbours import nearest

Layout = tuple[Array, tuple[str, ...]]
# A coordinate in float32 is off by up to 3e-5 of a pixel, and a sharp edge passes that on.
RESAMPLED = 1e-3


class Kind(Protocol):
    def layouts(self, values: Array) -> list[Layout]:
        """Each way to read the values as this kind, with what that allows for."""

    def align(self, yours: Array, mine: Any) -> Pair: ...


@dataclass(frozen=True)
class Fixed:
    """An array of one shape. Where mine holds NaN, anything goes."""

    shape: tuple[int, ...]
    transposable: bool = True
    slack: float = SINGLE
    image: tuple[int, int] | None = None

    def layouts(self, values: Array) -> list[Layout]:
        shapes = {self.shape, (math.prod(self.shape),)}
        if self.image:
            shapes.add((*self.shape[:-1], *self.image))
        views: list[Layout] = [(values, ())]
        if self.transposable and values.ndim > 1:
            views.append((values.T, (TRANSPOSITION,)))
        return [(view.reshape(self.shape), how) for view, how in views if view.shape in shapes]

    def align(self, yours: Array, mine: Array) -> Pair:
        return Pair(yours, np.where(np.isnan(mine), yours, mine), (), self.slack, self.image)


def warped(shape: tuple[int, ...]) -> Fixed:
    """A warped image. Transposing one changes the warp, so that is no allowance."""
    return Fixed(shape, transposable=False, slack=RESAMPLED, image=(shape[0], shape[1]))


class Labels(Fixed):
    """Class labels, which are right or wrong."""

    def align(self, yours: Array, mine: Array) -> Pair:
        return Pair(yours, mine, slack=0)


@dataclass(frozen=True)
class Leading:
    """The first entries of a list, and enough of them to mean something."""

    longest: int
    any_order: bool
    shortest: int = 5

    def layouts(self, values: Array) -> list[Layout]:
        if values.ndim > 1 or not self.shortest <= len(values) <= self.longest:
            return []
        if self.any_order and (np.diff(values) > 0).any():
            return [(np.sort(values)[::-1], (ORDER,))]
        return [(values, ())]

    def align(self, yours: Array, mine: Array) -> Pair:
        return Pair(yours, mine[: len(yours)])


@dataclass(frozen=True)
class Triangles:
    """Rows of three indices, in any order either way."""

    count: int

    def layouts(self, values: Array) -> list[Layout]:
        return Fixed((self.count, 3)).layouts(values) if values.ndim > 1 else []

    def align(self, yours: Array, mine: Array) -> Pair:
        rows = (np.array(sorted(np.sort(triangles).tolist())) for triangles in (yours, mine))
        return Pair(next(rows), next(rows), () if (yours == mine).all() else (ORDER,), slack=0)


@dataclass(frozen=True)
class AffineMaps:
    """3×3 matrices or their top two rows, in any order."""

    count: int

    def layouts(self, values: Array) -> list[Layout]:
        if values.ndim < 3 and self.count == 1:
            values = values[None]
        if values.shape == (self.count, 9):
            values = values.reshape(-1, 3, 3)
        if values.ndim != 3 or len(values) != self.count:
            return []
        views: list[Layout] = [(values, ()), (values.mT, (TRANSPOSITION,))]
        return [(view, how) for view, how in views if view.shape[1:] in {(3, 3), (2, 3)}]

    def align(self, yours: Array, mine: Array) -> Pair:
        mine = mine.reshape(-1, 3, 3)[:, : yours.shape[1]]
        if self.count == 1:
            return Pair(yours[0], mine[0])
        yours, mine = yours.reshape(self.count, -1), mine.reshape(self.count, -1)
        partners = nearest(mine, yours)
        if len(set(partners)) < self.count or (np.diff(partners) == 1).all():
            return Pair(yours, mine, slack=RESAMPLED / 10)
        return Pair(yours, mine[partners], (ORDER,), RESAMPLED / 10)


@dataclass(frozen=True)
class Frames:
    """Evenly spaced frames from t = 0 to t = 1, against a function of t."""

    shape: tuple[int, ...]

    def layouts(self, values: Array) -> list[Layout]:
        # The two ends alone are the portraits, which show no work.
        return [(values, ())] if values.shape[1:] == self.shape and len(values) > 2 else []

    def align(self, yours: Array, mine: Callable[[float], Array]) -> Pair:
        times, probe = np.linspace(0, 1, len(yours)), len(yours) // 3
        pair = warped(self.shape).align(yours[probe], mine(times[probe]))
        # One frame that is plainly off settles it, and spares rendering the rest.
        if np.abs(pair.yours - pair.mine).max() > 0.005 * pair.mine.max():
            return pair
        return replace(pair, yours=yours, mine=np.array([mine(t) for t in times]))
