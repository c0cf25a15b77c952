"""A message from the bot, as a person sees it on any platform."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ShownButton:
    label: str
    payload: str


@dataclass(frozen=True)
class Shown:
    id: str
    # Markup is removed and escapes are undone.
    text: str
    buttons: tuple[ShownButton, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict)
