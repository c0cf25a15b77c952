"""What all the readers of answers share."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from quiz.doubt import AmbiguousError, Candidate, UnreadableError

LONGEST = 1000

_FRACTION = re.compile(r"(?:(\d+) ?)?([¼-¾⅐-⅞])")
_POWER = re.compile(r"[⁺⁻]?[⁰¹²³⁴-⁹]+")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−‐‑‒–—―➖", "-")
    | dict.fromkeys("×✕✖·⋅∙•∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys('`"“”\ufe0f', "")
    | {"≈": "=", "⟨": "(", "⟩": ")", "{": "(", "}": ")", "\r": "\n", "٫": "."}
)


class NoIdeaError(UnreadableError):
    """The person said that they do not know, which is the moment to offer a hint."""


def tidy(text: str) -> str:
    """Undo what phones and editors do to mathematics. Line breaks stay, since they end rows."""
    if len(text) > LONGEST:
        raise UnreadableError(f"That is over {LONGEST:,} characters. Send just the answer.")
    # These go before NFKC, which would turn 6½ into 61/2 and 10⁻³ into 10−3.
    text = _FRACTION.sub(lambda m: f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})", text)
    text = _POWER.sub(r"^(\g<0>)", text).replace("ᵀ", "^t").replace("º", "°")
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).lower()
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = re.sub(r"\b(?:minus|negative)\b *", "-", re.sub(r"[^\S\n]+", " ", text))
    return re.sub(r"\s*\n\s*", "\n", text).strip()


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 30 else f"“{text[:29]}…”"


@contextmanager
def between(before: str, after: str) -> Iterator[None]:
    """While a part is read, widen its candidates' phrases to stand for the whole."""
    try:
        yield
    except AmbiguousError as doubt:
        whole = [Candidate(each.label, before + each.phrase + after) for each in doubt.candidates]
        raise AmbiguousError(str(doubt), whole) from None
