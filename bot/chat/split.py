"""Fitting a reply to a phone and to a platform's limits."""

import math
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence

from bot.chat.reply import Button
from bot.chat.text import Span, Text

# What one row of buttons shows on a narrow phone, in characters, and what each border takes of it.
ROW_WIDTH = 42
BUTTON_PADDING = 3
BUTTONS_PER_ROW = 5

_BREAKS = ("\n\n", "\n", " ")
_JOINER = "\N{ZERO WIDTH JOINER}"


def units(text: str) -> int:
    """Length in UTF-16 units, which is never below what either platform counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(text: Text, fits: Callable[[Text], bool]) -> list[Text]:
    """Pieces that each fit. Only the white space between two pieces is left out."""
    pieces = []
    while not fits(text):
        plain = str(text)
        end, resume = _break(plain, _room(text, fits))
        pieces.append(_slice(text, 0, end))
        text = _slice(text, resume, len(plain))
    return [piece for piece in (*pieces, text) if str(piece).strip()]


def _room(text: Text, fits: Callable[[Text], bool]) -> int:
    """The length of the longest beginning that fits."""
    lengths = range(1, len(str(text)))
    return max(1, bisect_left(lengths, True, key=lambda end: not fits(_slice(text, 0, end))))


def _break(plain: str, room: int) -> tuple[int, int]:
    """Where this piece ends and where the next begins."""
    # A break in the first half would leave a stub, so a lesser one further on is preferred.
    for earliest in (room // 2, 0):
        for gap in _BREAKS:
            if (end := plain.rfind(gap, earliest, room + len(gap))) > 0:
                return end, end + len(gap)
    end = next((end for end in range(room, room // 2, -1) if not _inside_letter(plain, end)), room)
    return end, end


def _inside_letter(plain: str, index: int) -> bool:
    """Whether a cut here would part an accent from its letter, or a joined emoji."""
    before, after = plain[index - 1], plain[index]
    return _JOINER in (before, after) or unicodedata.category(after) in ("Mn", "Mc", "Me", "Sk")


def _slice(text: Text, start: int, end: int) -> Text:
    spans = []
    offset = 0
    for span in text.spans:
        if offset >= end:
            break
        if part := span.text[max(0, start - offset) : end - offset]:
            spans.append(Span(part, span.style))
        offset += len(span.text)
    return Text(tuple(spans))


def rows(buttons: Sequence[Button], at_most: int | None = None) -> list[Sequence[Button]]:
    """Rows in which every label can be read, in order. Too many rows are packed tighter."""
    laid_out: list[Sequence[Button]] = []
    for button in buttons:
        if laid_out and _readable(row := [*laid_out[-1], button]):
            laid_out[-1] = row
        else:
            laid_out.append([button])
    if at_most is None or len(laid_out) <= at_most:
        return laid_out
    width = math.ceil(len(buttons) / at_most)
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def _readable(row: Sequence[Button]) -> bool:
    # Telegram gives each button of a row the same width, so the longest label decides.
    widest = max(units(button.label) for button in row) + BUTTON_PADDING
    return len(row) <= BUTTONS_PER_ROW and widest * len(row) <= ROW_WIDTH
