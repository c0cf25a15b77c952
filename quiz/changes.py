"""Change one thing: an edit to a question's numbers, offered or typed, and what it moved."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from content.lesson import ComputedStep, Edit
from quiz.arrays import read_matrix, read_vector
from quiz.doubt import UnreadableError
from quiz.reading import between, tidy
from quiz.scalars import read_number
from quiz.templates import Values, show, single_number

Parameters: TypeAlias = Mapping[str, Any]

_CHANGE = re.compile(
    r"(?:(?:set|change|make) )?(?P<name>[a-z]\w*) ?(?P<at>(?:\[[-\d, ]{1,12}\] ?)*)"
    r"(?:=|:|->|→|to | (?=[-\d.]))\s*",
)


def edited(parameters: Parameters, edit: Edit) -> Parameters:
    """An edit may name a parameter that the question leaves out, which then counts as 0."""
    value = _replaced(parameters.get(edit.parameter, 0), edit.at, lambda old: old + edit.by)
    return {**parameters, edit.parameter: value}


def example(question: ComputedStep, parameters: Parameters) -> str:
    """The first edit on offer, as it would be typed."""
    edit = question.edits[0]
    value = _entry(edited(parameters, edit)[edit.parameter], edit.at)
    return _label(edit.parameter, edit.at, value)


def read_change(
    question: ComputedStep, parameters: Parameters, typed: str
) -> tuple[str, Parameters]:
    """A label for `name = value` or `name[i][j] = value`, and the parameters after it."""
    text = tidy(typed)
    names = {name.lower(): name for name, it in parameters.items() if not isinstance(it, str)}
    change = _CHANGE.match(text)
    if change is None or change["name"] not in names:
        raise UnreadableError(
            f"Name one of {', '.join(names.values())} and its new value, "
            f"as in {example(question, parameters)}."
        )
    name, at = names[change["name"]], [int(n) for n in re.findall(r"-?\d+", change["at"])]
    try:
        old = _entry(parameters[name], at)
    except (IndexError, TypeError):
        raise UnreadableError(
            f"{name} = {show(parameters[name])} has no such entry. Places count from 0."
        ) from None
    with between(text[: change.end()], ""):
        new = _read_like(old, text[change.end() :])
    if new == old:
        raise UnreadableError(f"It is {show(old)} already. Pick another value.")
    return _label(name, at, new), {
        **parameters,
        name: _replaced(parameters[name], at, lambda _: new),
    }


def moves(question: ComputedStep, before: Values, after: Values) -> list[str]:
    """A line for each watched number: whether the edit moved it, and how far."""
    lines = []
    for name, symbol in {question.value: question.symbol, **question.watch}.items():
        old, new = round(single_number(name, before), 4), round(single_number(name, after), 4)
        if old == new:
            lines.append(f"{symbol} stayed at {show(old)}.")
        else:
            way = "up" if new > old else "down"
            lines.append(f"{symbol}: {show(old)} → {show(new)}, {way} {show(abs(new - old))}.")
    return lines


def _read_like(old: object, text: str) -> Any:
    if not isinstance(old, list):
        return read_number(text)
    return read_matrix(text) if isinstance(old[0], list) else read_vector(text)


def _label(name: str, at: Sequence[int], value: Any) -> str:
    return f"{name}{''.join(f'[{index}]' for index in at)} = {show(value)}"


def _entry(value: Any, at: Sequence[int]) -> Any:
    return _entry(value[at[0]], at[1:]) if at else value


def _replaced(value: Any, at: Sequence[int], change: Callable[[Any], object]) -> object:
    if not at:
        return change(value)
    entries = list(value)
    entries[at[0]] = _replaced(entries[at[0]], at[1:], change)
    return entries
