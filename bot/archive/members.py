"""A JSON object, read a piece at a time. Parsed whole, an export takes several times its size."""

import re
from collections.abc import Container, Iterator
from io import BytesIO, TextIOWrapper
from json import JSONDecodeError, JSONDecoder, detect_encoding

from bot.habit.words import quoted
from quiz.doubt import UnreadableError

_SPACE = re.compile(r"[ \t\n]*")
# A hook written in Python lets other threads run, which the parser alone never does.
_DECODER = JSONDecoder(object_hook=lambda row: row)
_WINDOW = 2**16
# Each costs far more here than in the parser, and an export has about a dozen.
_MOST_MEMBERS = 100


def members(data: bytes, streamed: Container[str] = ()) -> Iterator[tuple[str, object]]:
    """Each name and value, or none for JSON of another kind. Raises UnreadableError.

    A list whose name is in `streamed` comes as an iterator, to be used up before the next member.
    """
    cursor, names = _Cursor(data), set[str]()
    if cursor.sign() != "{":
        cursor.value()
        return
    for _ in cursor.entries("{", "}"):
        if not isinstance(name := cursor.value(), str):
            raise cursor.damaged("Expecting a name in double quotes")
        if name in names:
            raise cursor.damaged(f"{quoted(name)} is there twice")
        if len(names) == _MOST_MEMBERS:
            raise UnreadableError("This is not an export of mine: it has too many parts.")
        names.add(name)
        cursor.take(":")
        if name in streamed and cursor.sign() == "[":
            yield name, (cursor.value() for _ in cursor.entries("[", "]"))
        else:
            yield name, cursor.value()
    if cursor.sign():
        raise cursor.damaged("Extra data")


class _Cursor:
    """Holds whole lines, so that no number or word is ever cut in two."""

    def __init__(self, data: bytes) -> None:
        self._file = TextIOWrapper(BytesIO(data), detect_encoding(data))
        self._text, self._at, self._lines_passed = "", 0, 0

    def sign(self) -> str:
        """The next that is not white space. Empty at the end."""
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if (sign := self._text[self._at : self._at + 1]) or not self._read_on():
                return sign

    def take(self, sign: str) -> None:
        if self.sign() != sign:
            raise self.damaged(f"Expecting “{sign}”")
        self._at += 1

    def value(self) -> object:
        self.sign()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
            except JSONDecodeError as error:
                if not self._read_on():
                    self._at = error.pos
                    raise self.damaged(error.msg) from None
            except (ValueError, RecursionError):
                raise self.damaged("It is not JSON as I write it") from None
            else:
                return value

    def entries(self, opening: str, closing: str) -> Iterator[None]:
        """Stops at the start of each, for the caller to read it."""
        self.take(opening)
        if self.sign() != closing:
            yield
        while self.sign() != closing:
            self.take(",")
            yield
        self.take(closing)

    def damaged(self, cause: str) -> UnreadableError:
        line = self._lines_passed + self._text.count("\n", 0, self._at) + 1
        return UnreadableError(f"The file is damaged at line {line}: {cause}.")

    def _read_on(self) -> bool:
        """At least doubles what is unread, so that a long value is tried only a few times."""
        unread = self._text[self._at :]
        try:
            more = self._file.read(max(_WINDOW, len(unread))) + self._file.readline()
        except UnicodeError:
            raise UnreadableError("The file is damaged: it is not UTF-8 text.") from None
        if more:
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text, self._at = unread + more, 0
        return bool(more)
