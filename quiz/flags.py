"""Reading settings such as `--w 1.5`, `k=25` or a whole pasted command line."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from quiz.doubt import AmbiguousError, Candidate, UnreadableError
from quiz.reading import between, quoted, tidy
from quiz.scalars import read_count, read_number

# `float` is any number, `int` a count, `bool` a switch, and a tuple lists the words allowed.
FlagType = type[float] | type[int] | type[bool] | tuple[str, ...]
Setting = float | int | bool | str

_LAUNCHER = re.compile(r"^(?:[$%>] ?)?(?:(?:uv|python[\d.]*|py) .*?)?\S*\.py(?: |$)")
_SWITCH = dict.fromkeys(("", "true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


def read_flags(typed: str, declared: Mapping[str, FlagType]) -> dict[str, Setting]:
    """The flags that were given, under their declared names. Limits are for the caller."""
    text = re.sub(r"(?:^| )#.*", "", tidy(typed), flags=re.MULTILINE)
    text = _LAUNCHER.sub("", re.sub(r" ?\\?\n", " ", text).strip())
    names = {name.lower(): name for name in declared}
    marks = list(_mark(names).finditer(text))
    if stray := text[: marks[0].start() if marks else None].strip(" ,;"):
        raise UnreadableError(f"I can't place {quoted(stray)}. {_offer(names)}")
    settings: dict[str, Setting] = {}
    spans: dict[str, tuple[int, int]] = {}
    for index, mark in enumerate(marks):
        end = marks[index + 1].start() if index + 1 < len(marks) else len(text)
        with between(text[: mark.start("name")], text[mark.end("name") :]):
            name = names[_one_of(mark["name"], names, _offer(names))]
        with between(text[: mark.end()], " " + text[end:]):
            value = _setting(name, declared[name], text[mark.end() : end].strip(" ,;'"))
        if settings.setdefault(name, value) != value:
            first_start, first_end = spans[name]
            raise AmbiguousError(
                f"{name} is given twice. Which do you mean?",
                [
                    Candidate(f"{name} = {settings[name]}", text[: mark.start()] + text[end:]),
                    Candidate(f"{name} = {value}", text[:first_start] + text[first_end:]),
                ],
            )
        spans.setdefault(name, (mark.start(), end))
    return settings


def _mark(names: Collection[str]) -> re.Pattern[str]:
    """A flag's name has dashes before it, an equals sign after it, or is one that is declared."""
    known = "|".join(map(re.escape, names)) or "(?!)"
    return re.compile(
        rf"(?<![^ ,;])(?:-+ ?|(?=[a-z][\w-]* ?[=:]|(?:{known})(?![^ ,;])))"
        r"(?P<name>[a-z][\w-]*)(?: ?[=:] ?| |(?![^,;]))"
    )


def _offer(names: Collection[str]) -> str:
    return f"The flags are {', '.join(names)}." if names else "This takes no flags."


def _one_of(word: str, allowed: Collection[str], offer: str) -> str:
    """The word or, as on a command line, the only one that starts with it."""
    if word in allowed:
        return word
    starts = [each for each in allowed if each.startswith(word)]
    if len(starts) == 1:
        return starts[0]
    if near := starts or get_close_matches(word, allowed):
        raise AmbiguousError(
            f"What do you mean by {quoted(word)}?", [Candidate(each, each) for each in near]
        )
    raise UnreadableError(f"I don't know {quoted(word)}. {offer}")


def _setting(name: str, kind: FlagType, text: str) -> Setting:
    if kind is bool:
        if text not in _SWITCH:
            raise UnreadableError(f"{name} is on or off, so I can't place {quoted(text)}.")
        return _SWITCH[text]
    if isinstance(kind, tuple):
        words = {word.lower(): word for word in kind}
        offer = f"{name} can be {', '.join(kind)}."
        if not text:
            raise UnreadableError(offer)
        return words[_one_of(text, words, offer)]
    if not text:
        raise UnreadableError(f"{name} needs a number, as in {name}=2.")
    try:
        return read_count(text) if kind is int else read_number(text)
    except UnreadableError as error:
        raise UnreadableError(f"{name}: {error}") from None
