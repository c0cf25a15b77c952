"""One run of `/lab fit`: a method, applied to the sensor's training rows and reported."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from compute.datasets.sensor import sensor
from compute.experiments.experiment import Solution
from compute.experiments.figures import figure
from compute.experiments.fit_flags import FitFlags
from compute.maths.line import DIFFERENCE_STEP, Fit, Line
from compute.plots.lines import descent, fitted_line
from compute.results import Picture

# Far above any loss that the flags can start from, and far below overflow.
RUNAWAY_LOSS = 1e12
LISTED_STEPS = 5
# A weight this near the best one looks right by eye.
NEAR = 0.2


def sensor_fit(*, has_bias: bool = True) -> Fit:
    return Fit(sensor().x, sensor().y, has_bias)


class SensorRun(FitFlags):
    @cached_property
    def fit(self) -> Fit:
        return sensor_fit(has_bias=self.model == "affine")

    @cached_property
    def path(self) -> list[Line]:
        """The line at the start and after each update, cut short if the loss runs away."""
        path = [Line(self.w, self.b if self.fit.has_bias else 0.0)]
        for line in self._updates(path[0]):
            path.append(line)
            if self.fit.loss(line) > RUNAWAY_LOSS:
                break
        return path

    @cached_property
    def losses(self) -> list[float]:
        return [self.fit.loss(line) for line in self.path]

    def solve(self) -> Solution:
        end = self.path[-1]
        values = {"final_w": end.w, "final_b": end.b, "mse": self.losses[-1]}
        return Solution({**values, "observation": self._observation()}, [*self._report()])

    def reveal_pictures(self) -> Sequence[Picture]:
        if self.method == "lstsq" or len(self.path) == 1:
            return [fitted_line(self.fit, self.path[-1])]
        return [descent(self.fit, self.path)]

    def _updates(self, start: Line) -> Iterator[Line]:
        match self.method:
            case "coordinate":
                yield from self.fit.coordinate_descent(start, self.steps)
            case "sgd":
                yield from self.fit.stochastic_descent(start, self.lr, sensor().draws[: self.steps])
            case "batch":
                yield from self.fit.batch_descent(start, self.lr, self.steps)
            case "lstsq":
                yield self.fit.solve()

    def _report(self) -> Iterator[str]:
        yield f"ŷ = wx{' + b' if self.fit.has_bias else ''} on {len(self.fit.x)} training rows"
        if self.b and not self.fit.has_bias:
            yield f"Model one has no bias, so b = {figure(self.b)} was not used."
            yield "Add --model affine to use it."
        yield self._state(0) if self.method in ("manual", "partials") else f"From {self._state(0)}"
        match self.method:
            case "manual":
                yield self._observation()
            case "partials":
                yield from self._partials()
            case "lstsq":
                yield "Solved AᵀAθ = Aᵀy, where A is {}×{}.".format(*self.fit.design.shape)
                yield f"To {self._state(-1)}"
            case _:
                yield from self._steps()

    def _state(self, step: int) -> str:
        w, b = self.path[step]
        bias = f", b = {figure(b)}" if self.fit.has_bias else ""
        return f"w = {figure(w)}{bias}: MSE {figure(self.losses[step])}"

    def _observation(self) -> str:
        line = self.path[-1]
        short = self.fit.solve().w - line.w
        tilt = "Tilted about right"
        if abs(short) > NEAR:
            tilt = "Should climb faster" if short > 0 else "Climbs too fast"
        above = np.count_nonzero(self.fit.residuals(line) > 0)
        return f"{tilt}; {above} of {len(self.fit.x)} points lie above it."

    def _partials(self) -> Iterator[str]:
        line = self.path[0]
        slopes = zip("wb", self.fit.gradient(line), self.fit.centred_difference(line), strict=True)
        for name, exact, measured in [*slopes][: self.fit.design.shape[1]]:
            yield f"∂L/∂{name} = {figure(exact)} by the formula"
            yield f"∂L/∂{name} ≈ {figure(measured)} by nudging {name} ±{DIFFERENCE_STEP:.5f}"

    def _steps(self) -> Iterator[str]:
        taken = len(self.path) - 1
        for step in range(1, taken + 1) if taken <= LISTED_STEPS else (1, taken):
            yield f"Step {step}: {self._state(step)}"
            if self.method == "sgd":
                row = sensor().draws[step - 1]
                before, after = map(self.fit.only(row).loss, self.path[step - 1 : step + 1])
                yield f"  sampled loss, row {row}: {figure(before)} → {figure(after)}"
        if self.method == "sgd" and taken > 1:
            rises = sum(after > before for before, after in pairwise(self.losses))
            yield f"The full MSE rose on {rises} of {taken} steps."
        if taken < self.steps:
            yield f"I stopped at step {taken} of {self.steps}."
        if taken and (reason := self._overshoot()):
            yield reason

    def _overshoot(self) -> str | None:
        rate = f"The rate {figure(self.lr)}"
        if self.method == "batch" and self.lr > (limit := self.fit.rate_limit()):
            return (
                f"{rate} diverges: each step jumps the valley and lands higher on the far side. "
                f"Here that starts above {figure(limit)}. Try --lr {limit / 2:.1g}."
            )
        if self.method == "sgd" and self.losses[-1] > self.losses[0]:
            limit = min(self.fit.only(row).rate_limit() for row in range(len(self.fit.x)))
            if self.lr > limit:
                return (
                    f"{rate} is too large: above {figure(limit)}, a step can overshoot its own "
                    f"row, and repeated overshoots diverge. Try --lr {limit / 10:.1g}."
                )
        return None
