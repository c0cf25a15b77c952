import pytest

from quiz.doubt import AmbiguousError, UnreadableError
from quiz.reading import tidy
from quiz.scalars import read_number


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("C(5, 2) × 0.5^5", 0.3125),
        ("5 choose 2", 10),
        ("5C2/32", 0.3125),
        ("math.comb(6,3)", 20),
        ("1/C(5,2)", 0.1),
        ("5!/(2!(5-2)!)", 10),
        ("2^3!", 64),
        ("factorial(4)", 24),
    ],
)
def test_factorials_and_binomials_are_worked_out(typed, value):
    assert read_number(tidy(typed)) == pytest.approx(value)


@pytest.mark.parametrize("typed", ["(999999999)!", "C(99999999, 5000)", "(1/2)!", "5!/2!3!", "3!!"])
def test_what_is_huge_or_unclear_is_refused(typed):
    with pytest.raises(UnreadableError):
        read_number(tidy(typed))


def test_a_lone_exclamation_is_asked_about():
    with pytest.raises(AmbiguousError) as doubt:
        read_number("5!")
    assert [read_number(each.phrase) for each in doubt.value.candidates] == [5, 120]
