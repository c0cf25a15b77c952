"""What a person sends."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from bot.chat.room import Room

MAX_UPLOAD_BYTES = 10 * 2**20


@dataclass(frozen=True, slots=True)
class Address:
    """Where a person is found on one platform."""

    platform: str
    user: str
    # Their private chat with the bot; None until a message has really passed through it.
    chat: str | None = None


@dataclass(frozen=True, slots=True)
class Upload:
    """A file on offer. It is fetched only once its sender and its size have been accepted."""

    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


class Gesture(Enum):
    TYPED = auto()
    EDITED = auto()
    PRESSED = auto()


@dataclass(frozen=True, slots=True)
class Message:
    sender: Address
    # A command (`/plan labs mon 8pm`), free text, a caption, or a pressed button's payload.
    text: str
    gesture: Gesture = Gesture.TYPED
    sender_name: str = ""
    upload: Upload | None = None
    # The platform's id for the typed message; an edit keeps it.
    id: str | None = None
    # The id of the bot's message that this one answers.
    reply_to: str | None = None
    # Set where a platform can hand over the same event twice; a repeat has no effect.
    event: str | None = None
    # The event as text from which its platform can make this message again, after a crash.
    original: Callable[[], str] | None = field(default=None, compare=False)
    resumed: bool = False
    # Set where a message can wait on the platform's server while the bot is down.
    sent_at: datetime | None = None
    # Where it was sent, if others read along. The answer is private all the same.
    room: Room | None = None
    # Whether the answer counts towards the platform's rate.
    metered: bool = True
