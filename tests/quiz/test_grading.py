import pytest

from quiz.attempts import Outcome
from quiz.grading import grade

ROTATION = [[0.8660254, -0.5], [0.5, 0.8660254]]
CLOCKWISE = [[0.87, 0.5], [-0.5, 0.87]]


@pytest.mark.parametrize(
    ("fields", "truth", "predictions"),
    [
        ({}, 0.7740, {"right": [0.77, 0.774, 0.7712, 0.778], "close": [0.78, 0.8], "wrong": [0.7]}),
        ({}, 0.125, {"right": [0.12, 0.13, 0.125], "slip": [-0.13]}),
        ({}, 0, {"right": [0, -0.0, 0.004], "close": [0.01], "wrong": [0.1]}),
        ({"precision": "exact"}, 5, {"right": [5.0, 0.1 * 50], "close": [5.01], "wrong": [6]}),
        ({"kind": "count"}, 2**40, {"right": [2**40], "close": [2**40 + 1]}),
        (
            {"kind": "share", "band": 0.05},
            0.9939,
            {"right": [0.9439, 1], "close": [0.9], "wrong": [0.6]},
        ),
        ({"kind": "shape"}, [10, 3072], {"slip": [[3072, 10]], "wrong": [[10, 3073], [30720]]}),
        ({"kind": "shape"}, [10], {"right": [[10], [10, 1]], "wrong": [[1, 10]]}),
        ({"kind": "vector"}, [2, 3], {"close": [[2, 3.1]], "wrong": [[2, 3, 0], [2, 4]]}),
        ({"kind": "matrix"}, ROTATION, {"right": [[[0.87, -0.5], [0.5, 0.866]]]}),
        ({"kind": "choice", "options": {"a": "A", "b": "B"}}, "a", {"right": "a", "wrong": "b"}),
    ],
)
def test_outcomes_and_only_right_carries_the_tick(question, fields, truth, predictions):
    for outcome, values in predictions.items():
        for value in values:
            result = grade(question(**fields), value, {"y": truth}, {})
            assert result.outcome == outcome, value
            assert ("✅" in result.verdict) == (outcome == "right")


@pytest.mark.parametrize(
    ("kind", "truth", "prediction", "name"),
    [
        ("number", -8, 8, "sign is flipped"),
        ("vector", [-8, -5], [8, 5], "Every sign"),
        ("vector", [-8, -5], [-8, 5], "One entry"),
        ("vector", [2, 3], [3, 2], "reverse order"),
        ("matrix", ROTATION, CLOCKWISE, "transpose"),
        ("shape", [10, 3072], [3072, 10], "transpose"),
    ],
)
def test_common_slips_are_named(question, kind, truth, prediction, name):
    assert name in grade(question(kind), prediction, {"y": truth}, {}).verdict


def test_the_experiments_own_name_for_a_slip_comes_first(question):
    slips = {"y": {"That turns clockwise.": CLOCKWISE}}
    verdict = grade(question("matrix"), CLOCKWISE, {"y": ROTATION}, slips).verdict
    assert verdict.startswith("Not quite. That turns clockwise.")


def test_a_slip_is_named_even_when_it_is_close(question):
    result = grade(question("count"), 30720, {"y": 30730}, {"y": {"No bias.": 30720}})
    assert result.verdict == "Not quite. No bias.\ny = 30,730."


def test_a_slip_that_happens_to_give_the_answer_is_right(question):
    assert grade(question(), 2, {"y": 2}, {"y": {"No bias.": 2}}).verdict == "✅ y = 2."


def test_the_verdict_shows_two_more_digits_than_were_asked_for(question):
    assert grade(question(), 0.77, {"y": 0.774004}, {}).verdict == "✅ y = 0.7740."


def test_show_me_reveals_without_judging(question):
    result = grade(question(), None, {"y": 2.5}, {})
    assert (result.outcome, result.verdict) == (Outcome.SHOWN, "y = 2.5.")
