"""Kernel PCA: the Gram trick with a similarity in place of the dot product."""

import numpy as np

from compute.maths import Array
from compute.maths.pca import eigenpairs


def gaussian_kernel(squared_distances: Array, gamma: float) -> Array:
    similarities: Array = np.exp(-gamma * squared_distances)
    return similarities


def centre_kernel(K: Array, K_train: Array) -> Array:
    """What K would be, had the training mean been subtracted in the feature space."""
    centred: Array = K - K.mean(axis=1, keepdims=True) - K_train.mean(axis=0) + K_train.mean()
    return centred


def kernel_pca(K_train: Array, K_test: Array, k: int) -> tuple[Array, Array]:
    """Codes of the training and test rows, from their similarities to the training rows."""
    values, vectors = eigenpairs(centre_kernel(K_train, K_train))
    lengths, U = np.sqrt(values[:k]), vectors[:, :k]
    return U * lengths, centre_kernel(K_test, K_train) @ U / lengths
