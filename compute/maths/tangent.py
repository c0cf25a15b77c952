"""Tangent distance (Simard et al.): compare digits after letting each bend a little."""

import numpy as np

from compute.maths import Array
from compute.maths.neighbours import batches, squared_distances
from compute.maths.warps import centre, coordinates

MOVES = ("slide x", "slide y", "turn", "grow", "stretch", "skew", "thicken")


def smooth(images: Array, sigma: float) -> Array:
    """A Gaussian blur of square images, as GXGᵀ, with zeros beyond the frame."""
    reach, places = int(4 * sigma + 0.5), np.arange(images.shape[-1])
    gaps = np.abs(places[:, None] - places)
    total = np.exp(-(np.arange(-reach, reach + 1) ** 2) / (2 * sigma**2)).sum()
    G = (np.exp(-(gaps**2) / (2 * sigma**2)) * (gaps <= reach) / total).astype(images.dtype)
    blurred: Array = G @ images @ G.T
    return blurred


def tangents(images: Array) -> Array:
    """How each image starts to change under each of the MOVES: images × 7 × pixels."""
    shape = images.shape[1:]
    x, y = (
        (axis - middle).astype(images.dtype)
        for axis, middle in zip(coordinates(shape), centre(shape), strict=True)
    )
    # Sliding an image forwards changes each pixel by minus the slope there.
    dy, dx = np.gradient(-images, axis=(1, 2))
    turn, grow = y * dx - x * dy, x * dx + y * dy
    stretch, skew = x * dx - y * dy, y * dx + x * dy
    moves = np.stack([dx, dy, turn, grow, stretch, skew, dx**2 + dy**2], axis=1)
    return moves.reshape(len(images), len(MOVES), -1)


def orthonormal(T: Array) -> Array:
    """Orthonormal rows with the same span: L⁻¹T, where TTᵀ = LLᵀ."""
    Q: Array = np.linalg.inv(np.linalg.cholesky(T @ T.mT)) @ T
    return Q


def tangent_distances(a: Array, Qa: Array, B: Array, Qb: Array) -> Array:
    """The squared gap between the plane a + span(Qa) and each plane b + span(Qb)."""
    gap = B - a
    along_a, along_b = gap @ Qa.T, np.matvec(Qb, gap)
    overlap = (Qb.reshape(-1, len(a)) @ Qa.T).reshape(len(B), len(Qa), len(Qa))
    # With a's plane projected out, what remains is a small least-squares problem in b's.
    gram = np.eye(len(Qa)) - overlap @ overlap.mT
    rest = along_b - np.matvec(overlap, along_a)
    closed = np.vecdot(rest, np.linalg.solve(gram, rest[..., None])[..., 0])
    distances: Array = np.vecdot(gap, gap) - np.vecdot(along_a, along_a) - closed
    return distances


def shortlists(train: Array, test: Array, size: int) -> Array:
    """For each test row, the indices of its closest training rows, in no order."""
    return np.concatenate(
        [
            squared_distances(rows, train).argpartition(size - 1)[:, :size].copy()
            for rows in batches(test)
        ]
    )


def nearest_by_tangents(train: Array, test: Array, shortlist: int) -> Array:
    """For each smoothed test image, the training image on its shortlist whose plane is closest."""
    Q_train, Q_test = orthonormal(tangents(train)), orthonormal(tangents(test))
    B, A = train.reshape(len(train), -1), test.reshape(len(test), -1)
    return np.array(
        [
            near[tangent_distances(a, Qa, B[near], Q_train[near]).argmin()]
            for a, Qa, near in zip(A, Q_test, shortlists(B, A, shortlist), strict=True)
        ]
    )
