"""Turns a phrase that could not be read into a message for the person who typed it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot import store
from bot.chat.reply import Button, RefusalError
from bot.chat.turn import Turn
from content import names
from content.track import Track
from quiz.doubt import AmbiguousError, UnreadableError

MORE_TRACKS = "track.choices"
_ANY_TRACK = "{track}"
_TRACKS_AT_ONCE = 5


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
    """Five at most, which leaves room for a button of the caller's."""
    return track_page(turn, 0, line(turn.tracks[0].model_copy(update={"id": _ANY_TRACK})).strip())


def track_page(turn: Turn, skip: int, line: str) -> list[Button]:
    buttons = [Button(t.name, line.replace(_ANY_TRACK, t.id, 1)) for t in own_first(turn)]
    if len(buttons) <= _TRACKS_AT_ONCE:
        return buttons
    first = skip if skip < len(buttons) else 0
    following = first + _TRACKS_AT_ONCE - 1
    label = "More tracks" if following < len(buttons) else "From the top"
    return [*buttons[first:following], Button(label, f"{MORE_TRACKS} {following} {line}")]


def own_first(turn: Turn) -> list[Track]:
    shared = {track.id for track in turn.resources.tracks}
    return sorted(turn.tracks, key=lambda track: track.id in shared)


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
