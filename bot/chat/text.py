"""Text built from typed parts. A plain string is never markup, so people's words stay words."""

from dataclasses import dataclass
from enum import Enum, auto


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    ITALIC = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN


@dataclass(frozen=True, slots=True)
class Text:
    spans: tuple[Span, ...] = ()

    @classmethod
    def of(cls, words: "Words") -> "Text":
        if isinstance(words, Text):
            return words
        return cls((Span(words),) if words else ())

    def __add__(self, other: "Words") -> "Text":
        return Text(self.spans + Text.of(other).spans)

    def __radd__(self, other: str) -> "Text":
        return Text.of(other) + self

    def __bool__(self) -> bool:
        return any(span.text for span in self.spans)

    def __str__(self) -> str:
        return "".join(span.text for span in self.spans)


Words = str | Text


def bold(text: str) -> Text:
    return Text((Span(text, Style.BOLD),))


def italic(text: str) -> Text:
    return Text((Span(text, Style.ITALIC),))


def code(text: str) -> Text:
    return Text((Span(text, Style.CODE),))


def join(separator: str, *parts: Words | None) -> Text:
    """Empty parts drop out, so that optional ones need no branch."""
    gap, spans = Span(separator), list[Span]()
    for part in parts:
        if part:
            spans += (gap, *part.spans) if isinstance(part, Text) else (gap, Span(part))
    return Text(tuple(spans[1:]))


def lines(*parts: Words | None) -> Text:
    return join("\n", *parts)


def paragraphs(*parts: Words | None) -> Text:
    return join("\n\n", *parts)
