"""Fisher's discriminant: directions that part the classes while keeping each one tight."""

import numpy as np

from compute.maths import Array
from compute.maths.pca import eigenpairs


def scatter(X: Array, labels: Array) -> tuple[Array, Array]:
    """The covariance within classes, and that between their means. They sum to the total."""
    classes, members = np.unique(labels, return_inverse=True)
    means = np.array([X[labels == label].mean(axis=0) for label in classes])[members]
    within, between = X - means, means - X.mean(axis=0)
    return within.T @ within / len(X), between.T @ between / len(X)


def discriminants(X: Array, labels: Array) -> Array:
    """Columns w with S_b w = λ S_w w and wᵀS_w w = 1: at most one fewer than the classes.

    In coordinates where S_w is the identity, this is an ordinary eigenproblem.
    """
    within, between = scatter(X, labels)
    whiten = np.linalg.inv(np.linalg.cholesky(within))
    _, directions = eigenpairs(whiten @ between @ whiten.T)
    W: Array = whiten.T @ directions[:, : len(np.unique(labels)) - 1]
    return W
