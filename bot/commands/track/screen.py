"""What the screens of /track share: paging, the way back, and finding what a button names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from bot.chat.reply import Button, Prompt, RefusalError
from bot.chat.turn import Turn
from bot.habit.words import excerpt
from content.model import ContentError
from content.sections import Entry, Section
from content.track import Track

T = TypeVar("T")
S = TypeVar("S", bound=Section)
E = TypeVar("E", bound=Entry)

_MOST_BUTTONS = 6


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

    @property
    def size(self) -> int:
        room = _MOST_BUTTONS - len(self.fixed)
        return self.total if self.total <= max(room, self.whole) else room - 1

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        first = self.skip if self.skip < self.total else 0
        return items[first : first + self.size]

    def buttons(self, buttons: Sequence[Button]) -> list[Button]:
        shown = self.cut(range(self.total))
        more = []
        if len(shown) < self.total:
            following = (shown[-1] + 1) % self.total
            more = [Button("More" if following else "From the top", f"{self.line} {following}")]
        return [*self.cut(buttons), *more, *self.fixed]


def paged(buttons: Sequence[Button], line: str, skip: int, *fixed: Button) -> list[Button]:
    return Pager(line, skip, len(buttons), fixed).buttons(buttons)


def pick(label: str, line: str) -> Button:
    return Button(excerpt(label, 40), line)


def back(track: Track, section: Section | None = None) -> Button:
    return Button("Back", line_to(track, section))


def line_to(track: Track, section: Section | None = None) -> str:
    return f"track.section {track.id} {section.id}" if section else f"track.open {track.id}"


def ask(line: str, label: str) -> Prompt:
    return Prompt(line, label, timedelta(hours=1))


def leave(turn: Turn) -> None:
    """Moving on leaves a question of /track, so that later text cannot overwrite anything."""
    turn.settled.update(
        name for name in turn.resources.registry.actions if name.startswith("track.")
    )


def section_of(turn: Turn, track_id: str, kind: type[S], section_id: str) -> tuple[Track, S]:
    track = turn.track(track_id)
    if section := track.section(kind, section_id):
        return track, section
    raise gone(track)


def entry_of(track: Track, entries: Sequence[E], entry_id: str) -> E:
    if entry := next((each for each in entries if each.id == entry_id), None):
        return entry
    raise gone(track)


def gone(track: Track) -> RefusalError:
    return RefusalError(f"That is no longer part of {track.name}.", [back(track)])


def at_most(limit: int, text: str) -> str:
    if len(text) > limit:
        raise RefusalError(f"That has {len(text):,} characters, and I keep up to {limit:,} here.")
    return text


@contextmanager
def checking() -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        raise RefusalError(f"{excerpt(str(error), 400)}. Nothing has changed.") from None
