"""Arrays as print() and repr() show them, with whatever was copied along around them."""

import re
from typing import Any

import numpy as np

from compute.checks.limits import MAX_ARRAYS, MAX_AXES
from compute.checks.pasted import PRINTED_START
from compute.checks.reading.binary import COMPLEX
from compute.checks.reading.sent import Sent, admit
from compute.checks.verdict import UnreadableError, quoted

TRUNCATED = (
    "The “...” means that numbers were left out when this was printed. "
    "Save the array with np.save and send the file, or print a slice, such as values[:20]."
)
SCIENTIFIC = re.compile(r"[\d.][eE][-+]?\d")

_OPTION = re.compile(r"\b(?:dtype|device|grad_fn|requires_grad|shape)=(?:\([^()]*\)|[^,()\[\]]*)")
_TOKEN = re.compile(r"[A-Za-z][\w.]{0,20}\(|[\[\]()]|[^\s,\[\]()]+")
_LABEL = re.compile(r"(\w+)['\"]?\s*[:=]\s*(?:[\w.]+\()?$")
_TRUTH = {"True": 1.0, "False": 0.0}


def read_printed(name: str, text: str) -> list[Sent]:
    text = _OPTION.sub("", text)
    arrays: list[Sent] = []
    position = 0
    while opening := PRINTED_START.search(text, position):
        if len(arrays) == MAX_ARRAYS:
            raise UnreadableError(
                f"That is more than {MAX_ARRAYS} arrays. "
                "If they are the rows of one, print it whole."
            )
        before = text[position : opening.start()]
        _refuse_stray_bracket(before)
        nested, position = _nested(text, opening.start())
        source = text[opening.start() : position]
        if re.search(r"\d,\d", source) and re.search(r"\d +[-\d]", source):
            raise UnreadableError(
                "Those commas could be decimal marks or separators. Write decimals with a point."
            )
        try:
            values = np.array(nested, dtype=float)
        except ValueError as error:
            raise UnreadableError("The rows differ in length. Was part of it lost?") from error
        label = _LABEL.search(before[-80:])
        scientific = bool(SCIENTIFIC.search(source))
        arrays.append(admit(label[1] if label else name, values, scientific=scientific))
    _refuse_stray_bracket(text[position:])
    if not arrays:
        raise UnreadableError("I found no numbers there.")
    return arrays


def _refuse_stray_bracket(between: str) -> None:
    if between.count("]") > between.count("["):
        raise UnreadableError("A bracket closes that never opened. Copy the array from its start.")


def _nested(text: str, start: int) -> tuple[list[Any], int]:
    """The lists that open at `start`, and where they end."""
    stack: list[tuple[str, list[Any]]] = []
    for match in _TOKEN.finditer(text, start):
        token = match[0]
        if token[-1] in "[(":
            stack.append((token, []))
            if sum(len(opener) == 1 for opener, _ in stack) > MAX_AXES or len(stack) > 2 * MAX_AXES:
                raise UnreadableError(f"That is nested more than {MAX_AXES} deep.")
        elif token in "])":
            opener, items = stack.pop()
            if not stack:
                return items, match.end()
            # A call such as np.float64(…) or array(…) adds no axis.
            stack[-1][1].extend([items] if len(opener) == 1 else items)
        else:
            stack[-1][1].append(_number(token))
    raise UnreadableError(
        "A bracket never closes, so the end is missing. Send a long array as a file: np.save."
    )


def _number(token: str) -> float:
    if token in _TRUTH:
        return _TRUTH[token]
    try:
        return float(token)
    except ValueError:
        raise not_a_number(token, "The array") from None


def not_a_number(token: str, place: str) -> UnreadableError:
    if "..." in token or token == "..":
        return UnreadableError(TRUNCATED)
    if re.search(r"[\d.]j\)?$", token):
        return UnreadableError(f"{place} {COMPLEX}")
    return UnreadableError(f"{place} has {quoted(token)} where a number should be.")
