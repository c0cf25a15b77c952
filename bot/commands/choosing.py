"""Choosing one of a person's tracks, by a button or from a menu's suggestions."""

from collections.abc import Callable

from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS, Pager
from content import names
from content.track import Track

_ANY_TRACK = "{track}"


def track_buttons(turn: Turn, line: Callable[[Track], str]) -> list[Button]:
    """Five at most, which leaves room for a button of the caller's."""
    return _page(turn, 0, line(turn.tracks[0].model_copy(update={"id": _ANY_TRACK})).strip())


@action("track.choices")
async def more_tracks(turn: Turn, skip: int, line: str) -> Reply:
    return Reply("Which track?", _page(turn, skip, line))


def own_first(turn: Turn) -> list[Track]:
    shared = {track.id for track in turn.resources.tracks}
    return sorted(turn.tracks, key=lambda track: track.id in shared)


def suggest_tracks(turn: Turn, typed: str) -> list[str]:
    spelt = (names.spelling(track.name) for track in turn.tracks)
    # An id that only stands in for its name, such as `track-1`, would mean nothing in a menu.
    offers = [t.id if t.id in name else t.name for t, name in zip(turn.tracks, spelt, strict=True)]
    return [each for each in offers if typed.casefold() in each.casefold()]


def _page(turn: Turn, skip: int, line: str) -> list[Button]:
    buttons = [Button(t.name, line.replace(_ANY_TRACK, t.id, 1)) for t in own_first(turn)]
    pager = Pager(
        more_tracks.name, skip, len(buttons), rest=line, most=MOST_BUTTONS - 1, more="More tracks"
    )
    return pager.buttons(buttons)
