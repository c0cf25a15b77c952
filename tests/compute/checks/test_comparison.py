import numpy as np
import pytest

from compute.checks import Outcome, compare

A = np.random.default_rng(0).normal(size=(4, 4))
V = np.sqrt([87, 18, 6, 2, 0.2])


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (A, A, "in every entry"),
        (A, A.T, "up to transposition."),
        (A, A * [1, -1, 1, -1], "up to the sign of columns."),
        (A, -A[::-1], "the sign of rows and the order of rows"),
        (V, V[::-1], "up to order"),
        (A, A.round(3), "rounding"),
        (A.round(3), A, "rounding"),
        (A, A.ravel(), "flattening"),
    ],
)
def test_agreement_says_up_to_what(first, second, words):
    verdict = compare(str(first), repr(second))
    assert verdict.outcome is Outcome.AGREES
    assert verdict.text.count("✅") == 1
    assert words in verdict.text


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (V, V * 199 / 200, "n for n − 1 in a variance, with n near 200"),
        (V, V * 7290 / 7291, "n for n − 1"),
        (V, np.sqrt(199 * V), "singular values for eigenvalues"),
        (V, np.radians(V), "degrees for radians"),
        (V, V * 255, "0 to 255"),
        (A, A * [1, 2, 3, 4], "not normalised"),
        (A, np.linalg.inv(A), "forward for inverse"),
        (A, A - A.mean(axis=0), "mean subtracted"),
    ],
)
def test_a_regular_difference_is_named(first, second, words):
    verdict = compare(str(first), str(second))
    assert verdict.outcome is Outcome.SLIP
    assert words in verdict.text


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (A, A + np.eye(4) / 100),
        (A, np.zeros((4, 4))),
        (np.zeros(3), [1, 5, 2]),
        (V, V * [1, -1, 1, 1, 1]),
        ([1000000, 2000000], [1000001, 2000000]),
        ([1, 2, 3], [1.2, 2.4, 2.9]),
        ([1e12, 0.5], [1e12, 3.25]),
        ([3e6, 0.1, 0.5], [3e6, 0.9, 0.2]),
    ],
)
def test_any_other_difference_gets_a_size_and_a_picture(first, second):
    verdict = compare(str(first), str(second))
    assert verdict.outcome is Outcome.DIFFERS
    assert "✅" not in verdict.text
    assert " is at [" in verdict.text
    assert verdict.pictures[0].data.startswith(b"\x89PNG")


@pytest.mark.parametrize("paste", ["mine: [1.5 2.5]\nnumpy: [-1.5 -2.5]", "1 2\n3 4\n\n1 3\n2 4"])
def test_one_paste_may_hold_both(paste):
    assert compare(paste).outcome is Outcome.AGREES


@pytest.mark.parametrize(
    ("pastes", "cause"), [(["[1 2]"], "found 1"), (["[1 2]", "[1 2 3]"], "second is 3 numbers")]
)
def test_what_cannot_be_compared_is_explained(pastes, cause):
    verdict = compare(*pastes)
    assert verdict.outcome is Outcome.UNREADABLE
    assert cause in verdict.text
