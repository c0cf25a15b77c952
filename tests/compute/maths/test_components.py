import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from compute.maths.confusion import errors
from compute.maths.discriminant import discriminants
from compute.maths.kernel import gaussian_kernel, kernel_pca
from compute.maths.neighbours import nearest, squared_distances
from compute.maths.pca import match_signs, pca


def assert_rows_match_up_to_sign(ours, theirs, atol):
    assert_allclose(match_signs(ours, theirs), theirs, atol=atol)


@pytest.fixture(scope="module")
def face_space(faces):
    return pca(faces.train)


@pytest.mark.parametrize("name", ["digits", "faces"])
def test_components_and_variances_match_scikit_learn(name, request):
    X = request.getfixturevalue(name).train
    ours, theirs = pca(X, 50), PCA(50, svd_solver="full").fit(X)
    assert_rows_match_up_to_sign(ours.components, theirs.components_, atol=1e-10)
    assert_allclose(ours.variances[:50], theirs.explained_variance_, rtol=1e-10)
    assert_allclose(ours.cumulative_variance()[:50], theirs.explained_variance_ratio_.cumsum())


def test_face_space_matches_the_reference_at_every_k(faces, face_space, reference):
    train, test = face_space.encode(faces.train), face_space.encode(faces.test)
    mse = face_space.reconstruction_errors(faces.test)
    for key, expected in reference["orl"]["pca"].items():
        k = int(key)
        predicted = faces.train_labels[nearest(train[:, :k], test[:, :k])]
        assert errors(faces.test_labels, predicted) == expected["errors"]
        assert mse[k - 1] == pytest.approx(expected["test_mse"], rel=1e-9)


@pytest.mark.parametrize("shape", [(30, 8), (8, 30), (8, 8)])
def test_all_components_rebuild_the_training_rows(shape):
    X = np.random.default_rng(0).normal(size=shape)
    space = pca(X)
    assert_allclose(space.decode(space.encode(X)), X, atol=1e-10)


def test_discriminants_match_scikit_learn(faces, face_space):
    codes = face_space.encode(faces.train, 50)
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(codes, faces.train_labels)
    ours = discriminants(codes, faces.train_labels)
    assert_rows_match_up_to_sign(ours.T, theirs.scalings_.T[:39], atol=1e-10)


def test_kernel_codes_match_scikit_learn():
    train, test = np.split(np.random.default_rng(0).normal(size=(60, 5)), [40])
    K_train, K_test = (gaussian_kernel(squared_distances(X, train), 0.3) for X in (train, test))
    theirs = KernelPCA(6, kernel="rbf", gamma=0.3).fit(train).transform(np.vstack([train, test]))
    assert_rows_match_up_to_sign(np.vstack(kernel_pca(K_train, K_test, 6)).T, theirs.T, atol=1e-10)
