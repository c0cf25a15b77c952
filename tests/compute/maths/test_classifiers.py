import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.ndimage import gaussian_filter
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier

from compute.maths import logistic, tangent
from compute.maths.confusion import confusion_matrix, errors, worst_pair
from compute.maths.least_squares import least_squares, one_hot, predict, with_bias
from compute.maths.neighbours import nearest, nearest_city_block
from compute.maths.shadows import nearest_by_shadows
from compute.maths.subspace import class_bases, residuals


def library_neighbours(data, metric="euclidean"):
    model = KNeighborsClassifier(1, algorithm="brute", metric=metric)
    return model.fit(data.train, data.train_labels).kneighbors(data.test)[1][:, 0]


@pytest.mark.parametrize("name", ["digits", "faces"])
def test_the_neighbours_are_those_that_scikit_learn_finds(name, request):
    data = request.getfixturevalue(name)
    assert_array_equal(nearest(data.train, data.test), library_neighbours(data))


@pytest.mark.parametrize(("rows", "k"), [(400, 1), (400, 6), (400, 30), (3, 6)])
def test_shadows_rule_out_no_nearest_row_even_where_no_direction_is_broad(rows, k):
    random = np.random.default_rng(0)
    train = random.normal(size=(rows, 20))
    test = np.vstack([random.normal(size=(70, 20)), train[:3]])
    assert_array_equal(nearest_by_shadows(train, test, k), nearest(train, test))


def test_city_block_neighbours_match_scikit_learn(faces):
    found = nearest_city_block(faces.train, faces.test)
    assert_array_equal(found, library_neighbours(faces, "cityblock"))


@pytest.mark.parametrize(("penalty", "model"), [(0, LinearRegression()), (100, Ridge(100))])
def test_least_squares_weights_match_scikit_learn(digits, penalty, model):
    Y = one_hot(digits.train_labels)
    model.fit(digits.train, Y)
    expected = np.vstack([model.coef_.T, model.intercept_])
    assert_allclose(least_squares(digits.train, Y, penalty), expected, atol=1e-9)


def test_ridge_error_counts_match_the_reference(digits, reference):
    Y = one_hot(digits.train_labels)
    for penalty in ("0.1", "1", "10", "100", "1000", "10000"):
        predicted = predict(digits.test, least_squares(digits.train, Y, float(penalty)))
        expected = reference["usps"]["ridge"][penalty]["bias"]["errors"]
        assert errors(digits.test_labels, predicted) == expected


def test_the_confusion_matrix_has_true_digits_in_rows(digits, reference):
    predicted = predict(digits.test, least_squares(digits.train, one_hot(digits.train_labels)))
    counts = confusion_matrix(digits.test_labels, predicted)
    expected = reference["usps"]["least_squares"]["bias"]
    assert_array_equal(counts, metrics.confusion_matrix(digits.test_labels, predicted))
    assert_array_equal(counts, expected["confusion_true_by_pred"])
    assert list(worst_pair(counts)) == expected["worst_unordered"][0]


def test_descent_reaches_the_weights_of_scikit_learn():
    random = np.random.default_rng(0)
    labels = random.integers(3, size=200)
    X = random.normal(size=(200, 5)) + labels[:, None] * [1, 0, -1, 0, 0.5]
    model = LogisticRegression(C=0.1, solver="newton-cg", tol=1e-10).fit(X, labels)
    W = logistic.descend(with_bias(X), one_hot(labels), penalty=10, steps=400)[-1]
    assert_allclose(W, np.vstack([model.coef_.T, model.intercept_]), atol=1e-6)


def test_subspace_error_counts_match_the_reference(digits, reference):
    left = residuals(digits.test, class_bases(digits.train, digits.train_labels, 30))
    for k, expected in reference["usps"]["subspace"]["signed"].items():
        assert errors(digits.test_labels, left[int(k) - 1].argmin(axis=1)) == expected["errors"]


@pytest.mark.parametrize("sigma", [0.5, 0.75, 1.5])
def test_the_blur_matches_scipy(sigma):
    images = np.random.default_rng(0).random((3, 16, 16))
    expected = gaussian_filter(images, sigma, mode="constant", axes=(1, 2))
    assert_allclose(tangent.smooth(images, sigma), expected, atol=1e-14)


def test_tangent_distance_is_a_least_squares_residual():
    images = tangent.smooth(np.random.default_rng(0).random((4, 16, 16)), 1)
    T, rows = tangent.tangents(images), images.reshape(4, -1)
    Q = tangent.orthonormal(T)
    direct = [np.linalg.lstsq(np.vstack([T[0], T[i]]).T, rows[0] - rows[i])[1] for i in (1, 2, 3)]
    assert_allclose(tangent.tangent_distances(rows[0], Q[0], rows[1:], Q[1:]), np.ravel(direct))


def test_the_tangent_called_grow_adds_ink():
    blob = tangent.smooth(np.pad(np.ones((1, 4, 4)), ((0, 0), (6, 6), (6, 6))), 1)
    assert tangent.tangents(blob)[0, tangent.MOVES.index("grow")].sum() > 0
