"""The labs' mathematics against the fastest exact way in scikit-learn or scikit-image."""

from functools import partial

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from skimage.transform import warp
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier

from compute.datasets import load
from compute.labs.scoring import pixel_score
from compute.maths.least_squares import least_squares, one_hot, predict
from compute.maths.morph import delaunay, morph
from compute.maths.pca import match_signs, pca
from compute.maths.warps import about_centre, inverse_warp, mix, rotation
from tests.benchmarks.baselines.morphs import morph_frames
from tests.benchmarks.harness import datasets, faster, faster_overall, race

close = partial(assert_allclose, atol=1e-9)


def rows():
    digits, faces, pair = load.digits(datasets()), load.faces(datasets()), load.portraits()
    kernels = {
        "USPS 1-NN": neighbours(digits),
        "USPS PCA, 50 components": components(digits.train, "covariance_eigh"),
        "ORL PCA, 50 components": components(faces.train, "arpack"),
        "USPS least squares": linear_classifier(digits),
        "One affine warp, 256×256": affine_warp(pair.image_a.copy()),
        "The 30-frame morph": film(pair),
    }
    yield from (faster(work, times) for work, times in kernels.items())
    yield faster_overall("Geometric mean", kernels.values(), at_least=4)


def neighbours(data):
    model = KNeighborsClassifier(1, algorithm="brute")
    return race(
        lambda: pixel_score(data).predicted,
        lambda: model.fit(data.train, data.train_labels).predict(data.test),
        assert_array_equal,
    )


def components(X, solver):
    def same(ours, theirs):
        close(match_signs(ours.components, theirs.components_), theirs.components_)
        close(ours.variances[:50], theirs.explained_variance_)

    return race(lambda: pca(X, 50), lambda: PCA(50, svd_solver=solver).fit(X), same)


def linear_classifier(data):
    Y = one_hot(data.train_labels)
    return race(
        lambda: predict(data.test, least_squares(data.train, Y)),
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

    def ours():
        triangles = delaunay(mix(*landmarks, 0.5))
        return [morph(*images, *landmarks, triangles, t) for t in times]

    return race(ours, lambda: morph_frames(images, landmarks, times), close, rounds=5)
