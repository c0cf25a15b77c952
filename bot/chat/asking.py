"""Turns a phrase that could not be read into a message for the person who typed it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot import store
from bot.chat.reply import Button, RefusalError
from bot.chat.turn import Turn
from content import names
from content.track import Track
from quiz.doubt import AmbiguousError, UnreadableError


@contextmanager
def reading(line: str) -> Iterator[None]:
    """Each reading of an ambiguous phrase becomes a button: `line`, then that reading."""
    try:
        yield
    except UnreadableError as error:
        raise RefusalError(str(error)) from None
    except AmbiguousError as error:
        buttons = [Button(each.label, f"{line} {each.phrase}") for each in error.candidates]
        raise RefusalError(str(error), buttons) from None


def track_buttons(turn: Turn, line: Callable[[Track], str]) -> list[Button]:
    return [Button(track.name, line(track).strip()) for track in turn.tracks]


async def post_button(turn: Turn, plot: str) -> list[Button]:
    """For a member of a study group. `plot` is a lab, its part, and any values."""
    if not await store.groups.of(turn.db, turn.person.id):
        return []
    return [Button("Post to group", f"share.plot {turn.token} {plot}".strip())]


def suggest_tracks(turn: Turn, typed: str) -> list[str]:
    spelt = (names.spelling(track.name) for track in turn.tracks)
    # An id that only stands in for its name, such as `track-1`, would mean nothing in a menu.
    offers = [t.id if t.id in name else t.name for t, name in zip(turn.tracks, spelt, strict=True)]
    return [each for each in offers if typed.casefold() in each.casefold()]
