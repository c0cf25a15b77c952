"""A place where several people read along, and what can become of it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

from bot.store.groups import Group


@dataclass(frozen=True, slots=True)
class Room:
    platform: str
    # A Telegram group and its topic, if it has any; or a Discord server and its channel.
    chat: str
    topic: str = ""
    title: str = field(default="", compare=False)

    @classmethod
    def of(cls, group: Group) -> Self:
        return cls(group.platform, group.chat, group.topic, group.title)


class Role(Enum):
    ABSENT = auto()
    PRESENT = auto()
    ADMINISTRATOR = auto()


@dataclass(frozen=True, slots=True)
class Gone:
    """The bot was removed from a chat, or one topic of it was deleted."""

    platform: str
    chat: str
    topic: str | None = None


@dataclass(frozen=True, slots=True)
class Moved:
    platform: str
    chat: str
    new_chat: str


@dataclass(frozen=True, slots=True)
class Left:
    platform: str
    chat: str
    user: str


Change = Gone | Moved | Left
