import numpy as np
import pytest
from numpy.testing import assert_allclose
from skimage.transform import AffineTransform, PiecewiseAffineTransform, warp

from compute.datasets.load import grid, portraits
from compute.maths import warps
from compute.maths.morph import affine_maps, delaunay, mesh_warp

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


def test_a_shear_by_half_pixels_leaves_no_holes():
    warped = warps.forward_warp(grid(), warps.about_centre(warps.shear(1), (50, 50)))
    assert not np.isnan(warped[15:35, 15:35]).any()


def test_the_mean_mesh_has_the_triangles_that_scipy_finds(reference):
    expected = reference["warp"]["delaunay_mean_mesh"]["simplices"]
    assert sorted(np.sort(delaunay(MEAN)).tolist()) == expected


def test_a_triangles_map_matches_scikit_image():
    triangles = delaunay(MEAN)
    expected = AffineTransform.from_estimate(PAIR.points_a[triangles[7]], MEAN[triangles[7]])
    assert_allclose(affine_maps(PAIR.points_a, MEAN, triangles)[7], expected.params, atol=1e-9)


def test_the_mesh_warp_matches_scikit_image():
    back = PiecewiseAffineTransform.from_estimate(MEAN, PAIR.points_b)
    ours = mesh_warp(PAIR.image_b, PAIR.points_b, MEAN, delaunay(MEAN))
    assert_allclose(ours, warp(PAIR.image_b, back, order=1, clip=False), atol=1e-9)
