"""What the terminal and replay share: a chat on this machine, typed a line at a time."""

import asyncio
import itertools
import os
import re
import secrets
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from tempfile import mkdtemp

from bot.chat.message import Address, Gesture, Message, Upload
from bot.chat.platform import Inbox, Pace, Sent, unpaced
from bot.chat.post import Post
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Button, Reply
from bot.chat.room import Left, Role, Room

_DIRECTIVE = re.compile(
    r":(?P<word>[a-z]{2,}|\d{1,3})(?:\s+(?P<rest>.*))?", re.ASCII | re.IGNORECASE
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MESSAGES_KEPT = 1000
# Begins the name of a room, and of no person.
ROOM_SIGN = "#"


class LineError(ValueError):
    """A line names a button or a file that is not there."""


class LocalPlatform(ABC):
    name: str
    rate: int | None = None
    room_rate: int | None = None
    remembers_keys = timedelta(0)

    def __init__(self, files: Path) -> None:
        self._files = files
        # By person or room. Messages are numbered, so that the two can be read as one screen.
        self._buttons = defaultdict[str, deque[tuple[int, Sequence[Button]]]](
            lambda: deque(maxlen=_MESSAGES_KEPT)
        )
        self._numbers = itertools.count()
        self._roles = defaultdict[str, dict[str, Role]](dict)

    @abstractmethod
    def show(self, person: str, reply: Reply, files: list[Path]) -> None: ...

    async def connect(self, inbox: Inbox) -> None:
        self.inbox = inbox

    async def listen(self) -> None:
        return None

    async def close(self) -> None:
        return None

    async def send(self, to: Address, reply: Reply, key: str = "", pace: Pace = unpaced) -> Sent:
        if reply.buttons:
            self._buttons[to.user].append((next(self._numbers), reply.buttons))
        self.show(to.user, reply, self._save(reply))
        return Sent(to.user, [secrets.token_hex(5)])

    async def post(self, room: Room, post: Post, key: str, pace: Pace) -> None:
        await self.send(Address(self.name, room.chat), post.content)

    async def role(self, room: Room, user: str) -> Role:
        return self._roles[room.chat].get(user, Role.PRESENT)

    def room(self, name: str) -> Room:
        chat = ROOM_SIGN + name.removeprefix(ROOM_SIGN)
        return Room(self.name, chat, title=chat)

    async def leave(self, person: str, room: Room) -> None:
        await self.inbox.notice(Left(self.name, room.chat, person))

    def link(self, code: str) -> None:
        return None

    async def enter(self, person: str, line: str, room: Room | None = None) -> None:
        """Hand one typed line to the bot. Raises LineError."""
        sender = Address(self.name, person, person)
        message = self._read(sender, line, room)
        if room:
            # The first to speak in a room is its administrator.
            self._roles[room.chat] = self._roles[room.chat] or {person: Role.ADMINISTRATOR}
            if message.gesture is not Gesture.PRESSED and not COMMAND_LINE.fullmatch(message.text):
                return
            message = replace(message, room=room)
        await self.inbox.receive(message, Screen(self, sender))

    def _read(self, sender: Address, line: str, room: Room | None) -> Message:
        directive = _DIRECTIVE.fullmatch(line)
        if directive is None:
            return Message(sender, line, sender_name=sender.user, id=secrets.token_hex(5))
        word, rest = directive["word"].lower(), directive["rest"] or ""
        if word == "send":
            return Message(sender, "", sender_name=sender.user, upload=_upload(rest))
        if word != "tap" and not word.isdigit():
            raise LineError(f"There is no directive “:{word}”. Try :tap LABEL, :1 or :send FILE.")
        seen = [*self._buttons[sender.user], *(self._buttons[room.chat] if room else ())]
        messages = [buttons for _, buttons in sorted(seen)]
        button = _by_label(messages, rest) if word == "tap" else _by_number(messages, int(word))
        return Message(sender, button.line, Gesture.PRESSED, sender.user)

    def _save(self, reply: Reply) -> list[Path]:
        if not reply.files:
            return []
        # A folder for each message lets every file keep the name that a chat would show.
        self._files.mkdir(parents=True, exist_ok=True)
        folder = Path(mkdtemp(prefix="margin-", dir=self._files))
        paths = [folder / Path(file.name).name for file in reply.files]
        for path, file in zip(paths, reply.files, strict=True):
            path.write_bytes(file.data)
        return paths


@dataclass(frozen=True, slots=True)
class Screen:
    platform: LocalPlatform
    to: Address

    async def send(self, reply: Reply) -> Sent:
        return await self.platform.send(self.to, reply)

    async def working(self) -> None:
        return None


def _by_label(messages: Sequence[Sequence[Button]], text: str) -> Button:
    for buttons in reversed(messages):
        if fits := [each for each in buttons if text and text.casefold() in each.label.casefold()]:
            return min(fits, key=lambda button: len(button.label))
    raise LineError(f"No button has “{text}” in its label.")


def _by_number(messages: Sequence[Sequence[Button]], number: int) -> Button:
    if not messages or not 1 <= number <= len(messages[-1]):
        raise LineError(f"There is no button {number}.")
    return messages[-1][number - 1]


def _upload(typed: str) -> Upload:
    # A terminal puts quotes round a file that is dragged into it.
    # Unlike Path's methods, these two raise nothing for an unknown `~user` or an overlong name.
    path = Path(os.path.expanduser(typed.strip("'\"")))  # noqa: PTH111
    if not os.path.isfile(path):  # noqa: PTH113
        raise LineError(f"There is no file “{typed}”.")
    return Upload(path.name, path.stat().st_size, lambda: asyncio.to_thread(path.read_bytes))


def printable(text: str) -> str:
    """Without the control characters by which text could give orders to a terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)
