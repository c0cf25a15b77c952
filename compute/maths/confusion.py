"""Counting a classifier's mistakes."""

import numpy as np

from compute.maths import Array


def errors(true: Array, predicted: Array) -> int:
    return int(np.count_nonzero(true != predicted))


def confusion_matrix(true: Array, predicted: Array, classes: int = 10) -> Array:
    """Entry (i, j) counts the samples of true class i that were called j."""
    return np.bincount(true * classes + predicted, minlength=classes**2).reshape(classes, classes)


def worst_pair(confusion: Array) -> tuple[int, int, int]:
    """The two classes most often taken for each other, and how often, counting both ways."""
    mixed = np.triu(confusion + confusion.T, 1)
    first, second = divmod(int(mixed.argmax()), len(mixed))
    return first, second, int(mixed[first, second])
