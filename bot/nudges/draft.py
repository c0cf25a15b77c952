from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.reply import Reply
from bot.chat.turn import Turn


@dataclass(frozen=True, slots=True)
class Draft:
    """An unasked message, ready to send. A retry composes it afresh, so it is never stale."""

    reply: Reply
    # Records that it arrived. A message that never does is held against nobody.
    arrived: Callable[[Turn], Awaitable[None]] | None = None
    # Whether it starts the count of silent weeks if nothing comes back.
    expects_answer: bool = True
