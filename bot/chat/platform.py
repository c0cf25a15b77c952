"""The contract between the bot and a place where people chat."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Protocol

from bot.chat.message import Address, Message
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.room import Change, Role, Room
from bot.errors import OperatorError


class DeliveryError(Exception):
    """A send failed, and sending it again would fail in the same way."""


class UnreachableError(DeliveryError):
    """The person blocked the bot or closed their direct messages. Only they can mend that."""


class RoomChangedError(DeliveryError):
    """Nothing arrived, because the room is no longer where it was."""

    def __init__(self, change: Change) -> None:
        super().__init__(type(change).__name__)
        self.change = change


class NotSentError(DeliveryError):
    """The message certainly did not arrive, so it is safe to send again."""

    def __init__(self, retry_after: timedelta | None = None) -> None:
        super().__init__()
        self.retry_after = retry_after


class MaybeSentError(DeliveryError):
    """The message may have arrived."""


class PlatformError(OperatorError):
    """The platform cannot be served."""


@dataclass(frozen=True, slots=True)
class Sent:
    chat: str
    # One id for each message that the reply was split into.
    ids: Sequence[str]


# Awaited before each message after the first, when a platform needs several for one.
Pace = Callable[[], Awaitable[None]]


async def unpaced() -> None:
    pass


@dataclass(frozen=True, slots=True)
class MenuItem:
    """A command, as a platform's own menu shows it."""

    name: str
    summary: str
    # The name and description of the one optional free-text argument.
    argument: str
    argument_help: str
    takes_file: bool = False


class Responder(Protocol):
    """The way back to the sender of one message, seen by nobody else."""

    async def send(self, reply: Reply) -> Sent:
        """Called once a crash cannot lose the message, perhaps often. Raises a DeliveryError."""

    async def working(self) -> None:
        """Show that an answer is on its way. From here on a crash cannot lose the message.

        A platform's never raises. A handler's raises WorkerError if its person asks too much.
        """


class Inbox(Protocol):
    """The bot, as a platform sees it."""

    @property
    def menu(self) -> Sequence[MenuItem]: ...

    async def receive(self, message: Message, responder: Responder) -> None:
        """Never raises. Concurrent calls take effect in the order in which they were made."""

    async def unfinished(self, platform: str) -> Sequence[str]:
        """The `original` of each message that was still waiting when the bot last stopped."""

    async def notice(self, change: Change) -> None:
        """Something became of a room, or of a person in it."""

    async def suggest(self, sender: Address, command: str, typed: str) -> Sequence[str]:
        """Completions for a command's argument."""


class Platform(Protocol):
    name: str
    # Unasked messages a second that the platform accepts; None if it sets no limit.
    rate: int | None
    # Messages a minute that it accepts in one shared chat.
    room_rate: int | None
    # For how long the platform drops a second message with the same key.
    remembers_keys: timedelta

    async def connect(self, inbox: Inbox) -> None:
        """Log in and publish the menu. From then on `send` works. Raises PlatformError."""

    async def listen(self) -> None:
        """Pass messages to the inbox until cancelled or out of input. Raises PlatformError."""

    async def close(self) -> None:
        """Finish the messages in hand and let go. Safe even if `connect` failed or never ran."""

    async def send(self, to: Address, reply: Reply, key: str, pace: Pace) -> Sent:
        """Send an unasked private message, in one attempt. Raises a DeliveryError."""

    async def post(self, room: Room, post: Post, key: str, pace: Pace) -> None:
        """Speak to a whole room, in one attempt. Raises a DeliveryError."""

    async def role(self, room: Room, user: str) -> Role:
        """Raises a DeliveryError if the platform does not say, or the bot has no voice there."""

    def link(self, code: str) -> str | None:
        """An address that sends `/start CODE` when opened, if the platform has such a thing."""
