import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from skimage.transform import AffineTransform, PiecewiseAffineTransform, warp

from compute.datasets.load import grid, portraits
from compute.maths import warps
from compute.maths.morph import affine_maps, corners, delaunay, mesh_warp, runs_of_pixels

PAIR = portraits()
MEAN = (PAIR.points_a + PAIR.points_b) / 2


def test_rotation_turns_as_scikit_image_does():
    expected = AffineTransform(rotation=np.radians(30), translation=(2, 3)).params
    assert_allclose(warps.homogeneous(warps.rotation(30), np.array([2, 3])), expected)


@pytest.mark.parametrize("linear", [warps.rotation(30), warps.scaling(0.6, 2), warps.shear(-0.7)])
def test_the_inverse_warp_matches_scikit_image_to_its_edges(linear):
    image = PAIR.image_a[:200].copy()
    A = warps.about_centre(linear, image.shape)
    expected = warp(image, np.linalg.inv(A), order=1, clip=False)
    assert_allclose(warps.inverse_warp(image, A), expected, atol=1e-12)


@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (333, 211), (2, warps.BAND + 1)])
def test_bands_leave_no_seam_in_an_image_of_any_shape(shape):
    image = np.random.default_rng(0).random(shape)
    A = warps.about_centre(warps.shear(0.3) @ warps.scaling(0.9, 1.2), shape)
    expected = warp(image, np.linalg.inv(A), order=1, clip=False)
    assert_allclose(warps.inverse_warp(image, A), expected, atol=1e-9)


def test_bytes_are_warped_without_wrapping_round():
    greys, triangles = (255 * PAIR.image_a).round(), delaunay(MEAN)
    ours = mesh_warp(greys.astype(np.uint8), PAIR.points_a, MEAN, triangles)
    assert_allclose(ours, mesh_warp(greys, PAIR.points_a, MEAN, triangles), atol=0.02)


@pytest.mark.parametrize("amount", [1, -0.2, 0.6])
def test_a_shear_by_half_pixels_leaves_no_holes(amount):
    warped = warps.forward_warp(grid(), warps.about_centre(warps.shear(amount), (50, 50)))
    assert not np.isnan(warped[15:35, 15:35]).any()


def test_the_mean_mesh_has_the_triangles_that_scipy_finds(reference):
    expected = reference["warp"]["delaunay_mean_mesh"]["simplices"]
    assert sorted(np.sort(delaunay(MEAN)).tolist()) == expected


def test_a_triangles_map_matches_scikit_image():
    triangles = delaunay(MEAN)
    expected = AffineTransform.from_estimate(PAIR.points_a[triangles[7]], MEAN[triangles[7]])
    assert_allclose(affine_maps(PAIR.points_a, MEAN, triangles)[7], expected.params, atol=1e-9)


@pytest.mark.parametrize("t", np.linspace(0, 1, 7))
def test_every_pixel_lies_in_the_triangle_that_it_is_given(t):
    points, triangles = warps.mix(PAIR.points_a, PAIR.points_b, t), delaunay(MEAN)
    runs = runs_of_pixels(points, triangles, (256, 256))
    owner = runs.triangle.repeat(runs.length).reshape(256, 256)
    y, x = np.indices(owner.shape)
    assert_array_equal(runs.row.repeat(runs.length), y.ravel())
    pixels = np.dstack([x, y, np.ones_like(x)])
    assert np.matvec(np.linalg.inv(corners(points, triangles))[owner], pixels).min() > -1e-8


def test_the_mesh_warp_matches_scikit_image():
    back = PiecewiseAffineTransform.from_estimate(MEAN, PAIR.points_b)
    ours = mesh_warp(PAIR.image_b, PAIR.points_b, MEAN, delaunay(MEAN))
    assert_allclose(ours, warp(PAIR.image_b, back, order=1, clip=False), atol=1e-9)
