"""Tells pasted arrays from prose, cheaply and without NumPy."""

import re
from unicodedata import normalize

NUMBER = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|nan|inf)"
# A bracket that opens on a number. After a word it is a subscript, as in x[0] or Out[3].
PRINTED_START = re.compile(
    rf"(?<![\w\[])(?<!\bIn )(?<!Size\()\[(?!\d+ rows x)"
    rf"(?=(?:[\s\[(]|[\w.]{{1,20}}\(){{0,80}}+(?:{NUMBER}|True|False))"
)

_SIGNS = {"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", "…": "...", "\u200b": "", "`": ""}
_FULL_WIDTH = re.compile("[！-～]+")
_NUMPY_WORDS = re.compile(
    r"\b(?:np\.\w+|torch\.\w+|array|tensor|matrix|dtype|shape|u?int\d+|float\d+|device|grad_fn)\b"
)
_SCORE_WORD = r"acc(?:uracy)?|error rate|errors?|mistakes?|wrong|right|correct|mse"
_SCORE = re.compile(
    rf"(?:i (?:got|get|have) )?(?:(?:test )?(?P<before>{_SCORE_WORD}) ?(?:[:=]|is|of)? ?)?"
    r"(?:np\.\w+\()?(?P<number>\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,20})\)? ?(?P<percent>%)?"
    rf"(?: (?P<after>{_SCORE_WORD})(?: (?:in|of|out of) \d+)?)?[.!]?"
)
# How a program prints a score. "3 mistakes" may as well be a note.
_PRINTED_SCORE = re.compile(r"\d+ errors in \d+|(?:accuracy|mse) ?[:=] ?[\d.]+%?", re.IGNORECASE)


def lone_score(text: str) -> tuple[str, float] | None:
    """The name, if any, and the value of a score such as "88.5%" or "20 errors in 200"."""
    score = _SCORE.fullmatch(" ".join(text[:200].casefold().split()))
    # 1,302 could be read two ways.
    if score is None or re.fullmatch(r"[1-9]\d{0,2},\d{3}", score["number"]):
        return None
    value = float(score["number"].replace(",", "."))
    return score["before"] or score["after"] or "", value / 100 if score["percent"] else value


def plain_signs(text: str) -> str:
    """Undoes what phones and chat apps do to minus signs, dots and code."""
    for fancy, plain in _SIGNS.items():
        text = text.replace(fancy, plain)
    return _FULL_WIDTH.sub(lambda wide: normalize("NFKC", wide[0]), text)


def looks_like_array(text: str) -> bool:
    """Whether a message is mostly printed numbers, as opposed to a note that mentions some."""
    text = plain_signs(text[:4000])
    if _PRINTED_SCORE.fullmatch(text.strip()):
        return True
    rest, numbers = re.subn(rf"(?<![\w.]){NUMBER}", " ", _NUMPY_WORDS.sub(" ", text))
    words = len(re.findall(r"[^\W\d_]+", rest))
    if PRINTED_START.search(text):
        # A label such as "eigenvalues:" may come first; a sentence may not.
        labels = len(re.findall(r"[^\W\d]\s*[:=]", rest))
        return numbers >= 2 and words - labels <= numbers // 4
    return numbers >= 4 and words <= numbers // 8 and not re.search(r"\d[:/-]\d", text)
