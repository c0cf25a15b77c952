"""Judging a locked prediction against the computed value."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from content.questions import ComputedQuestion, Kind
from quiz.answers import show_answer
from quiz.attempts import Outcome
from quiz.templates import Value, Values, look_up

CLOSE_SHARE = 0.05
# Absorbs binary rounding, so that 0.12 and 0.13 are both right for 0.125.
_DUST = 1e-9

_OPENINGS = {
    Outcome.RIGHT: "✅ ",
    Outcome.CLOSE: "Close. ",
    Outcome.SLIP: "Not quite. ",
    Outcome.WRONG: "Not this time. ",
    Outcome.SHOWN: "",
}


@dataclass(frozen=True, slots=True)
class Grade:
    outcome: Outcome
    # What opens the reveal. It holds the value, and names the slip if there was one.
    verdict: str


def grade(
    question: ComputedQuestion,
    prediction: Value | None,
    values: Values,
    slips: Mapping[str, Values],
) -> Grade:
    """`values` and `slips` are the experiment's. No prediction means Show me."""
    truth = look_up(question.value, values)
    outcome, slip = Outcome.SHOWN, ""
    if prediction is not None:
        outcome, slip = _judge(question, prediction, truth, slips.get(question.value, {}))
    link = ":" if question.kind is Kind.CHOICE else " ="
    shown = show_answer(question, truth, _decimals(question.precision, truth))
    # A slip goes before the value, or its "That is…" would seem to describe the right answer.
    opening = _OPENINGS[outcome] + (slip and f"{slip}\n")
    return Grade(outcome, f"{opening}{question.symbol}{link} {shown}.")


def _decimals(precision: int | str | None, truth: Value) -> int | None:
    """Two more than were asked for show which way the rounding went, if there was any."""
    if not isinstance(precision, int):
        return None
    is_round = _agree(truth, truth, lambda entry, _: abs(round(entry, precision) - entry) < _DUST)
    return None if is_round and precision <= 4 else precision + 2


def _judge(
    question: ComputedQuestion, prediction: Value, truth: Value, slips: Values
) -> tuple[Outcome, str]:
    def matches(target: Value) -> bool:
        if question.kind is Kind.SHAPE:
            return _sizes(prediction) == _sizes(target)
        return _agree(prediction, target, lambda got, want: _right(question, got, want))

    if matches(truth):
        return Outcome.RIGHT, ""
    # The experiment's own come first: it knows that a transposed rotation turns clockwise.
    for name, value in (*slips.items(), *_common_slips(question, truth)):
        if matches(value):
            return Outcome.SLIP, name
    if question.kind is not Kind.SHAPE and _agree(
        prediction, truth, lambda got, want: _close(question, got, want)
    ):
        return Outcome.CLOSE, ""
    return Outcome.WRONG, ""


def _agree(got: Value, want: Value, test: Callable[[float, float], bool]) -> bool:
    """Whether the two have one shape, and every pair of entries passes."""
    if isinstance(got, str) or isinstance(want, str):
        return got == want
    if isinstance(got, Sequence) and isinstance(want, Sequence):
        return len(got) == len(want) and all(
            _agree(*pair, test) for pair in zip(got, want, strict=True)
        )
    return not isinstance(got, Sequence) and not isinstance(want, Sequence) and test(got, want)


def _right(question: ComputedQuestion, got: float, want: float) -> bool:
    if question.band is not None:
        return abs(got - want) <= question.band + _DUST
    if isinstance(question.precision, int):
        # Extra digits never cost anything: right as typed, or right once rounded as asked.
        error = min(abs(got - want), abs(round(got, question.precision) - want))
        return error <= 0.5 / 10.0**question.precision + _DUST
    return math.isclose(got, want, rel_tol=1e-14, abs_tol=_DUST)


def _close(question: ComputedQuestion, got: float, want: float) -> bool:
    if question.band is not None:
        return abs(got - want) <= 2 * question.band + _DUST
    last_digit = 10.0**-question.precision if isinstance(question.precision, int) else 0
    return abs(got - want) <= max(last_digit, CLOSE_SHARE * abs(want)) + _DUST


def _sizes(shape: Value) -> list[Value]:
    """A column of ten is written (10,) or 10×1, and both are right."""
    sizes: list[Value] = list(shape) if isinstance(shape, Sequence) else [shape]
    return sizes[:1] if sizes[1:] == [1] else sizes


def _common_slips(question: ComputedQuestion, truth: Value) -> Iterator[tuple[str, Value]]:
    if question.band is not None or isinstance(truth, str):
        return
    if not isinstance(truth, Sequence):
        yield "The size is right, but the sign is flipped.", -truth
    elif question.kind is Kind.SHAPE:
        yield "That is the shape of the transpose: rows come first.", truth[::-1]
    else:
        if question.kind is Kind.MATRIX:
            rows = [row for row in truth if isinstance(row, Sequence)]
            yield "That is the transpose: rows and columns are swapped.", [*zip(*rows, strict=True)]
        yield "Every sign is flipped.", _negated(truth)
        if question.kind is Kind.VECTOR:
            yield "The entries are right, but in reverse order.", truth[::-1]
        for flipped in _one_sign_flipped(truth):
            yield "One entry has the wrong sign.", flipped


def _negated(value: Value) -> Value:
    if isinstance(value, str):
        return value
    return [_negated(entry) for entry in value] if isinstance(value, Sequence) else -value


def _one_sign_flipped(value: Value) -> Iterator[Value]:
    if isinstance(value, str) or not isinstance(value, Sequence):
        yield _negated(value)
        return
    for index, entry in enumerate(value):
        for flipped in _one_sign_flipped(entry):
            yield [*value[:index], flipped, *value[index + 1 :]]
