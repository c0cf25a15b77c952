"""Principal components: the directions along which centred data varies most."""

from dataclasses import dataclass

import numpy as np

from compute.maths import Array


@dataclass(frozen=True, eq=False)
class PCA:
    mean: Array
    components: Array
    """Unit rows (Vᵀ), the largest variance first. Their signs are arbitrary."""
    variances: Array
    """The eigenvalues of XcᵀXc/(n − 1): all of them, however few components were asked for."""

    def encode(self, X: Array, k: int | None = None) -> Array:
        """Coordinates on the first k components. A shorter code is the start of a longer one."""
        codes: Array = (X - self.mean) @ self.components[:k].T
        return codes

    def decode(self, codes: Array) -> Array:
        rows: Array = self.mean + codes @ self.components[: codes.shape[-1]]
        return rows

    def cumulative_variance(self) -> Array:
        """Entry k − 1 is the share of the variance that k components keep."""
        shares: Array = self.variances.cumsum() / self.variances.sum()
        return shares

    def reconstruction_errors(self, X: Array) -> Array:
        """Entry k − 1 is the mean squared error per pixel with k components.

        By Pythagoras, each component takes its squared coordinate off the squared error.
        """
        total = np.sum((X - self.mean) ** 2)
        kept = np.sum(self.encode(X) ** 2, axis=0).cumsum()
        errors: Array = np.maximum(total - kept, 0) / X.size
        return errors


def pca(X: Array, k: int | None = None, *, grey_levels: bool = False) -> PCA:
    """The first k components (all, by default), from the smaller of XcᵀXc and XcXcᵀ.

    Centring the small product spares a centred copy of X. That loses two digits for each power of
    ten by which the mean exceeds the spread: for pixels, about one digit in all.
    `grey_levels` promises whole numbers from 0 to 255.
    """
    n, d = X.shape
    mean = np.ones(n) @ X / n  # X.mean(axis=0), which is slower than a product.
    if n > d:
        squares, V = eigenpairs(X.T @ X - n * np.outer(mean, mean))
        return PCA(mean, V.T[:k], squares / (n - 1))
    gram = grey_gram(X) if grey_levels else X @ X.T
    squares, U = eigenpairs(centre_gram(gram, gram))
    # Centring costs one dimension, so the last eigenvalue is zero.
    squares, U = squares[:-1], U[:, :-1]
    # If XcXcᵀu = σ²u, then Xcᵀu is an eigenvector of XcᵀXc, and its length is σ.
    weights = U[:, :k] / np.sqrt(squares[:k])
    # Centring the weights does the work of centring the rows that they add up.
    return PCA(mean, (weights - weights.mean(axis=0)).T @ X, squares / (n - 1))


def grey_gram(X: Array) -> Array:
    """(X − 128)(X − 128)ᵀ for whole grey levels, exactly. Centring will remove the shift.

    Float32 holds every whole number up to 2²⁴, which is 1024 products of at most 128².
    """
    gram = np.zeros((len(X), len(X)))
    for start in range(0, X.shape[1], 1024):
        columns = np.subtract(X[:, start : start + 1024], 128, dtype=np.float32)
        gram += columns @ columns.T
    return gram


def centre_gram(K: Array, K_train: Array) -> Array:
    """What the products K with the training rows would be, had their mean been subtracted."""
    centred: Array = K - K.mean(axis=1, keepdims=True) - K_train.mean(axis=0) + K_train.mean()
    return centred


def eigenpairs(symmetric: Array) -> tuple[Array, Array]:
    """Eigenvalues from the largest down, and their eigenvectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], np.ascontiguousarray(vectors[:, ::-1])


def match_signs(rows: Array, target: Array) -> Array:
    """Flip each row that points away from its row in the target."""
    return np.where(np.vecdot(rows, target)[:, None] < 0, -rows, rows)
