"""Affine maps of the plane, and the two ways to apply one to an image.

A point is (x, y): x counts columns and y counts rows downwards, so on the screen a positive
angle turns clockwise.
"""

import numpy as np

from compute.maths import Array

# Pixels resampled at once: few enough for the working arrays to stay in the cache.
BAND = 32_768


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
    # Halves, and near misses, all round up: sending them both ways would make holes of its own.
    x, y = np.floor(np.array(transform(A, *coordinates(image.shape))) + 0.5 + 1e-9).astype(int)
    lands = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    warped = np.full(image.shape, np.nan)
    warped[y[lands], x[lands]] = image[lands]
    return warped


def inverse_warp(image: Array, A: Array) -> Array:
    """Ask where each destination pixel came from, p_s = A⁻¹p_d, and read the source there."""
    return bilinear(image, *transform(np.linalg.inv(A), *coordinates(image.shape)))


def bilinear(image: Array, x: Array, y: Array) -> Array:
    """Blend the four pixels around each point. Beyond its frame the image is 0.

    It works in the precision of x and y. Float32 can number only 16 million pixels.
    """
    height, width = image.shape
    # With a border of zeros, clipping does the work of testing each neighbour's bounds.
    framed = np.zeros((height + 3, width + 3), x.dtype)
    framed[1:-2, 1:-2] = image
    blended, rows = np.empty_like(x), max(BAND // x[0].size, 1)
    for start in range(0, len(x), rows):
        band = slice(start, start + rows)
        _blend(framed, x[band].clip(-1, width), y[band].clip(-1, height), out=blended[band])
    return blended


def _blend(framed: Array, x: Array, y: Array, out: Array) -> None:
    """It works in place where it can, since a fresh array costs as much as the arithmetic."""
    flat, stride = framed.ravel(), framed.shape[1]
    left, top = np.floor(x), np.floor(y)
    x -= left
    y -= top
    top *= stride
    top += left
    top += stride + 1
    corner = top.astype(np.intp)

    def along(edge: int, into: Array) -> Array:
        # No index needs wrapping: that is only the quickest mode.
        first = flat[edge:].take(corner, mode="wrap", out=left)
        second = flat[edge + 1 :].take(corner, mode="wrap", out=into)
        return mix(first, second, x, out=into)

    mix(along(0, into=top), along(stride, into=out), y, out=out)


def mix(a: Array, b: Array, t: Array | float, out: Array | None = None) -> Array:
    """(1 − t)a + tb. `out` may be b, but not a."""
    step = np.multiply(t, np.subtract(b, a, out=out), out=out)
    between: Array = np.add(a, step, out=out)
    return between
