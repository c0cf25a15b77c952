import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quiz.answers import read_answer
from quiz.doubt import AmbiguousError, UnreadableError
from quiz.reading import NoIdeaError

ROTATION = [[0.866, -0.5], [0.5, 0.866]]
SQUARE = [[1, 2], [3, 4]]
READINGS = {
    "number": [
        (2, ["Two", "c1 = 2", "２", "2.", "+2", "I think it's 2", "`2`", "P(A|B) = 2", "2\u200b"]),
        (-8, ["−8", "minus 8", "Negative eight", "– 8", "∂L/∂w = -8", "-2^3", "(-2)³"]),
        (6.5, ["6,5", "13/2", "6½", "6 ½", "6 1/2", "six and a half", "y = 13/2 = 6.5", "13÷2"]),
        (-6.5, ["-6½", "-6 1/2"]),
        (0.774, [".774", "0,774", ",774", "7.74e-1", "77.4%"]),
        (0.77, ["~0.77", "ŷ ≈ 0,77", "about 0.77?", "y = ~0.77"]),
        (0.001, ["10⁻³", "10^-3", "1E-3", "10**(-3)"]),
        (0.866, ["√3/2", "sqrt(3)/2", "cos30", "cos 30°", "cos(30)", "np.cos(np.pi/6)", "½√3"]),
        (-0.5, ["sin -30", "-sin(π/6)", "minus half", "cos(2pi/3)"]),
        (30730, ["3072×10+10", "3072 x 10 + 10", "30 730", "30.73k", "10(3072+1)"]),
        (1231.5, ["1,231.5", "1.231,5", "1 231,5", "1'231.5"]),
        (1.231, ["1.231"]),
        (0.7311, ["1/(1+e^-1)", "1/(1+exp(-1))"]),
        (8, ["2^3", "log2(256)", "2**3", "08"]),
        (4.472, ["2 root 5", "2√5", "the answer is √20", "σ₁: 4.472"]),
        (21, ["twenty-one", "Twenty one"]),
        (2 / 3, ["two thirds", "⅔", "2 out of 3"]),
    ],
    "count": [
        (30730, ["30,730", "30 730", "30\u202f730", "30.730", "30_730", "3,072*10+10"]),
        (1048576, ["1,048,576", "1.048.576", "2²⁰"]),
        (200, ["200.0", "two hundred"]),
    ],
    "share": [(0.994, ["99,4 %", "0.994", "99.4 per cent", "497/500"]), (1, ["1", "100%"])],
    "shape": [
        (
            [10, 3072],
            [
                *("10x3072", "(10, 3072)", "10 × 3,072", "10 by 3072", "10,3072", "10 3072"),
                *("W = 10*3072", "torch.Size([10, 3072])", "(10, 3,072)", "10X3072."),
            ],
        ),
        ([10], ["(10,)", "10"]),
        ([10, 784], ["(10,784)"]),
        ([32, 32, 3], ["32x32x3"]),
    ],
    "vector": [
        ([2, 3], ["2,3", "(2, 3)", "[2 3]", "2 and 3", "2\n3", "[[2], [3]]", "[2, 3]ᵀ", "⟨2,3⟩"]),
        ([2, 3], ["r = (2, 3)", "w = 2, b = 3", "w=2 b=3", "two, three", "[[2, 3]]", "1 + 1 3"]),
        ([-8, -5], ["-8 -5", "−8,−5", "minus 8 minus 5", "-[8, 5]", "(-8), (-5)"]),
        ([0.73, 0.5], ["0,73; 0,5", "0,73 0,5", "0,73, 0,5", ".73,.5", "[0.73 0.5 ]"]),
        ([6, 3, 2], ["array([6., 3., 2.])", "[6. 3. 2.]", "6,3,2", "6,3,2,", "6,3,2, "]),
        ([6, 3], ["np.array([6, 3], dtype=np.int64)", "[np.float64(6.0), np.float64(3.0)]"]),
        ([-2, 3], ["(x, y) = (-2, 3)", "x: -2, y: 3", "the centres are -2 and 3"]),
        ([100, 200, 300, 400], ["[100 200\n 300 400]"]),
        ([0.6, 0.8], ["1/5 [3, 4]", "[3, 4]/5", "3/5, 4/5", "(1+2)/5, (2+2)/5", "⅗ ⅘"]),
    ],
    "matrix": [
        (
            ROTATION,
            [
                "[[.866,-.5],[.5,.866]]",
                ".866 -.5\n.5 .866",
                "cos30 -sin30; sin30 cos30",
                "cos 30° −sin 30°\r\n\r\nsin 30° cos 30°",
                "R = [√3/2, -1/2; 1/2, √3/2]",
                "0,866 -0,5; 0,5 0,866",
                "[[ 0.866 -0.5  ]\n [ 0.5    0.866]]",
                "array([[ 0.866, -0.5  ],\n       [ 0.5  ,  0.866]])",
                "½[[√3, -1], [1, √3]]",
                "(√3/2) (-½); (½) (√3/2)",
            ],
        ),
        (SQUARE, ["1/2 * (2 4; 6 8)", "(1 2; 3 4)"]),
        (SQUARE, ["1,2;3,4", "(1,2),(3,4)", "1 2, 3 4", "|1 2|\n|3 4|", "```\n1\t2\n3\t4\n```"]),
    ],
}
OPTIONS = {"up": "The loss rises", "down": "The loss falls", "same": "No change"}


@pytest.mark.parametrize("kind", READINGS)
def test_each_spelling_is_read_as_what_was_meant(question, kind):
    for value, spellings in READINGS[kind]:
        for typed in spellings:
            read = read_answer(question(kind), typed).value
            np.testing.assert_allclose(
                np.array(read, float), np.array(value, float), 1e-4, err_msg=typed, strict=True
            )


