"""A screen has six buttons, so a longer list of choices is paged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.chat.reply import Button

T = TypeVar("T")

MOST_BUTTONS = 6


@dataclass(frozen=True, slots=True)
class Pager:
    """Leads through a list in screens of six buttons, and round to the first again."""

    # Shows the list, given how many to skip.
    line: str
    skip: int
    total: int
    # On every screen.
    fixed: Sequence[Button] = ()
    # A list up to this long is shown whole, even if that takes more than six.
    whole: int = 0
    # Follows that number in the line.
    rest: str = ""
    most: int = MOST_BUTTONS
    more: str = "More"

    @property
    def size(self) -> int:
        room = self.most - len(self.fixed)
        return self.total if self.total <= max(room, self.whole) else room - 1

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        first = self.skip if self.skip < self.total else 0
        return items[first : first + self.size]

    @property
    def onward(self) -> list[Button]:
        """The way to the next screen, unless there is only one."""
        shown = self.cut(range(self.total))
        if len(shown) == self.total:
            return []
        following = (shown[-1] + 1) % self.total
        line = f"{self.line} {following} {self.rest}".strip()
        return [Button(self.more if following else "From the top", line)]

    def buttons(self, buttons: Sequence[Button]) -> list[Button]:
        return [*self.cut(buttons), *self.onward, *self.fixed]


def paged(buttons: Sequence[Button], line: str, skip: int, *fixed: Button) -> list[Button]:
    return Pager(line, skip, len(buttons), fixed).buttons(buttons)
