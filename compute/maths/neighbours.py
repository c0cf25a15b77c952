"""Nearest neighbours: give a test row the label of the training row that it is closest to."""

import numpy as np

from compute.maths import Array
from compute.maths.least_squares import with_bias

# Test rows handled at once: enough for a fast product, few enough to stay in the cache.
BATCH = 256


def squared_distances(A: Array, B: Array) -> Array:
    """‖a − b‖² = a·a − 2a·b + b·b, for every row a of A and b of B."""
    distances: Array = np.vecdot(A, A)[:, None] - 2 * (A @ B.T) + np.vecdot(B, B)
    return distances


def nearest(train: Array, test: Array) -> Array:
    """The index of the closest training row to each test row, in the precision of the input.

    A test row's own length is the same for all candidates, so the closest b to a is the one
    with the largest a·b − b·b/2. That is a single product, (a, 1)·(b, −b·b/2).
    """
    A, B = with_bias(test), np.column_stack([train, -np.vecdot(train, train) / 2])
    return np.concatenate([(rows @ B.T).argmax(axis=1) for rows in batches(A)])


def batches(X: Array, size: int = BATCH) -> list[Array]:
    return np.split(X, range(size, len(X), size))


def nearest_city_block(train: Array, test: Array) -> Array:
    """The same under Σ|a − b|, for grey levels from 0 to 255.

    |a − b| = a + b − 2·min(a, b), and a minimum of bytes is still a byte.
    """
    train, test = train.astype(np.uint8), test.astype(np.uint8)
    totals = train.sum(axis=1, dtype=np.int32)
    shared = np.array([np.minimum(train, row).sum(axis=1, dtype=np.int32) for row in test])
    closest: Array = (totals - 2 * shared).argmin(axis=1)
    return closest
