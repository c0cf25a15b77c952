"""The worksheet: a line fitted to two points by hand, and to a sensor's readings by machine."""

from collections.abc import Sequence
from math import hypot
from random import Random
from typing import Literal

import numpy as np
from pydantic import Field

from compute.experiments.experiment import Experiment, Solution, Values
from compute.experiments.figures import Real, dot, factor, figure, vector
from compute.experiments.sensor import SensorRun, sensor_fit
from compute.maths.line import Fit, Line
from compute.plots.lines import contours, fitted_line, scatter, strides
from compute.results import Picture

ARROW_LENGTH = 0.85


class ByHand(Experiment):
    """One subclass for each quantity, so that no working shows the next question's answer."""

    x: tuple[Real, Real]
    y: tuple[Real, Real]
    w: Real
    b: Real

    @classmethod
    def draw(cls, random: Random) -> Values:
        x, w, b = sorted(random.sample(range(1, 5), 2)), random.randint(1, 2), random.randint(-1, 2)
        gaps = random.sample([-3, -1, 2, 4, 5], 2)
        return {"x": x, "y": [w * x[i] + b + gaps[i] for i in range(2)], "w": w, "b": b}

    def givens(self) -> Values:
        pairs = (f"({figure(x)}, {figure(y)})" for x, y in zip(self.x, self.y, strict=True))
        return {"points": " and ".join(pairs), "w": self.w, "b": self.b}

    @property
    def fit(self) -> Fit:
        return Fit(np.array(self.x), np.array(self.y))

    @property
    def line(self) -> Line:
        return Line(self.w, self.b)


class Residuals(ByHand):
    def solve(self) -> Solution:
        r = self.fit.residuals(self.line)
        return Solution(
            {"residuals": r.tolist()},
            [
                f"{figure(y)} − ({dot([self.w], [x])} + {factor(self.b)}) = {figure(gap)}"
                for x, y, gap in zip(self.x, self.y, r, strict=True)
            ],
            {"residuals": {"That is predicted − observed: turn it round.": (-r).tolist()}},
        )

    def reveal_pictures(self) -> Sequence[Picture]:
        return [fitted_line(self.fit, self.line)]


class Loss(ByHand):
    def solve(self) -> Solution:
        r, loss = self.fit.residuals(self.line), self.fit.loss(self.line)
        slips = {
            "That is the sum: divide by the number of points.": 2 * loss,
            "This loss has no factor of a half.": loss / 2,
            "Square each residual before taking the mean.": float(r.mean()),
        }
        squares = " + ".join(f"{factor(gap)}²" for gap in r)
        working = [f"r = {vector(r)}", f"L = ({squares})/2 = {figure(loss)}"]
        return Solution({"loss": loss}, working, {"loss": slips})


class Gradient(ByHand):
    def solve(self) -> Solution:
        r, slope = self.fit.residuals(self.line), np.array(self.fit.gradient(self.line))
        slips = {
            "The signs are flipped: raising ŷ shrinks r, which brings a minus.": -slope,
            "The square brings down a factor of 2.": slope / 2,
            "That is the sum: divide by the number of points.": slope * 2,
        }
        return Solution(
            {"gradient": slope.tolist()},
            [
                f"r = {vector(r)}",
                f"∂L/∂w = −2·({dot(r, self.x)})/2 = {figure(slope[0])}",
                f"∂L/∂b = −2·({' + '.join(map(factor, r))})/2 = {figure(slope[1])}",
            ],
            {"gradient": {slip: value.tolist() for slip, value in slips.items()}},
        )


class Readings(Experiment):
    def solve(self) -> Solution:
        return Solution({"rows": len(sensor_fit().x)})

    def reveal_pictures(self) -> Sequence[Picture]:
        return [scatter(sensor_fit())]


class Arrows(Experiment):
    """The gradient and its opposite, at one point on the sensor's loss."""

    w: float = Field(ge=0, le=3.5)
    b: float = Field(ge=-1.5, le=2)
    # Which letter goes to the arrow that points to the right.
    rightward: Literal["a", "b"]

    @classmethod
    def draw(cls, random: Random) -> Values:
        return {
            "w": random.choice([0.2, 0.5, 2.8, 3.1]),
            "b": random.choice([-1, -0.5, 1.3, 1.8]),
            "rightward": random.choice("ab"),
        }

    def setup_pictures(self) -> Sequence[Picture]:
        arrows = {letter.upper(): arrow for letter, arrow in sorted(self._arrows().items())}
        return [contours(sensor_fit(), Line(self.w, self.b), arrows)]

    def solve(self) -> Solution:
        fit, at = sensor_fit(), Line(self.w, self.b)
        tips = {
            letter: fit.loss(Line(at.w + dw, at.b + db))
            for letter, (dw, db) in sorted(self._arrows().items())
        }
        uphill = max(tips, key=tips.__getitem__)
        return Solution(
            {"uphill": uphill, "gradient": list(fit.gradient(at))},
            [
                f"Loss at the dot: {figure(fit.loss(at))}",
                *(f"At the tip of {letter.upper()}: {figure(tip)}" for letter, tip in tips.items()),
            ],
        )

    def _arrows(self) -> dict[str, tuple[float, float]]:
        slope = sensor_fit().gradient(Line(self.w, self.b))
        scale = ARROW_LENGTH / hypot(*slope) * (1 if slope.w > 0 else -1)
        dw, db = scale * slope.w, scale * slope.b
        return {letter: (dw, db) if letter == self.rightward else (-dw, -db) for letter in "ab"}


class Doubling(Experiment):
    """One batch step from (0, 0), at a rate that is doubled three times."""

    lr: float = Field(gt=0, le=1)

    def solve(self) -> Solution:
        fit, start = sensor_fit(), Line(0, 0)
        losses = {rate: fit.loss(fit.step(start, rate)) for rate in self._rates()}
        return Solution(
            {"limit": fit.rate_limit()},
            [
                f"Before the step: MSE {figure(fit.loss(start))}",
                *(f"Rate {figure(rate)}: MSE {figure(loss)}" for rate, loss in losses.items()),
            ],
        )

    def reveal_pictures(self) -> Sequence[Picture]:
        return [strides(sensor_fit(), Line(0, 0), self._rates())]

    def _rates(self) -> list[float]:
        return [self.lr * 2**doublings for doublings in range(4)]


EXPERIMENTS = {
    "readings": Readings,
    "sensor": SensorRun,
    "residuals": Residuals,
    "loss": Loss,
    "gradient": Gradient,
    "arrows": Arrows,
    "doubling": Doubling,
}
