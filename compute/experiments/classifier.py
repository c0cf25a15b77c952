"""s = Wx + b: its shapes, its arithmetic, its templates and its boundaries."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

import numpy as np
from pydantic import Field

from compute.datasets.load import digits
from compute.experiments.drills.drill import Pair, Triple
from compute.experiments.experiment import DataExperiment, Experiment, Solution, Values
from compute.experiments.figures import dot, factor, figure, vector
from compute.maths.least_squares import least_squares, one_hot
from compute.plots.classifier import clumps, hyperplanes, regions, templates
from compute.results import Picture

Size = Annotated[int, Field(ge=1, le=100_000)]
CLASSES = ("cat", "dog", "ship")
# A heavy ridge penalty costs accuracy, but smooths the templates enough to be read.
PENALTY = 100_000


class Shapes(Experiment):
    name: str = Field(max_length=40)
    side: Size
    colour: bool
    classes: Size

    @classmethod
    def draw(cls, random: Random) -> Values:
        return {
            "name": "A new data set",
            "side": random.choice([8, 10, 20, 30, 50, 100]),
            "colour": random.choice([True, False]),
            "classes": random.choice([4, 5, 6, 12, 25, 40]),
        }

    def givens(self) -> Values:
        pixels = "pixels with 3 colour channels" if self.colour else "grey pixels"
        images = f"{self.side}×{self.side} {pixels}"
        return {"name": self.name, "images": images, "classes": self.classes}

    def solve(self) -> Solution:
        K, pixels = self.classes, self.side**2
        D = pixels * (3 if self.colour else 1)
        grey = "Each pixel is three numbers: red, green and blue."
        return Solution(
            {"inputs": D, "W_shape": [K, D], "s_shape": [K], "parameters": K * D + K},
            slips={
                "inputs": {grey: pixels},
                "W_shape": {grey: [K, pixels], "That folds the bias into W.": [K, D + 1]},
                "s_shape": {"That is the shape of x.": [D]},
                "parameters": {
                    "That is W alone: the bias is missing.": K * D,
                    "Each class has a bias of its own.": K * D + 1,
                    grey: K * pixels + K,
                },
            },
        )


class Scores(Experiment):
    """Three classes, and an image of two pixels."""

    W: tuple[Pair, Pair, Pair]
    x: Pair
    b: Triple

    @classmethod
    def draw(cls, random: Random) -> Values:
        while True:
            W = [random.sample(range(-2, 4), 2) for _ in CLASSES]
            x, b = random.sample(range(1, 5), 2), random.sample(range(-3, 4), 3)
            if len(set(np.array(W) @ x + b)) == len(CLASSES):
                return {"W": W, "x": x, "b": b}

    def givens(self) -> Values:
        rows = (f"{name}: {vector(row)}" for name, row in zip(CLASSES, self.W, strict=True))
        return {"rows": "\n".join(rows), "x": self.x, "b": self.b}

    def solve(self) -> Solution:
        products = np.array(self.W) @ self.x
        s = products + self.b
        winners = [name for name, score in zip(CLASSES, s, strict=True) if score == s.max()]
        return Solution(
            {"scores": s.tolist(), "winner": " and ".join(winners)},
            [
                f"{name}: {dot(row, self.x)} + {factor(bias)} = {figure(score)}"
                for name, row, bias, score in zip(CLASSES, self.W, self.b, s, strict=True)
            ],
            {"scores": {"That is Wx: the bias is missing.": products.tolist()}},
        )


class Regions(Experiment):
    W: tuple[Pair, Pair, Pair]
    b: Triple

    def solve(self) -> Solution:
        return Solution({})

    def reveal_pictures(self) -> Sequence[Picture]:
        return [regions(np.array(self.W), np.array(self.b), CLASSES)]


class Hyperplane(Experiment):
    """Where w·x + b = 0 crosses the first axis."""

    w: tuple[Annotated[int, Field(ge=1, le=3)], Annotated[int, Field(ge=-3, le=3)]]
    b: int = Field(ge=-9, le=9)

    @classmethod
    def draw(cls, random: Random) -> Values:
        w = [random.randint(2, 3), random.choice([-2, -1, 1, 2])]
        return {"w": w, "b": w[0] * random.choice([-3, -2, -1, 1, 2, 3])}

    def solve(self) -> Solution:
        return Solution({"crossing": -self.b / self.w[0]})

    def reveal_pictures(self) -> Sequence[Picture]:
        return [hyperplanes(np.array(self.w), sorted({0, self.b}))]


class TwoModes(Experiment):
    """Three clumps on a line, of which the outer two are one class."""

    left: Size
    middle: Size
    right: Size

    @classmethod
    def draw(cls, random: Random) -> Values:
        sizes = random.sample(range(10, 65, 5), 3)
        return dict(zip(("left", "middle", "right"), sizes, strict=True))

    @property
    def sizes(self) -> list[int]:
        return [self.left, self.middle, self.right]

    def setup_pictures(self) -> Sequence[Picture]:
        return [clumps(self.sizes)]

    def solve(self) -> Solution:
        total = sum(self.sizes)
        return Solution(
            {"most": total - min(self.sizes), "total": total},
            [
                f"Cut right of the deer: {total - self.left} correct",
                f"Call everything a horse: {total - self.middle} correct",
                f"Cut left of the deer: {total - self.right} correct",
            ],
            {"most": {"That would take two boundaries, and two classes get one.": total}},
        )

    def reveal_pictures(self) -> Sequence[Picture]:
        lost = self.sizes.index(min(self.sizes))
        return [clumps(self.sizes, cut=(0.5, 1.5, -0.5)[lost], lost=lost)]


class Templates(DataExperiment):
    def solve(self) -> Solution:
        data = digits(self.folder)
        return Solution({"trained": len(data.train)}, practice=data.practice)

    def reveal_pictures(self) -> Sequence[Picture]:
        data = digits(self.folder)
        W = least_squares(data.train, one_hot(data.train_labels), PENALTY)
        return [templates(data, W[:-1].T, [*"0123456789"], "The ten rows of W")]


class Mirrored(Templates):
    """The template of a digit that faces one way, the other, and either."""

    digit: int = Field(ge=0, le=9)

    def reveal_pictures(self) -> Sequence[Picture]:
        data = digits(self.folder)
        mirrored = data.images(data.train)[..., ::-1].reshape(data.train.shape)
        chosen = (data.train_labels == self.digit)[:, None]
        alternate = np.arange(len(chosen))[:, None] % 2 == 1
        none, half = np.zeros_like(chosen), chosen & alternate
        turned = {"As written": none, "Mirrored": chosen, "Half of each": half}
        rows = [
            least_squares(np.where(flip, mirrored, data.train), chosen, PENALTY)[:-1, 0]
            for flip in turned.values()
        ]
        return [templates(data, np.array(rows), [*turned], f"Three templates for {self.digit}")]


EXPERIMENTS = {
    "shapes": Shapes,
    "scores": Scores,
    "regions": Regions,
    "hyperplane": Hyperplane,
    "two-modes": TwoModes,
    "templates": Templates,
    "mirrored": Mirrored,
}
