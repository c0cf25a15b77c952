"""A classifier's results beyond its usual labels: a lone score, and labels at any k."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from compute.checks.kinds import Fixed, Labels
from compute.checks.result import PERCENT, SAME, Answers, Result, Scale, scaled
from compute.checks.weeks.principal import codes, nearest_labels, wrong_split
from compute.datasets.dataset import Dataset
from compute.maths import Array

Classifiers = Mapping[str, Callable[[], Array]]

PERFECT = wrong_split("only images that were trained on score this well")
ONE_NUMBER = Fixed((1,))


def lone_scores(
    data: Dataset, right: Classifiers, slips: Classifiers | None = None
) -> list[Result]:
    """A bare 10 is a count of errors: only an accuracy may be a percentage without its sign."""
    wrong = {PERFECT: lambda: data.test_labels, **(slips or {})}

    def measured(measure: Callable[[Array], object], classifiers: Classifiers) -> Answers:
        def score(labels: Callable[[], Array]) -> Array:
            return np.array([measure(labels() == data.test_labels)], dtype=float)

        return {key: scaled(score, labels) for key, labels in classifiers.items()}

    kinds: list[tuple[str, Callable[[Array], object], tuple[Scale, ...], str]] = [
        ("Accuracy", np.mean, (SAME, PERCENT), "acc(uracy)?|right|correct"),
        ("Errors", lambda hits: np.sum(hits == 0), (SAME,), "errors?|mistakes?|wrong"),
        ("Error rate", lambda hits: np.mean(hits == 0), (SAME,), "errors?|error.rate|wrong"),
        ("Number right", np.sum, (SAME,), "right|correct"),
    ]
    return [
        Result(title, ONE_NUMBER, measured(by, right), measured(by, wrong), scales, names=names)
        for title, by, scales, names in kinds
    ]


def neighbours_at_any_k(data: Dataset, scales: tuple[Scale, ...], sent: Array) -> Iterator[Result]:
    for scale in scales:
        if k := _k_behind(data, sent.ravel() - scale.offset):
            right = {f"as 1-NN gives at k = {k}": scaled(partial(nearest_labels, data, k))}
            yield Result("Predicted labels", Labels(data.test_labels.shape), right, scales=scales)


def _k_behind(data: Dataset, labels: Array) -> int | None:
    """Trying every k would take seconds. The rows on which one fails rule out most others."""
    train, test = codes(data)
    left = np.arange(1, train.shape[1] + 1)
    while left.size:
        k = int(left[left.size // 2])
        failures = np.flatnonzero(nearest_labels(data, k) != labels)
        if not failures.size:
            return k
        left = left[left != k]
        for row in failures[:6]:
            closest = np.square(train - test[row]).cumsum(axis=1).argmin(axis=0)
            left = left[data.train_labels[closest[left - 1]] == labels[row]]
    return None
