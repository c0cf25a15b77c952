import numpy as np
import pytest

from compute.checks.agreement import agreement
from compute.checks.directions import TIES, Basis, Directions
from compute.checks.reading.sent import admit

ROWS = np.linalg.qr(np.random.default_rng(0).normal(size=(4, 4)))[0]
a, b, c, d = ROWS


def allowances(*rows):
    pair = Directions((2, 2), 4).align(np.array(rows), Basis(ROWS, np.array([5.0, 2, 2, 1])))
    return agreement(pair, admit("", pair.yours).precision)


@pytest.mark.parametrize("rows", [(a, 0.6 * b + 0.8 * c, 0.8 * b - 0.6 * c), (a, c)])
def test_any_basis_of_a_tied_eigenspace_agrees(rows):
    assert TIES in allowances(*rows)


@pytest.mark.parametrize(
    "rows",
    [(a, b, b), (a, b, 0.6 * b + 0.8 * c), (0.8 * a + 0.6 * b, 0.8 * b - 0.6 * a), (b, c), (a, d)],
)
def test_repeated_mixed_or_skipped_directions_do_not(rows):
    assert allowances(*rows) is None
