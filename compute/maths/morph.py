"""A morph: warp two images to one shape, a triangle at a time, and cross-dissolve them."""

from typing import NamedTuple

import numpy as np
from matplotlib.tri import Triangulation

from compute.maths import Array
from compute.maths.least_squares import with_bias
from compute.maths.warps import bilinear, coordinates, mix


def delaunay(points: Array) -> Array:
    """Rows of three indices into the points."""
    return Triangulation(*points.T).triangles


def corners(points: Array, triangles: Array) -> Array:
    """For each triangle, the 3×3 matrix whose columns are its corners (x, y, 1)."""
    matrices: Array = with_bias(points)[triangles].mT
    return matrices


def affine_maps(source: Array, destination: Array, triangles: Array) -> Array:
    """For each triangle, the 3×3 matrix A = DS⁻¹ that takes its corners S to their places D."""
    maps: Array = corners(destination, triangles) @ np.linalg.inv(corners(source, triangles))
    return maps


class Runs(NamedTuple):
    """An image in reading order, cut wherever a row ends or passes into another triangle."""

    triangle: Array
    row: Array
    length: Array


def runs_of_pixels(points: Array, triangles: Array, shape: tuple[int, ...]) -> Runs:
    """Which triangle covers each pixel, for a mesh that fills the frame.

    A triangle covers one run of each row that it spans: from the first to the last place where
    its edges cross that row.
    """
    height, width = shape
    x, y = points.T[:, triangles.T]
    rows, top, bottom = np.arange(height, dtype=float), y.min(axis=0), y.max(axis=0)
    spans = (top[:, None] <= rows) & (rows <= bottom[:, None])
    triangle, row = np.divmod(np.flatnonzero(spans), height)
    x, y, following = x.take(triangle, axis=1), y.take(triangle, axis=1), [1, 2, 0]
    with np.errstate(divide="ignore", invalid="ignore"):  # A level edge crosses no row.
        along = (row - y) / (y[following] - y)
    crossings = mix(x, x[following], np.where(abs(along - 0.5) <= 0.5, along, np.nan))
    left, right = np.fmin.reduce(crossings), np.fmax.reduce(crossings)
    wide = np.flatnonzero(right - left > 1e-9)  # A lone corner is no run.
    starts = row * width + left
    order = wide[starts[wide].argsort()]
    lengths = np.diff(np.ceil(starts[order]).astype(int), append=height * width)
    return Runs(triangle[order], row[order], lengths)


def piecewise_map(maps: Array, runs: Runs, image: Array) -> Array:
    """The x and y that each pixel's own triangle maps it to, in the image's precision."""
    # Along a run only x varies, so each coordinate of the result is slope · x + offset.
    precision = np.result_type(image, np.float32)
    A = maps[:, :2].T.take(runs.triangle, axis=2)
    slopes, offsets = (
        per_run.astype(precision).repeat(runs.length, axis=1).reshape(2, *image.shape)
        for per_run in (A[0], A[1] * runs.row + A[2])
    )
    mapped: Array = np.multiply(slopes, np.arange(image.shape[1], dtype=precision), out=slopes)
    mapped += offsets
    return mapped


def piecewise_warp(image: Array, back: Array, runs: Runs) -> Array:
    """Read each pixel from where its own triangle's map says that it came."""
    return bilinear(image, *piecewise_map(back, runs, image))


def mesh_warp(image: Array, source: Array, destination: Array, triangles: Array) -> Array:
    """Move the image's landmarks from source to destination, by inverse mapping."""
    runs = runs_of_pixels(destination, triangles, image.shape)
    return piecewise_warp(image, affine_maps(destination, source, triangles), runs)


def morph(
    image_a: Array, image_b: Array, points_a: Array, points_b: Array, triangles: Array, t: float
) -> Array:
    """The frame at t, from image A at 0 to image B at 1, in the precision of the images.

    Each pixel is the share t along a straight way from its place in A to its place in B. That way
    is the difference of its triangle's two maps, so one piecewise map serves both images.
    """
    t = float(t)  # NumPy's own float64 would widen the images.
    shape = mix(points_a, points_b, t)
    runs = runs_of_pixels(shape, triangles, image_a.shape)
    dx, dy = piecewise_map(affine_maps(shape, points_b - points_a, triangles), runs, image_a)
    x, y = (each.astype(dx.dtype) for each in coordinates(image_a.shape))
    x_a, y_a = x - t * dx, y - t * dy
    warped_a, warped_b = bilinear(image_a, x_a, y_a), bilinear(image_b, x_a + dx, y_a + dy)
    return mix(warped_a, warped_b, t, out=warped_b)
