"""A basis for each class: a sample belongs to the class whose basis leaves least of it over."""

import numpy as np

from compute.maths import Array
from compute.maths.pca import eigenpairs


def class_bases(X: Array, labels: Array, k: int) -> Array:
    """The first k right singular vectors of each class, not centred: classes × k × pixels."""
    classes = (X[labels == label] for label in np.unique(labels))
    return np.array([eigenpairs(rows.T @ rows)[1].T[:k] for rows in classes])


def residuals(X: Array, bases: Array) -> Array:
    """‖x‖² − ‖V_kᵀx‖² for every k up to the bases' size: k × samples × classes."""
    kept = np.cumsum((bases @ X.T) ** 2, axis=1)
    left: Array = (np.vecdot(X, X) - kept).transpose(1, 2, 0)
    return left
