"""A morph: warp two images to one shape, a triangle at a time, and cross-dissolve them."""

import numpy as np
from matplotlib.tri import Triangulation

from compute.maths import Array
from compute.maths.least_squares import with_bias
from compute.maths.warps import bilinear, coordinates, mix, transform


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


def triangle_of_pixels(points: Array, triangles: Array, shape: tuple[int, ...]) -> Array:
    """The index of the triangle that covers each pixel, for a mesh that fills the frame.

    A triangle covers one run of each row: from the first to the last place where its edges
    cross that row. Put in reading order, the runs tile the image.
    """
    height, width = shape
    start, end = points[triangles.T], points[np.roll(triangles.T, 1, axis=0)]
    with np.errstate(divide="ignore", invalid="ignore"):  # A level edge crosses no row.
        along = (np.arange(height) - start[..., 1:]) / (end - start)[..., 1:]
    crossings = mix(start[..., :1], end[..., :1], np.where(abs(along - 0.5) <= 0.5, along, np.nan))
    left, right = np.fmin.reduce(crossings), np.fmax.reduce(crossings)
    triangle, row = run = np.nonzero(right - left > 1e-9)  # A lone corner is no run.
    order = np.lexsort((left[run], row))
    first_pixels = (row * width + np.ceil(left[run]).astype(int))[order]
    return np.repeat(triangle[order], np.diff(first_pixels, append=height * width)).reshape(shape)


def piecewise_warp(image: Array, back: Array, owner: Array) -> Array:
    """Read each pixel from where its own triangle's map says that it came."""
    A = back[:, :2].transpose(1, 2, 0).take(owner, axis=2)
    return bilinear(image, *transform(A, *coordinates(image.shape)))


def mesh_warp(image: Array, source: Array, destination: Array, triangles: Array) -> Array:
    """Move the image's landmarks from source to destination, by inverse mapping."""
    owner = triangle_of_pixels(destination, triangles, image.shape)
    return piecewise_warp(image, affine_maps(destination, source, triangles), owner)


def morph(
    image_a: Array, image_b: Array, points_a: Array, points_b: Array, triangles: Array, t: float
) -> Array:
    """The frame at t, from image A at 0 to image B at 1."""
    shape = mix(points_a, points_b, t)
    owner = triangle_of_pixels(shape, triangles, image_a.shape)
    warped_a = piecewise_warp(image_a, affine_maps(shape, points_a, triangles), owner)
    warped_b = piecewise_warp(image_b, affine_maps(shape, points_b, triangles), owner)
    return mix(warped_a, warped_b, t)
