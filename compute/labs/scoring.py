"""Measurements and phrases that several experiments share."""

from dataclasses import dataclass

import numpy as np

from compute.datasets.dataset import Dataset
from compute.labs.report import counted, number, tiny
from compute.maths import Array
from compute.maths.confusion import errors
from compute.maths.least_squares import least_squares, one_hot, scores
from compute.maths.neighbours import nearest, squared_distances
from compute.maths.pca import PCA, pca
from compute.maths.shadows import nearest_by_shadows
from compute.plots.charts import Curve


@dataclass(frozen=True, eq=False)
class Score:
    """How a classifier did on the test set."""

    data: Dataset
    predicted: Array

    @property
    def errors(self) -> int:
        return errors(self.data.test_labels, self.predicted)

    @property
    def accuracy(self) -> float:
        return 1 - self.errors / len(self.predicted)

    @property
    def wrong(self) -> Array:
        """The indices of the test rows that it got wrong."""
        return np.flatnonzero(self.predicted != self.data.test_labels)

    @property
    def values(self) -> dict[str, float]:
        return {"errors": self.errors, "accuracy": self.accuracy}

    def __str__(self) -> str:
        return f"{counted(self.errors, 'error')}, {self.accuracy:.1%} right"


def neighbour_score(data: Dataset, train: Array, test: Array) -> Score:
    """1-NN on these features of the training and test rows."""
    return Score(data, data.train_labels[nearest(train, test)])


def scores_by_k(data: Dataset, train: Array, test: Array, ks: list[int]) -> dict[int, Score]:
    """1-NN on the first k columns of these codes, for each k."""
    return {k: neighbour_score(data, train[:, :k], test[:, :k]) for k in ks}


def error_curve(label: str, scores: dict[int, Score]) -> Curve:
    return Curve(label, list(scores), [score.errors for score in scores.values()])


def pixel_neighbours(data: Dataset) -> Array:
    """On whole images, float32 finds the same neighbours in half the time."""
    n, d = data.train.shape
    # Shadows repay the cost of casting them only when there are many rows.
    search = nearest_by_shadows if n > d else nearest
    return search(data.train.astype(np.float32), data.test.astype(np.float32))


def pixel_score(data: Dataset) -> Score:
    return Score(data, data.train_labels[pixel_neighbours(data)])


def training_space(data: Dataset, k: int | None = None) -> PCA:
    return pca(data.train, k, grey_levels=data.grey_levels)


def linear_scores(data: Dataset) -> Array:
    """Each test row's scores by least squares on pixels.

    In float32 they are right to about 10⁻⁴, which moves no label and no printed digit.
    """
    W = least_squares(data.train, one_hot(data.train_labels), precision=np.float32)
    return scores(data.test, W)


def verify_distances(data: Dataset) -> str:
    test, train = data.test[:10], data.train[:10]
    direct = np.linalg.norm(test[:, None] - train, axis=2)
    gap = difference(np.sqrt(squared_distances(test, train)), direct)
    return f"On {direct.size} pairs, distance by dot products matches np.linalg.norm to {gap}."


def difference(ours: Array | float, theirs: Array | float) -> str:
    """The largest difference between any two entries, to complete "They match to …"."""
    largest = float(np.max(np.abs(ours - theirs)))
    return tiny(largest) if largest else "the last bit"


def matrix_text(matrix: Array) -> str:
    return "[" + "; ".join(" ".join(map(number, row)) for row in matrix) + "]"
