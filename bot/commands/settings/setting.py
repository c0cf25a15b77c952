from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.chat.command import Answer
from bot.chat.turn import Turn


class Group(StrEnum):
    """The pages of `/settings`."""

    PREFERENCES = "Preferences"
    PEOPLE = "People"
    DATA = "My data"

    @property
    def about(self) -> str:
        return {
            Group.PREFERENCES: "Your place and your times.",
            Group.PEOPLE: "Nobody sees your notes unless you share one.",
            Group.DATA: "All that I keep about you is yours to take or to erase.",
        }[self]


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One entry of `/settings`."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    # Gets the words after the setting's name. With none, it asks.
    run: Callable[[Turn, str], Awaitable[Answer]]
    value: Callable[[Turn], str] | None = None
    offered: Callable[[Turn], bool] = lambda _: True
    group: Group = Group.PREFERENCES
