"""Affine maps of the plane, and the two ways to apply one to an image.

A point is (x, y): x counts columns and y counts rows downwards, so on the screen a positive
angle turns clockwise.
"""

import numpy as np

from compute.maths import Array


def rotation(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def scaling(x: float, y: float) -> Array:
    return np.array([[x, 0.0], [0.0, y]])


def shear(amount: float) -> Array:
    return np.array([[1.0, amount], [0.0, 1.0]])


def homogeneous(linear: Array, shift: Array) -> Array:
    """The 3×3 matrix of p ↦ linear·p + shift."""
    return np.vstack([np.column_stack([linear, shift]), [0, 0, 1]])


def about_centre(linear: Array, shape: tuple[int, ...]) -> Array:
    """The 3×3 matrix that applies a 2×2 one while the middle of the image stays put."""
    middle = centre(shape)
    return homogeneous(linear, middle - linear @ middle)


def centre(shape: tuple[int, ...]) -> Array:
    middle: Array = (np.array(shape[::-1]) - 1) / 2
    return middle


def transform(A: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """A·(x, y, 1), for arrays of coordinates."""
    return A[0, 0] * x + (A[0, 1] * y + A[0, 2]), A[1, 0] * x + (A[1, 1] * y + A[1, 2])


def coordinates(shape: tuple[int, ...]) -> tuple[Array, Array]:
    """Every pixel's x as a row and y as a column, which broadcast to the image's shape."""
    return np.arange(shape[1]), np.arange(shape[0])[:, None]


def central_disc(shape: tuple[int, ...]) -> Array:
    """The pixels that stay well inside the frame under any rotation."""
    (x, y), (middle_x, middle_y) = coordinates(shape), centre(shape)
    inside: Array = np.hypot(x - middle_x, y - middle_y) <= 0.4 * min(shape)
    return inside


def forward_warp(image: Array, A: Array) -> Array:
    """Send each source pixel to the nearest place. Where none lands, a hole (NaN) is left."""
    height, width = image.shape
    # Halves always round up: rounding them to even would make holes of its own.
    x, y = np.floor(np.array(transform(A, *coordinates(image.shape))) + 0.5).astype(int)
    lands = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    warped = np.full(image.shape, np.nan)
    warped[y[lands], x[lands]] = image[lands]
    return warped


def inverse_warp(image: Array, A: Array) -> Array:
    """Ask where each destination pixel came from, p_s = A⁻¹p_d, and read the source there."""
    return bilinear(image, *transform(np.linalg.inv(A), *coordinates(image.shape)))


def bilinear(image: Array, x: Array, y: Array) -> Array:
    """Blend the four pixels around each point. Beyond its frame the image is 0."""
    height, width = image.shape
    # With a border of zeros, clipping does the work of testing each neighbour's bounds.
    flat, stride = np.pad(image, (1, 2)).ravel(), width + 3
    x, y = np.clip(x, -1, width), np.clip(y, -1, height)
    left, top = np.floor(x), np.floor(y)
    corner = (top * stride + left + (stride + 1)).astype(np.intp)
    x -= left
    y -= top
    upper = mix(flat.take(corner), flat[1:].take(corner), x)
    lower = mix(flat[stride:].take(corner), flat[stride + 1 :].take(corner), x)
    return mix(upper, lower, y)


def mix(a: Array, b: Array, t: Array | float) -> Array:
    """(1 − t)a + tb."""
    between: Array = a + t * (b - a)
    return between
