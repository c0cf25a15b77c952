"""Kernel PCA: the Gram trick with a similarity in place of the dot product."""

import numpy as np

from compute.maths import Array
from compute.maths.pca import centre_gram, eigenpairs


def gaussian_kernel(squared_distances: Array, gamma: float) -> Array:
    similarities: Array = np.exp(-gamma * squared_distances)
    return similarities


def kernel_pca(K_train: Array, K_test: Array, k: int) -> tuple[Array, Array]:
    """Codes of the training and test rows, from their similarities to the training rows."""
    values, vectors = eigenpairs(centre_gram(K_train, K_train))
    lengths, U = np.sqrt(values[:k]), vectors[:, :k]
    return U * lengths, centre_gram(K_test, K_train) @ U / lengths
