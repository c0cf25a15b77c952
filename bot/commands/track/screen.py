"""What the screens of /track share: the way back, prompts, and finding what a button names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from bot.chat.reply import Button, Prompt, RefusalError
from bot.chat.turn import Turn
from bot.habit.words import excerpt
from content.model import ContentError
from content.sections import Entry, Section
from content.track import Track

S = TypeVar("S", bound=Section)
E = TypeVar("E", bound=Entry)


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
    turn.settle(*(name for name in turn.resources.registry.actions if name.startswith("track.")))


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
