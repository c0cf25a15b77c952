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
    """The index of the triangle that covers each pixel, for a mesh that fills the frame."""
    owner = np.zeros(shape, np.intp)
    for index, matrix in enumerate(corners(points, triangles)):
        (left, top), (right, bottom) = matrix[:2].min(1).astype(int), matrix[:2].max(1).astype(int)
        y, x = np.ogrid[top : bottom + 1, left : right + 1]
        u, v = transform(np.linalg.inv(matrix), x, y)
        inside = (u >= -1e-9) & (v >= -1e-9) & (u + v <= 1 + 1e-9)
        owner[top : bottom + 1, left : right + 1][inside] = index
    return owner


def mesh_warp(image: Array, source: Array, destination: Array, triangles: Array) -> Array:
    """Move the image's landmarks from source to destination, by inverse mapping."""
    owner = triangle_of_pixels(destination, triangles, image.shape)
    back = affine_maps(destination, source, triangles)
    return bilinear(image, *transform(back[owner].transpose(2, 3, 0, 1), *coordinates(image.shape)))


def morph(
    image_a: Array, image_b: Array, points_a: Array, points_b: Array, triangles: Array, t: float
) -> Array:
    """The frame at t, from image A at 0 to image B at 1."""
    shape = mix(points_a, points_b, t)
    warped_a = mesh_warp(image_a, points_a, shape, triangles)
    warped_b = mesh_warp(image_b, points_b, shape, triangles)
    return mix(warped_a, warped_b, t)
