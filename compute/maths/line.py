"""Fitting ŷ = wx + b to points: the loss, its gradient, and four routes to its minimum."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from compute.maths import Array

DIFFERENCE_STEP = 1e-5


class Line(NamedTuple):
    w: float
    b: float = 0.0


@dataclass(frozen=True, slots=True)
class Fit:
    """Points to fit. Without a bias, no method moves b."""

    x: Array
    y: Array
    has_bias: bool = True

    @property
    def design(self) -> Array:
        """A, with one column for each parameter."""
        return np.column_stack([self.x, np.ones_like(self.x)] if self.has_bias else [self.x])

    def only(self, row: int) -> "Fit":
        return Fit(self.x[[row]], self.y[[row]], self.has_bias)

    def residuals(self, line: Line) -> Array:
        """Observed minus predicted, so a positive one means that the line is too low."""
        return self.y - (line.w * self.x + line.b)

    def loss(self, line: Line) -> float:
        return float(np.mean(self.residuals(line) ** 2))

    def gradient(self, line: Line) -> Line:
        return Line(*(-2 * self.design.T @ self.residuals(line) / len(self.x)).tolist())

    def centred_difference(self, line: Line) -> Line:
        """The gradient, measured by nudging one parameter each way while the other stays put."""
        (w, b), h = line, DIFFERENCE_STEP
        along_w = self.loss(Line(w + h, b)) - self.loss(Line(w - h, b))
        along_b = self.loss(Line(w, b + h)) - self.loss(Line(w, b - h))
        return Line(along_w / (2 * h), along_b / (2 * h) if self.has_bias else 0.0)

    def step(self, line: Line, rate: float) -> Line:
        """Both derivatives are taken at the old parameters."""
        slope = self.gradient(line)
        return Line(line.w - rate * slope.w, line.b - rate * slope.b)

    def coordinate_descent(self, line: Line, steps: int) -> Iterator[Line]:
        """Each step solves for w with b fixed, then for b with the new w fixed."""
        w, b = line
        for _ in range(steps):
            w = float(self.x @ (self.y - b) / (self.x @ self.x))
            if self.has_bias:
                b = float(np.mean(self.y - w * self.x))
            yield Line(w, b)

    def batch_descent(self, line: Line, rate: float, steps: int) -> Iterator[Line]:
        for _ in range(steps):
            line = self.step(line, rate)
            yield line

    def stochastic_descent(self, line: Line, rate: float, draws: Iterable[int]) -> Iterator[Line]:
        for row in draws:
            line = self.only(row).step(line, rate)
            yield line

    def solve(self) -> Line:
        """The normal equations, AᵀAθ = Aᵀy."""
        A = self.design
        return Line(*np.linalg.solve(A.T @ A, A.T @ self.y).tolist())

    def rate_limit(self) -> float:
        """Batch descent diverges above 2 over the largest eigenvalue of the Hessian, 2AᵀA/n."""
        A = self.design
        return float(len(A) / np.linalg.eigvalsh(A.T @ A)[-1])
