"""Least squares on one-hot labels, as a classifier."""

import numpy as np
from numpy.typing import DTypeLike

from compute.maths import Array


def one_hot(labels: Array) -> Array:
    rows: Array = np.eye(labels.max() + 1)[labels]
    return rows


def with_bias(X: Array) -> Array:
    """X with a last column of ones."""
    return np.column_stack([X, np.ones(len(X), X.dtype)])


def least_squares(X: Array, Y: Array, penalty: float = 0, *, precision: DTypeLike = float) -> Array:
    """Solve (AᵀA + λI)W = AᵀY for A = [X 1]. The last row of W, the bias, is not penalised."""
    return solve_ridge(*normal_equations(X, Y, precision), penalty)


def normal_equations(X: Array, Y: Array, precision: DTypeLike = float) -> tuple[Array, Array]:
    """AᵀA and AᵀY for A = [X 1], by blocks. The precision is that of the products with X."""
    rounded = X.astype(precision, copy=False)
    # With each row of Y made up to 1, the products add up to the sums of X's columns.
    whole = np.column_stack([Y, 1 - Y.sum(axis=1)])
    products = (whole.T.astype(precision) @ rounded).astype(float)
    XtY, sums = products[:-1].T, products.sum(axis=0)
    AtA = np.block([[rounded.T @ rounded, sums[:, None]], [sums, len(X)]])
    return AtA, np.vstack([XtY, Y.sum(axis=0)])


def solve_ridge(AtA: Array, AtY: Array, penalty: float = 0) -> Array:
    return np.linalg.solve(AtA + np.diag(penalties(len(AtA), penalty)), AtY)


def penalties(rows: int, penalty: float) -> Array:
    """The penalty on each row of W: none on the bias."""
    return np.append(np.full(rows - 1, penalty), 0.0)


def scores(X: Array, W: Array) -> Array:
    """[X 1]W: one score for each class."""
    result: Array = X @ W[:-1] + W[-1]
    return result


def predict(X: Array, W: Array) -> Array:
    labels: Array = scores(X, W).argmax(axis=1)
    return labels
