"""Nearest neighbours with most of the candidates ruled out unmeasured.

Projecting never lengthens a gap, so the distance between two rows' shadows in a few dimensions is
a floor under their own. A row whose floor is above some known distance cannot be the nearest.
"""

import numpy as np

from compute.maths import Array
from compute.maths.least_squares import with_bias
from compute.maths.neighbours import batches


def nearest_by_shadows(train: Array, test: Array, k: int = 50) -> Array:
    """What `nearest` finds: sooner if k directions hold most of the variance, and later if not.

    Of rows that are exactly as near, it may find another.
    """
    Q = broad_directions(train[::8], k)
    A, B = test @ Q, train @ Q
    # (a, a·a, 1)·(−2b, 1, b·b) is ‖a − b‖² in a single product.
    A = with_bias(np.column_stack([A, np.vecdot(A, A)]))
    Bt = np.column_stack([with_bias(-2 * B), np.vecdot(B, B)]).T.copy()
    found = []
    for rows, shadows in zip(batches(test, 64), batches(A, 64), strict=True):
        floors = shadows @ Bt
        # The row with the nearest shadow is a good guess, and gives a distance to beat.
        known = squared_gaps(rows, train[floors.argmin(axis=1)])
        # Measure where the floor is no higher than that. The other floors already lose to it.
        for doubtful in batches(np.flatnonzero(floors <= known[:, None]), 256):
            i, j = np.divmod(doubtful, len(train))
            floors[i, j] = squared_gaps(rows.take(i, axis=0), train.take(j, axis=0))
        found.append(floors.argmin(axis=1))
    return np.concatenate(found)


def broad_directions(X: Array, k: int) -> Array:
    """Orthonormal columns near the span of the top k components, by two steps of power iteration.

    Any orthonormal columns would give true floors. These give high ones.
    """
    Xc = X - X.mean(axis=0)
    scatter = Xc.T @ Xc
    return np.linalg.qr(scatter @ (scatter @ Xc[:k].T)).Q


def squared_gaps(A: Array, B: Array) -> Array:
    """‖a − b‖² for each row of A and the same row of B."""
    gaps = A - B
    squares: Array = np.vecdot(gaps, gaps)
    return squares