@pytest.mark.parametrize(
    ("kind", "typed", "meanings"),
    [
        ("number", "1,231", [1.231, 1231]),
        ("number", "y = 2*1,231", [2.462, 2462]),
        ("number", "2 or 3", [2, 3]),
        ("number", "12 ms", [12]),
        ("number", "cos 1", [math.cos(math.radians(1)), math.cos(1)]),
        ("number", "log(100)", [math.log(100), math.log2(100), 2]),
        ("count", "2.000", [2, 2000]),
        ("count", "30,730 parameters", [30730]),
        ("share", "99.4", [0.994]),
        ("shape", "10,784", [[10, 784], [10784]]),
        ("vector", "1,231; 2", [[1.231, 2], [1231, 2]]),
        ("vector", "0,73,0,5", [[0.73, 0.5], [0, 73, 0, 5]]),
        ("vector", "0,5, 2", [[0.5, 2], [0, 5, 2]]),
        ("matrix", "1,231 0; 0 1", [[[1.231, 0], [0, 1]], [[1231, 0], [0, 1]]]),
    ],
)
def test_ambiguity_offers_candidates_that_each_settle_it(question, kind, typed, meanings):
    with pytest.raises(AmbiguousError) as doubt:
        read_answer(question(kind), typed)
    settled = [read_answer(question(kind), each.phrase).value for each in doubt.value.candidates]
    for read, meant in zip(settled, meanings, strict=True):
        np.testing.assert_allclose(read, meant)


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("number", "1/0", "divides by zero"),
        ("number", "nan", "“nan”"),
        ("number", "9^9^9", "too large"),
        ("number", "1e999", "too large"),
        ("number", "√-1", "no real value"),
        ("number", "(-8)^0.5", "no real value"),
        ("number", "2 3", "more than one number"),
        ("number", "1,2,3", "more than one number"),
        ("number", "w = 2, b = 1", "more than one number"),
        ("number", "1/2π", "brackets"),
        ("number", "cos π/6", "brackets"),
        ("number", "3 +", "missing"),
        ("number", "()", "missing"),
        ("number", "  ", "no answer"),
        ("number", "__import__('os').system('true')", "can't read"),
        ("number", "(1).__class__", "can't read"),
        pytest.param("number", "(" * 400 + "1" + ")" * 400, "too long", id="deep"),
        pytest.param("matrix", "1 " * 600, "1,000 characters", id="long"),
        ("count", "2.5", "whole number"),
        ("count", "-3", "zero or more"),
        ("share", "120%", "between 0 and 1"),
        ("vector", "[0.1 0.2 ... 0.9]", "slice or a file"),
        ("matrix", "[[1 2 … 9]]", "truncated"),
        ("vector", "7", "two or more"),
        ("vector", "[1, 2", "brackets"),
        ("vector", "1, , 2", "missing"),
        ("matrix", "1 2 3 4", "semicolon"),
        ("matrix", "1 2; 3", "One row has 1"),
    ],
)
def test_unreadable_text_is_told_the_cause(question, kind, typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_answer(question(kind), typed)


@pytest.mark.parametrize("typed", ["idk", "I don’t know.", "no idea", "???", "🤷‍♀️"])
def test_not_knowing_is_offered_a_hint(question, typed):
    with pytest.raises(NoIdeaError, match="hint"):
        read_answer(question(), typed)


@pytest.mark.parametrize(
    ("kind", "typed", "shown"),
    [
        ("number", "0,77", "0.77"),
        ("number", "-0", "0"),
        ("number", "0.123456", "0.123456"),
        ("count", "30730", "30,730"),
        ("share", "99,4 %", "0.994 (99.4%)"),
        ("shape", "(10, 3072)", "10×3072"),
        ("vector", "-8 -5", "[−8, −5]"),
        ("matrix", "1 2; 3 4", "[[1, 2], [3, 4]]"),
    ],
)
def test_the_reading_is_echoed(question, kind, typed, shown):
    assert read_answer(question(kind), typed).echo == f"Read as {shown}."


@pytest.mark.parametrize("typed", ["down", "the loss falls.", "Falls"])
def test_a_choice_is_read_by_key_label_or_its_own_word(question, typed):
    prediction = read_answer(question("choice", options=OPTIONS), typed)
    assert (prediction.value, prediction.echo) == ("down", "Read as The loss falls.")


def test_a_word_that_two_choices_share_is_asked_about(question):
    with pytest.raises(AmbiguousError) as doubt:
        read_answer(question("choice", options=OPTIONS), "loss")
    assert [each.phrase for each in doubt.value.candidates] == list(OPTIONS)


PIECES = [
    *"0192.,,;  \n()[]()+-*/^=%√π½²⁻°ex|'_~",
    *("9^9", "1e308", "1,231", "cos", "log", "sqrt", " or ", "two", "half", "lambda", "array("),
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=12))
def test_any_text_gives_finite_numbers_or_a_message(question, typed):
    for kind in READINGS:
        try:
            said = json.dumps(read_answer(question(kind), typed).value, allow_nan=False)
        except (UnreadableError, AmbiguousError) as error:
            said = str(error)
        assert said


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.integers(-(10**6), 10**6), min_size=6, max_size=6))
def test_whatever_numpy_prints_is_read_back(question, entries):
    matrix = np.reshape(entries, (2, 3)) / 100
    for kind, array in (("matrix", matrix), ("vector", matrix[0])):
        for typed in (str(array), repr(array), str(array.tolist()), str(list(array))):
            np.testing.assert_allclose(read_answer(question(kind), typed).value, array)
