"""A phrase as plain tokens, and a cursor that takes them by pattern."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from bot.habit.words import quoted
from quiz.doubt import UnreadableError

T = TypeVar("T")

MAX_CHARACTERS = 300

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split(), 1)} | _TENS

_TOKEN = re.compile(
    rf"""
      [0-9]{{4}}-[0-9]{{1,2}}-[0-9]{{1,2}}          # 2027-03-12
    | [0-9]{{1,2}}-[0-9]{{1,2}}-[0-9]{{4}}          # 12-03-2027
    | [0-9],[0-9]{{1,2}}(?=\s*h|$)                  # 1,5h
    | (?:(?<!\w)\.)?[0-9]+(?:[:./][0-9]+)*          # 8, 8:30, .5, 3/4
    | (?<![a-z])[ap]\.\s?m\b                        # a.m.
    | (?:{"|".join(_TENS)})[-\s]?five\b
    | [^\W\d_]+
    | [^\s.!?"“”„«»()*_~]
    | \n
    """,
    re.VERBOSE,
)


def refuse_long(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"That is too long: I read up to {MAX_CHARACTERS} characters here.")


def plain(text: str) -> str:
    """Undo what phones do to text: capitals, apostrophes, and odd spaces, dashes and digits."""
    # The space keeps 1½ from becoming 11/2.
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", re.sub("['‘’‚‛`´ʼ′]", "", text))
    text = unicodedata.normalize("NFKC", text).casefold().replace("⁄", "/")
    text = re.sub("[-‐-―−]+", "-", text)
    return "".join(char for char in text if unicodedata.category(char) != "Cf").strip()


def _canonical(token: str) -> str:
    if tens := re.fullmatch(r"([a-z]+ty)\W?five", token):
        return str(_TENS[tens[1]] + 5) if tens[1] in _TENS else token
    if re.fullmatch(r"[ap]\.\s?m", token):
        return f"{token[0]}m"
    return ";" if token == "\n" else str(_NUMBERS.get(token, token))


@cache
def _whole_tokens(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern}) ", re.ASCII)


class Words:
    """Patterns see the tokens with one space after each, so "8pm," is matched by "8 pm ,"."""

    def __init__(self, text: str) -> None:
        refuse_long(text)
        self._text = plain(text)
        self._typed = list(_TOKEN.finditer(self._text))
        self._line = "".join(f"{_canonical(token[0])} " for token in self._typed)
        self.position = 0

    def __bool__(self) -> bool:
        return self.position < len(self._line)

    def peek(self, pattern: str) -> re.Match[str] | None:
        return _whole_tokens(pattern).match(self._line, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.position = found.end()
        return found

    def follows(self, pattern: str) -> bool:
        """Whether the tokens just taken match the pattern."""
        return bool(re.search(f"(?:^| )(?:{pattern}) $", self._line[: self.position]))

    def take_after(self, pattern: str, piece: "Callable[[Words], T | None]") -> T | None:
        """Take the pattern and then the piece, or take nothing."""
        start = self.position
        if self.take(pattern) and (found := piece(self)) is not None:
            return found
        self.position = start
        return None

    def typed(self, start: int, end: int | None = None) -> str:
        """What was typed from one position to another, or to the cursor."""
        first, last = (self._line.count(" ", 0, at) for at in (start, end or self.position))
        return self._text[self._typed[first].start() : self._typed[last - 1].end()]

    def unreadable(self) -> UnreadableError:
        if not self:
            return UnreadableError("Something is missing there.")
        return UnreadableError(
            f"I couldn't read {quoted(self.typed(self.position, len(self._line)))}."
        )

    def finish(self) -> None:
        self.take("(?:[,;] )?(?:please|pls|thanks)|[,;]")
        if self:
            raise self.unreadable()


@contextmanager
def suggesting(*examples: str) -> Iterator[None]:
    """The shared pieces know the cause of a refusal; only their reader knows a good example."""
    try:
        yield
    except UnreadableError as error:
        raise UnreadableError(f"{error} Try {' or '.join(map(quoted, examples))}.") from None
