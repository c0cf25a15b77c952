"""Reading a prediction by the kind that its question expects. No answer key comes in here."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from content.questions import ComputedQuestion, Kind
from quiz.arrays import read_matrix, read_shape, read_vector
from quiz.doubt import AmbiguousError, Candidate, UnreadableError
from quiz.reading import LONGEST, NoIdeaError, tidy
from quiz.scalars import read_count, read_number, read_share
from quiz.templates import Value, percent, show

_READERS: Mapping[Kind, Callable[[str], Value]] = {
    Kind.NUMBER: read_number,
    Kind.COUNT: read_count,
    Kind.SHARE: read_share,
    Kind.SHAPE: read_shape,
    Kind.VECTOR: read_vector,
    Kind.MATRIX: read_matrix,
}
_NO_IDEA = re.compile(
    r"(?:idk|dunno|(?:i )?(?:do ?n[o']?t know|forg[eo]t|give up|have no idea)|no (?:idea|clue)"
    r"|(?:i'?m )?(?:not sure|unsure|stuck)|hint|help|pass|\?|🤷.*)[.!?]*"
)


@dataclass(frozen=True, slots=True)
class Prediction:
    # Plain numbers and lists, fit to store as JSON until the lock.
    value: Value
    echo: str


def read_answer(question: ComputedQuestion, typed: str) -> Prediction:
    """Raises UnreadableError or AmbiguousError, and neither costs an attempt."""
    text = tidy(typed)
    if not text:
        raise UnreadableError("That message holds no answer.")
    if question.kind is Kind.CHOICE and (key := _option(question.options, text)):
        value: Value = key
    elif _NO_IDEA.fullmatch(text):
        raise NoIdeaError("No problem. Would a hint help?")
    elif question.kind is Kind.CHOICE:
        options = [Candidate(label, key) for key, label in question.options.items()]
        raise AmbiguousError("Which of these do you mean?", options)
    else:
        value = _READERS[question.kind](text)
    return Prediction(value, f"Read as {show_answer(question, value)}.")


def has_no_idea(typed: str) -> bool:
    """For an answer in prose, which is otherwise not read at all."""
    return len(typed) <= LONGEST and bool(_NO_IDEA.fullmatch(tidy(typed)))


def show_answer(question: ComputedQuestion, value: Value, decimals: int | None = None) -> str:
    if isinstance(value, str):
        return question.options.get(value, value)
    if isinstance(value, Sequence):
        if question.kind is not Kind.SHAPE:
            return show(value, decimals, most=6)
        return "×".join(map(show, value)) if len(value) > 1 else f"({show(value[0])},)"
    if question.kind is Kind.SHARE:
        return f"{show(value, decimals, most=6)} ({percent(value)})"
    if question.kind is Kind.COUNT and value < 1e15:
        return f"{value:,.0f}"
    return show(value, decimals, most=6)


def _option(options: Mapping[str, str], text: str) -> str | None:
    """By its key, which a button sends, by its label, or by words that only one label has."""
    text = text.rstrip(".!")
    if text in options:
        return text
    labels = {key: tidy(label).rstrip(".!") for key, label in options.items()}
    matches = [key for key, label in labels.items() if label == text] or [
        key for key, label in labels.items() if f" {text} " in f" {label} "
    ]
    return matches[0] if len(matches) == 1 else None
