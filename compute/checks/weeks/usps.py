"""The digits lab's results."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from compute.checks.kinds import Fixed, Labels
from compute.checks.result import SAME, Result, Scale, pixels, scaled
from compute.checks.weeks.principal import (
    INDICES,
    TRUE_LABELS,
    codes,
    nearest_labels,
    neighbours,
    pca_results,
    wrong_split,
)
from compute.checks.weeks.scores import lone_scores, neighbours_at_any_k
from compute.datasets.dataset import Dataset
from compute.datasets.load import digits
from compute.labs.catalog import DIGIT_KS
from compute.maths import Array
from compute.maths.confusion import confusion_matrix
from compute.maths.least_squares import least_squares, normal_equations, one_hot, predict, scores

GREYS = pixels(-1, 1, (0, 1), (0, 255))
NO_BIAS = "there is no bias column. Add a column of ones to X before solving."
FITTED_ON_TEST = wrong_split("the weights were fitted on the test digits. Fit on the 7291 others")
# XᵀX has a condition number of 1e5, which float32 passes on to the weights.
SOLVED = 5e-3


def baseline(folder: Path) -> list[Result]:
    data = digits(folder)
    return [
        Result(
            "Predicted labels",
            Labels(data.test_labels.shape),
            {"pixel 1-NN": lambda _: nearest_labels(data)},
            {TRUE_LABELS: lambda _: data.test_labels, INDICES: lambda _: neighbours(data)},
            signs=_wrong_length(data),
        ),
        *lone_scores(data, {"pixel 1-NN": partial(nearest_labels, data)}),
    ]


def components(folder: Path) -> list[Result]:
    return pca_results(digits(folder), GREYS, "Components")


def regression(folder: Path) -> list[Result]:
    data = digits(folder)
    W, classes = _weights(data), len(np.unique(data.train_labels))
    on_test = cache(lambda: least_squares(data.test, one_hot(data.test_labels)))

    def weights(scale: Scale) -> Array:
        """The same classifier, for pixels in another unit."""
        slopes = W[:-1] / scale.gain
        return np.vstack([slopes, W[-1] - scale.offset * slopes.sum(axis=0)])

    labels = {"least squares on pixels": partial(_predicted, data)}
    labels |= {f"least squares, k = {k}": partial(_predicted, data, k) for k in DIGIT_KS}
    labels |= {f"1-NN, k = {k}": partial(nearest_labels, data, k) for k in DIGIT_KS}
    return [
        Result(
            "Weights",
            Fixed(W.shape, slack=SOLVED),
            {"bias last": weights, "bias first": lambda scale: np.roll(weights(scale), 1, axis=0)},
            {FITTED_ON_TEST: lambda _: on_test()},
            GREYS,
            {
                "256 rows of weights means no bias column, or its row left out. Add a column of "
                "ones to X, and send all 257.": lambda values: (
                    sorted(values.shape) == [classes, len(W) - 1]
                )
            },
            near_miss="A ridge penalty would do that; this week has none.",
        ),
        Result(
            "Predicted labels",
            Labels(data.test_labels.shape),
            {key: scaled(work) for key, work in labels.items()},
            {
                TRUE_LABELS: lambda _: data.test_labels,
                NO_BIAS: lambda _: _without_bias(data),
                f"on pixels from 0 to 1, {NO_BIAS}": lambda _: _without_bias(data, None, GREYS[1]),
                **{f"at k = {k}, {NO_BIAS}": scaled(_without_bias, data, k) for k in DIGIT_KS},
                FITTED_ON_TEST: lambda _: predict(data.test, on_test()),
            },
            signs=_wrong_length(data),
            retuned=partial(_at_any_k, data),
        ),
        Result(
            "Test scores",
            Fixed((len(data.test), classes), slack=SOLVED),
            {"": lambda _: scores(data.test, W)},
            {FITTED_ON_TEST: lambda _: scores(data.test, on_test())},
        ),
        *lone_scores(data, labels),
    ]


def confusion(folder: Path) -> list[Result]:
    data = digits(folder)

    def counted(predicted: Callable[[], Array]) -> Callable[[Scale], Array]:
        return scaled(lambda: confusion_matrix(data.test_labels, predicted()))

    right = {
        "least squares": counted(partial(_predicted, data)),
        "pixel 1-NN": counted(partial(nearest_labels, data)),
    }
    return [
        Result(
            "Confusion matrix",
            Fixed((10, 10), transposable=False, slack=0),
            right,
            {
                **{
                    f"this is the {key} matrix transposed. Rows are the true digit, columns the "
                    "predicted one.": scaled(lambda answer: answer(SAME).T, answer)
                    for key, answer in right.items()
                },
                "the true labels were counted against themselves.": counted(
                    lambda: data.test_labels
                ),
                NO_BIAS: counted(partial(_without_bias, data)),
                f"on pixels from 0 to 1, {NO_BIAS}": counted(
                    partial(_without_bias, data, None, GREYS[1])
                ),
            },
            signs={
                wrong_split("it counts the 7291 training digits, not the 2007 test digits"): (
                    lambda values: values.shape == (10, 10) and values.sum() == len(data.train)
                ),
                "no cell is above 1. Send counts, not shares; and C[true, predicted] += 1 counts "
                "a repeated pair only once, where np.add.at counts them all.": lambda values: (
                    values.shape == (10, 10)
                    and values.max() <= 1
                    and values.trace() > 0.5
                    and values.min() == 0
                ),
            },
        ),
        *lone_scores(
            data,
            {
                "least squares": partial(_predicted, data),
                "pixel 1-NN": partial(nearest_labels, data),
            },
        ),
    ]


def _at_any_k(data: Dataset, sent: Array) -> Iterator[Result]:
    # Codes are centred and uncorrelated, so each adds its own term to the scores.
    test = codes(data)[1]
    W = _weights(data, test.shape[1])
    labels = (W[-1] + np.cumsum(test.T[:, :, None] * W[:-1, None], axis=0)).argmax(axis=2)
    best = int(np.sum(labels == sent.ravel(), axis=1).argmax())
    right = {f"as least squares gives at k = {best + 1}": scaled(lambda: labels[best])}
    yield Result("Predicted labels", Labels(data.test_labels.shape), right)
    yield from neighbours_at_any_k(data, (SAME,), sent)


def _wrong_length(data: Dataset) -> dict[str, Callable[[Array], bool]]:
    lengths = {(len(data.train),), (len(data.train) + len(data.test),)}
    slip = wrong_split("this covers the training digits. Predict only the 2007 in zip.test")
    return {slip: lambda values: values.shape in lengths}


def _features(data: Dataset, k: int | None) -> tuple[Array, Array]:
    train, test = codes(data) if k else (data.train, data.test)
    return train[:, :k], test[:, :k]


@lru_cache(maxsize=8)
def _weights(data: Dataset, k: int | None = None) -> Array:
    return least_squares(_features(data, k)[0], one_hot(data.train_labels))


def _predicted(data: Dataset, k: int | None = None) -> Array:
    return predict(_features(data, k)[1], _weights(data, k))


@lru_cache(maxsize=8)
def _without_bias(data: Dataset, k: int | None = None, scale: Scale = SAME) -> Array:
    train, test = map(scale, _features(data, k))
    AtA, AtY = normal_equations(train, one_hot(data.train_labels))
    return np.asarray((test @ np.linalg.solve(AtA[:-1, :-1], AtY[:-1])).argmax(axis=1))
