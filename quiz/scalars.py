"""Reading one number, count or share from tidied text."""

import re

from quiz.doubt import AmbiguousError, Candidate, UnreadableError
from quiz.expressions import UnknownWordError, evaluate
from quiz.reading import quoted
from quiz.templates import show

_HEDGE = re.compile(
    r"^(?:(?:~|=|(?:about|around|roughly|approx(?:imately)?|maybe|i think|it'?s|it is)\b\.?) ?)+"
)
# A name such as c1, det a, p(a|b) or (x, y), but no list of things and no number.
_NAMED = re.compile(r"(?=\(?[^\W\d]|[∂∇‖|])(?:[^=,;\n()]|\([^=()]*\))+?(?:=|:| is | are )\s*")


def read_number(text: str, *, whole: bool = False) -> float:
    text = unhedged(text)
    if len(choices := re.split(r",? or ", text)) > 1:
        values = [_one(choice, whole) for choice in choices]
        raise AmbiguousError(
            "Which one do you pick?",
            [Candidate(show(value), choice) for value, choice in zip(values, choices, strict=True)],
        )
    try:
        return _one(text, whole)
    except UnknownWordError as error:
        # A word after the number is probably its unit, but it might change the meaning.
        unit = re.fullmatch(r"(.*[\d)%]) ?([a-z][a-z ]*)", text)
        if not unit or error.word not in unit[2].split():
            raise
        shown = show(_one(unit[1], whole))
        raise AmbiguousError(
            f"I can't read {quoted(unit[2])}. Is your answer {shown}?", [Candidate(shown, unit[1])]
        ) from None


def read_count(text: str) -> int:
    text = unhedged(text)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        units, thousands = text.partition(".")[0], text.replace(".", "")
        if text.endswith("000"):
            raise AmbiguousError(
                f"Is that {units} or {thousands}?",
                [Candidate(units, units), Candidate(thousands, thousands)],
            )
        return int(thousands)
    value = read_number(text, whole=True)
    if value < 0 or abs(value - round(value)) > 1e-6:
        raise UnreadableError(f"I need a whole number, zero or more, and that is {show(value)}.")
    return round(value)


def read_share(text: str) -> float:
    value = read_number(text)
    if 1 < value <= 100 and not re.search("%|cent", text):
        percentage = f"{show(value)}%"
        raise AmbiguousError(
            f"A share is at most 1. Do you mean {percentage}?", [Candidate(percentage, percentage)]
        )
    if not 0 <= value <= 1:
        raise UnreadableError("A share lies between 0 and 1, or 0% and 100%.")
    return value


def unhedged(text: str) -> str:
    return _HEDGE.sub("", text).rstrip(".? ")


def unnamed(text: str) -> str:
    """What follows `name =` or `name is`, if the text starts so."""
    name = _NAMED.match(text)
    return unhedged(text[name.end() :]) if name else text


def _one(text: str, whole: bool) -> float:
    """In `y = 13/2 = 6.5` the last side is the answer, and the others must be its working."""
    *working, answer = unnamed(text).split("=")
    for side in working:
        evaluate(side.strip(), whole=True)
    return evaluate(unhedged(answer.strip()), whole=whole)
