import tomllib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from compute.labs.entry import formula

EQUATIONS = tomllib.loads(r"""
morphs = [
    'p_d = A\,p_s \qquad p_s = A^{-1} p_d',
    ['A =', [['a', 'b', 't_x'], ['c', 'd', 't_y'], ['0', '0', '1']]],
]
eigenfaces = ['X_c = U \Sigma V^T', '\hat{y} = \bar{x} + V_k V_k^T (y - \bar{x})']
usps = ['W = (X^T X)^{-1} X^T Y', '\hat{y} = \mathrm{arg\,max}_j \; (x^T W)_j']
""")


def ink(lines):
    return np.asarray(Image.open(BytesIO(formula(lines, "").data)).convert("L")) < 128


@pytest.mark.parametrize(
    "lines", [*EQUATIONS.values(), ["x + " * 20 + "x"]], ids=[*EQUATIONS, "long"]
)
def test_an_equation_is_centred_and_clear_of_the_edges(lines):
    marks = ink(lines)
    rows, columns = np.nonzero(marks)
    assert columns.min() + columns.max() == pytest.approx(marks.shape[1], abs=8)
    assert min(rows.min(), columns.min(), len(marks) - rows.max()) > 40


def test_a_matrix_stands_between_two_full_height_brackets():
    marks = ink([[[["1", "2"], ["3", "4"]]]])
    heights = marks.sum(axis=0)[marks.any(axis=0)]
    assert heights[1] == heights[-2] == marks.any(axis=1).sum()


@pytest.mark.parametrize(
    ("lines", "cause"), [([r"\nonsense"], "nonsense"), ([[[["1", "2"], ["3"]]]], "same length")]
)
def test_a_bad_formula_names_its_fault(lines, cause):
    with pytest.raises(ValueError, match=cause):
        formula(lines, "")
