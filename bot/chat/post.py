"""What the bot says to a group. Every other message is private.

A handler cannot return a Post. It can only set a group's alarm, and the post is then composed by
an Announcement, on a turn that has no person in it.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.chat.reply import Button, File, Kind, Reply
from bot.chat.text import Words
from bot.store.alarms import Alarm, Name

if TYPE_CHECKING:
    from bot.chat.turn import GroupTurn


@dataclass(frozen=True, slots=True)
class Post:
    text: Words
    # Each line runs for the member who presses it, and is answered privately.
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    kind: Kind = Kind.NOTICE

    @property
    def content(self) -> Reply:
        """For a platform, which lays out both kinds of message alike."""
        return Reply(self.text, self.buttons, self.files, kind=self.kind)


Composer = Callable[["GroupTurn", Alarm], Awaitable[Post | None]]


@dataclass(frozen=True)
class Announcement:
    """Composes the post for one name of alarm, afresh for each try. None is silence."""

    name: Name
    compose: Composer


def announces(name: Name) -> Callable[[Composer], Announcement]:
    return lambda compose: Announcement(name, compose)
