"""The labs' mathematics against the fastest exact way in scikit-learn or scikit-image."""

from functools import partial

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from skimage.transform import warp
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier

from compute.datasets import load
from compute.labs.morphs import film_frames
from compute.labs.scoring import linear_scores, pixel_score, training_space
from compute.maths.least_squares import least_squares, one_hot, scores
from compute.maths.morph import delaunay
from compute.maths.pca import match_signs
from compute.maths.warps import about_centre, inverse_warp, mix, rotation
from tests.benchmarks.baselines.morphs import morph_frames
from tests.benchmarks.harness import datasets, faster, faster_overall, race

close = partial(assert_allclose, atol=1e-9)


def rows():
    digits, faces, pair = load.digits(datasets()), load.faces(datasets()), load.portraits()
    kernels = {
        "USPS 1-NN": neighbours(digits),
        "USPS PCA, 50 components": components(digits, "covariance_eigh"),
        "ORL PCA, 50 components": components(faces, "arpack"),
        "USPS least squares": linear_classifier(digits, linear_scores),
        "One affine warp, 256×256": affine_warp(pair.image_a.copy()),
        "The 30-frame morph": film(pair),
    }
    yield from (faster(work, times) for work, times in kernels.items())
    yield faster_overall("Geometric mean", kernels.values(), at_least=4)
    yield faster("Least squares all in float64, not in the mean", linear_classifier(digits, exact))


def neighbours(data):
    model = KNeighborsClassifier(1, algorithm="brute")
    return race(
        lambda: pixel_score(data).predicted,
        lambda: model.fit(data.train, data.train_labels).predict(data.test),
        assert_array_equal,
    )


def components(data, solver):
    def same(ours, theirs):
        close(match_signs(ours.components, theirs.components_), theirs.components_)
        close(ours.variances[:50], theirs.explained_variance_)

    return race(
        lambda: training_space(data, 50), lambda: PCA(50, svd_solver=solver).fit(data.train), same
    )


def exact(data):
    """As `usps 3` does it, since that week verifies the weights themselves."""
    return scores(data.test, least_squares(data.train, one_hot(data.train_labels)))


def linear_classifier(data, scored):
    Y = one_hot(data.train_labels)
    return race(
        lambda: scored(data).argmax(axis=1),
        lambda: Ridge(0).fit(data.train, Y).predict(data.test).argmax(axis=1),
        assert_array_equal,
    )


def affine_warp(image):
    A = about_centre(rotation(30), image.shape)
    return race(
        lambda: inverse_warp(image, A),
        lambda: warp(image, np.linalg.inv(A), order=1, clip=False),
        close,
        rounds=200,
    )


def film(pair):
    images, landmarks = (pair.image_a, pair.image_b), (pair.points_a, pair.points_b)
    times = np.linspace(0, 1, 30)

    return race(
        lambda: film_frames(pair, delaunay(mix(*landmarks, 0.5)), times),
        lambda: morph_frames(images, landmarks, times),
        partial(assert_allclose, rtol=0, atol=0.01 / 255),
        rounds=5,
    )
