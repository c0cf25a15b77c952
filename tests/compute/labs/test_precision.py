"""Wherever a lab works in float32, a learner sees what float64 would have shown."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from compute.datasets import load
from compute.labs.morphs import FRAMES, film_frames
from compute.labs.scoring import linear_scores, pixel_neighbours
from compute.maths.least_squares import least_squares, one_hot, scores
from compute.maths.morph import delaunay, morph
from compute.maths.neighbours import nearest
from compute.maths.pca import grey_gram


@pytest.fixture(params=["real", "practice"])
def folder(request, tmp_path):
    return request.getfixturevalue("datasets_folder") if request.param == "real" else tmp_path


@pytest.mark.parametrize("read", [load.digits, load.faces])
def test_every_test_image_has_the_same_nearest_neighbour(read, folder):
    data = read(folder)
    assert_array_equal(pixel_neighbours(data), nearest(data.train, data.test))


def test_the_gram_matrix_of_faces_is_exact(folder):
    data = load.faces(folder)
    extremes = np.array([[0.0], [255.0]]).repeat(data.train.shape[1], axis=1)
    X = np.vstack([data.train, extremes])
    assert data.grey_levels
    assert not load.digits(folder).grey_levels
    assert_array_equal(grey_gram(X), (X - 128) @ (X - 128).T)


def test_least_squares_shows_the_same_whichever_mistakes_are_drawn(folder):
    data = load.digits(folder)

    def shown(S):
        labels = S.argmax(axis=1)
        wrong = labels != data.test_labels
        mistakes, true = S[wrong], data.test_labels[wrong]
        printed = np.r_[mistakes[range(len(true)), true], mistakes.max(axis=1), S.min(), S.max()]
        return np.r_[labels, mistakes.argsort()[:, -2] == true, printed.round(2)]

    exact = scores(data.test, least_squares(data.train, one_hot(data.train_labels)))
    assert_array_equal(shown(linear_scores(data)), shown(exact))


def test_every_frame_of_the_film_is_right_to_a_hundredth_of_a_grey_level():
    pair, times = load.portraits(), np.linspace(0, 1, FRAMES)
    triangles = delaunay((pair.points_a + pair.points_b) / 2)
    for t, frame in zip(times, film_frames(pair, triangles, times), strict=True):
        exact = morph(pair.image_a, pair.image_b, pair.points_a, pair.points_b, triangles, t)
        assert (frame.dtype, exact.dtype) == (np.float32, np.float64)
        assert_allclose(frame, exact, rtol=0, atol=0.01 / 255)
