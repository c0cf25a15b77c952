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


def pca(X: Array, k: int | None = None) -> PCA:
    """The first k components (all, by default), from the smaller of XcᵀXc and XcXcᵀ."""
    n, d = X.shape
    mean = X.mean(axis=0)
    Xc = X - mean
    squares, components = by_covariance(Xc, k) if n > d else by_gram(Xc, k)
    return PCA(mean, components, squares / (n - 1))


def by_covariance(Xc: Array, k: int | None = None) -> tuple[Array, Array]:
    squares, V = eigenpairs(Xc.T @ Xc)
    return squares, V.T[:k]


def by_gram(Xc: Array, k: int | None = None) -> tuple[Array, Array]:
    """If XcXcᵀu = σ²u, then Xcᵀu is an eigenvector of XcᵀXc, and its length is σ."""
    squares, U = eigenpairs(Xc @ Xc.T)
    # Centring costs one dimension, so the last eigenvalue is zero.
    squares, U = squares[:-1], U[:, :-1]
    return squares, (U[:, :k] / np.sqrt(squares[:k])).T @ Xc


def eigenpairs(symmetric: Array) -> tuple[Array, Array]:
    """Eigenvalues from the largest down, and their eigenvectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1], np.ascontiguousarray(vectors[:, ::-1])


def match_signs(rows: Array, target: Array) -> Array:
    """Flip each row that points away from its row in the target."""
    return np.where(np.vecdot(rows, target)[:, None] < 0, -rows, rows)
