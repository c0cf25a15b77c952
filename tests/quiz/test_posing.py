import pytest

from quiz.posing import explain, hint, pose
from quiz.templates import TemplateError, fill, show


@pytest.mark.parametrize(
    ("fields", "stated"),
    [
        ({"precision": 2}, "to two decimals"),
        ({"precision": 0}, "nearest whole number"),
        ({"kind": "matrix", "precision": "exact"}, "exactly"),
        ({"kind": "share", "precision": 3}, "share of 1, to three decimals"),
        ({"kind": "share", "band": 0.05}, "within 5 percentage points"),
        ({"kind": "count", "band": 10}, "within 10 counts as right"),
        ({"kind": "count"}, "whole number"),
    ],
)
def test_a_posed_question_states_what_counts_as_right(question, fields, stated):
    assert stated in pose(question(**fields), {})


def test_only_the_explanation_can_name_a_revealed_value(question):
    leaky = question(text="{x} gives {y}", hint="It is {y}", explanation="{x} gives {y}")
    assert explain(leaky, {"x": 1}, {"y": 2}) == "1 gives 2"
    for before_the_lock in (pose, hint):
        with pytest.raises(TemplateError, match=r"\{y\} cannot be shown here. These can: x"):
            before_the_lock(leaky, {"x": 1})


def test_a_template_rounds_and_makes_percentages():
    values = {"v": [0.5, -1], "p": 0.99391}
    assert fill("{v} {v:2} {p} {p:%}", values) == "[0.5, −1] [0.50, −1.00] 0.9939 99.39%"


@pytest.mark.parametrize("text", ["{x.__class__}", "{x[0]}", "{x!r}", "{x:>999999}", "{1, 2} $5 {"])
def test_anything_else_in_braces_is_text(text):
    assert fill(text, {"x": [1]}) == text


def test_a_value_is_never_filled_in_again():
    assert fill("{x}", {"x": "{y}", "y": 2}) == "{y}"


@pytest.mark.parametrize(
    ("value", "shown"), [(100, "100"), (-1e-16, "0"), (1e-5, "1e−05"), (3e200, "3e+200")]
)
def test_numbers_of_any_size_stay_short(value, shown):
    assert show(value) == shown
