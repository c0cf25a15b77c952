"""What the bot sends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from bot.chat.text import Words
from compute.results import Picture

# How long a prompt lasts if it is answered at once or not at all. Later text is something else.
BRIEFLY = timedelta(minutes=15)


class Kind(StrEnum):
    REPLY = "reply"
    NUDGE = "nudge"
    BLOCK_END = "block_end"
    DAILY = "daily"
    SUMMARY = "summary"
    NOTICE = "notice"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    # A command (`/plan`) or an action with its arguments (`block.done 12`). By the time that a
    # platform sees it, it is sealed: an opaque payload of at most 64 bytes.
    line: str


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str = ""


def attached(pictures: Iterable[Picture]) -> list[File]:
    return [File(each.name, each.data, each.alt) for each in pictures]


@dataclass(frozen=True, slots=True)
class Prompt:
    """Asks for text, which becomes the last argument of the action in `line`."""

    line: str
    # Names what is wanted, in a word or two, where a platform shows a text box.
    label: str
    lasts: timedelta = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Reply:
    text: Words
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    prompt: Prompt | None = None
    kind: Kind = Kind.REPLY


class RefusalError(Exception):
    """Input that cannot be acted on. Nothing is stored, and the person is told why."""

    def __init__(self, text: Words, buttons: Sequence[Button] = ()) -> None:
        super().__init__(str(text))
        self.reply = Reply(text, buttons)
