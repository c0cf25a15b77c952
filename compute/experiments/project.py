"""Three stages on one engine: a regression, a factorisation and a forward pass."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from compute.experiments.experiment import Experiment, Solution, Values
from compute.experiments.figures import Real, dot, figure, vector
from compute.maths import Array
from compute.maths.line import Fit
from compute.plots.lines import fitted_line
from compute.plots.stages import low_rank, network
from compute.results import Picture

Column = Annotated[tuple[Real, ...], Field(min_length=2, max_length=12)]
Pair = tuple[Real, Real]
SIDE = 64


class Slope(Experiment):
    x: Column
    y: Column

    @model_validator(mode="after")
    def _has_one_best_line(self) -> Self:
        if len(self.x) != len(self.y):
            raise ValueError("x and y must be equally long")
        if np.ptp(self.x) < 0.01:
            raise ValueError("the points must be spread along x")
        return self

    @classmethod
    def draw(cls, random: Random) -> Values:
        w, b = random.choice([-3, -2, -1, 1, 3, 4]), random.randint(0, 9)
        return {"x": [*range(5)], "y": [w * x + b + random.randint(-1, 1) for x in range(5)]}

    @property
    def fit(self) -> Fit:
        return Fit(np.array(self.x), np.array(self.y))

    def solve(self) -> Solution:
        fit = self.fit
        A, line = fit.design, fit.solve()
        rms = fit.loss(line) ** 0.5
        no_intercept = Fit(fit.x, fit.y, has_bias=False).solve().w
        slips = {"That line is forced through the origin: A needs its column of 1s.": no_intercept}
        return Solution(
            {"slope": line.w, "intercept": line.b, "rms": rms},
            [
                f"AᵀA = [{', '.join(map(vector, A.T @ A))}]",
                f"Aᵀy = {vector(A.T @ fit.y)}",
                f"[slope, intercept] = {vector(line)}",
                f"RMS error = {figure(rms)}",
            ],
            {"slope": slips},
        )

    def reveal_pictures(self) -> Sequence[Picture]:
        return [fitted_line(self.fit, self.fit.solve())]


class Energy(Experiment):
    """A stand-in image: the product of two random matrices with entries in [0, 1)."""

    rank: int = Field(ge=1, le=8)
    seed: int = Field(ge=0, lt=2**32)
    k: int = Field(ge=1, le=8)
    # How much of the mean brightness is taken off every pixel first.
    centring: float = Field(0, ge=0, le=1)

    @classmethod
    def draw(cls, random: Random) -> Values:
        return {"rank": random.randint(5, 8), "seed": random.randrange(2, 1000)}

    def givens(self) -> Values:
        note = f" Then {self.centring:.0%} of its mean brightness is taken off every pixel."
        return {**super().givens(), "side": SIDE, "preparation": note if self.centring else ""}

    @cached_property
    def image(self) -> Array:
        random = np.random.default_rng(self.seed)
        image: Array = random.random((SIDE, self.rank)) @ random.random((self.rank, SIDE))
        return image - self.centring * float(image.mean())

    def solve(self) -> Solution:
        sigma = np.linalg.svd(self.image, compute_uv=False)
        kept, total = np.sum(sigma[: self.k] ** 2), np.sum(sigma**2)
        return Solution(
            {"energy": round(float(kept / total), 4), "first": float(sigma[0] ** 2 / total)},
            [
                f"σ = {vector(sigma[sigma > 1e-9].round(2))}, then zeros",
                f"Top {self.k}: Σσ² = {kept:.1f}, out of {total:.1f}",
            ],
        )

    def reveal_pictures(self) -> Sequence[Picture]:
        U, sigma, Vt = np.linalg.svd(self.image)
        rebuilt = U[:, : self.k] * sigma[: self.k] @ Vt[: self.k]
        return [low_rank(self.image, rebuilt, sigma**2 / np.sum(sigma**2), self.k)]


class ForwardPass(Experiment):
    """A 2-2-1 network of sigmoids with no biases."""

    x: Pair
    W1: tuple[Pair, Pair]
    W2: tuple[Pair]

    @classmethod
    def draw(cls, random: Random) -> Values:
        return {
            "x": random.choice([[1, 0], [0, 1], [1, 1]]),
            "W1": [random.sample(range(-1, 3), 2) for _ in range(2)],
            "W2": [random.choices([-2, -1, 1, 2], k=2)],
        }

    def solve(self) -> Solution:
        x, hidden, (y_hat,) = self._layers()
        W1, (w2,) = np.array(self.W1), np.array(self.W2)
        z = float(w2 @ hidden)
        slips = {
            "That is z: the output goes through σ too.": z,
            "You left σ out of the hidden layer.": float(sigmoid(w2 @ W1 @ x)),
            "σ(0) is 0.5, so a hidden unit with no input still counts.": float(
                sigmoid(w2 @ np.where(W1 @ x, hidden, 0))
            ),
        }
        return Solution(
            {"hidden": hidden.tolist(), "z": z, "y_hat": float(y_hat)},
            [
                f"W₁x = {vector(W1 @ x)}",
                f"h = σ(W₁x) = {vector(hidden)}",
                f"z = {dot(w2, hidden)} = {figure(z)}",
                f"ŷ = σ(z) = {y_hat:.4f}",
            ],
            {"y_hat": slips},
        )

    def reveal_pictures(self) -> Sequence[Picture]:
        return [network(self._layers(), [np.array(self.W1), np.array(self.W2)])]

    def _layers(self) -> list[Array]:
        layers = [np.array(self.x)]
        for W in self.W1, self.W2:
            layers.append(sigmoid(np.array(W) @ layers[-1]))
        return layers


def sigmoid(z: Array) -> Array:
    """1/(1 + e⁻ᶻ), in a form that cannot overflow."""
    squashed: Array = (1 + np.tanh(z / 2)) / 2
    return squashed


EXPERIMENTS = {"slope": Slope, "energy": Energy, "forward-pass": ForwardPass}
