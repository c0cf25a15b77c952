"""Matching what a person typed to something with a name, such as a track or a lab."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Protocol, TypeVar


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> tuple[str, ...]: ...


N = TypeVar("N", bound=Named)

_LONGEST_NAME = 5  # words
_WORD = re.compile(r"\S+")
_JOINER = re.compile(r"\b(for|on|of)\s*$", re.IGNORECASE)


def find(typed: str, choices: Iterable[N], *, loosely: bool = True) -> N | None:
    """Case and punctuation never matter. Loosely, a name's start or a typo will do as well."""
    wanted = _fold(typed)
    names = {_fold(name): it for it in choices for name in (*it.aliases, it.name, it.id)}
    if not wanted or wanted in names or not loosely or len(wanted) < 3:
        return names.get(wanted) if wanted else None
    near = [name for name in names if name.startswith(wanted)]
    near = near or get_close_matches(wanted, names, cutoff=0.8)
    # Two different things that both fit are no match.
    return names[near[0]] if len({names[name].id for name in near}) == 1 else None


def split(text: str, choices: Iterable[N]) -> tuple[N | None, str]:
    """Take a name off the start or the end of `text`, and return it with the rest."""
    choices = list(choices)
    words = list(_WORD.finditer(text))
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        head, tail = words[count - 1].end(), words[-count].start()
        if found := find(text[:head], choices, loosely=False):
            return found, text[head:].strip()
        if found := find(text[tail:], choices, loosely=False):
            return found, _JOINER.sub("", text[:tail]).strip(" ,")
    if words and (found := find(words[0].group(), choices)):
        return found, text[words[0].end() :].strip()
    return None, text


def _fold(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
