"""Matching what a person typed to something with a name, such as a track or a lab."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Protocol, TypeVar


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> tuple[str, ...]: ...


N = TypeVar("N", bound=Named)

_WORD = re.compile(r"\S+")
_JOINER = re.compile(r"\b(for|on|of)\s*$", re.IGNORECASE)


def find(typed: str, choices: Iterable[N], *, loosely: bool = True) -> N | None:
    """Case and punctuation matter only to tell two names apart, as with C++ and C#.

    Loosely, a name's start or a typo will do as well.
    """
    names, wanted = _index(choices), fold(typed)
    found = _look_up(typed, names)
    if found or not loosely or len(wanted) < 3:
        return found
    near = [name for name in names if name.startswith(wanted)]
    near = near or get_close_matches(wanted, names, cutoff=0.8)
    # Two different things that both fit are no match.
    return names[near[0]] if len({names[name].id for name in near}) == 1 else None


def splits(text: str, choices: Iterable[N]) -> Iterator[tuple[N, str]]:
    """Every way to take a whole name off `text`: from its start first, and the longest first."""
    names = _index(choices)
    words = list(_WORD.finditer(text))
    # A name may be typed with a space or two that it does not have.
    longest = max((name.count(" ") + 3 for name in names), default=0)
    counts = range(min(len(words), longest), 0, -1)
    for head in (words[count - 1].end() for count in counts):
        if found := _look_up(text[:head], names):
            yield found, text[head:].strip()
    for tail in (words[-count].start() for count in counts):
        if found := _look_up(text[tail:], names):
            yield found, _JOINER.sub("", text[:tail]).strip(" ,")


def split(text: str, choices: Iterable[N]) -> tuple[N | None, str]:
    """Take a name off the start or the end of `text`, and return it with the rest."""
    choices = list(choices)
    if whole := next(splits(text, choices), None):
        return whole
    if (word := _WORD.search(text)) and (found := find(word.group(), choices)):
        return found, text[word.end() :].strip()
    return None, text


def opening(text: str, choices: Iterable[N]) -> N | None:
    """The one whose id or own name opens a sentence. An alias is often too common a word."""
    spelt = spelling(text)
    for each in choices:
        called = "|".join(re.escape(spelling(name)) for name in (each.id, each.name))
        if re.match(rf"(?:{called})(?:[\s:,]|$)", spelt):
            return each
    return None


def spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def capitalised(text: str) -> str:
    """A first word with a capital or a sign of its own, such as iOS or x², is left as typed."""
    word = text.partition(" ")[0].rstrip(",.:;!?")
    plain = word.islower() and word.replace("-", "").replace("'", "").isalpha()
    return text[0].title() + text[1:] if plain and len(text[0].title()) == 1 else text


def fold(name: str) -> str:
    """Letters, their marks and digits. A name that has none, such as an emoji, stays whole."""
    spelt = spelling(name)
    kept = (char for char in spelt if char.isalnum() or unicodedata.category(char)[0] == "M")
    return spelt if spelt.isalnum() or not any(map(str.isalnum, spelt)) else "".join(kept)


def _index(choices: Iterable[N]) -> dict[str, N]:
    """Buttons carry ids, so an id outranks a name, and a name outranks an alias."""
    choices = list(choices)
    ranked = [
        *((each.id, each) for each in choices),
        *((each.name, each) for each in choices),
        *((alias, each) for each in choices for alias in each.aliases),
    ]
    forms = [(*_forms(name), each) for name, each in reversed(ranked)]
    by_fold = {folded: each for folded, _, each in forms}
    return by_fold | {spelt: each for _, spelt, each in forms}


@lru_cache(1024)
def _forms(name: str) -> tuple[str, str]:
    return fold(name), spelling(name)


def _look_up(typed: str, names: dict[str, N]) -> N | None:
    return names.get(spelling(typed)) or names.get(fold(typed))
