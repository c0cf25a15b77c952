from bot.chat.command import Command
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Turn
from bot.commands.choosing import suggest_tracks
from bot.commands.track import home, making, marks
from bot.habit.words import quoted
from content import names
from content.sections import Blank


async def track(turn: Turn, text: str) -> Reply:
    if not text:
        return await home.overview(turn)
    tracks = turn.catalogue.all
    if whole := names.find(text, tracks, loosely=False):
        return await home.open_track(turn, whole.id)
    verb, *name = text.split(maxsplit=1)
    if verb.casefold() == "new":
        return await making.new(turn, *name)

    found, rest = names.split(text, tracks)
    if found and not rest:
        return await home.open_track(turn, found.id)
    for owner in [found] if found else turn.tracks:
        section, value = names.split(rest, owner.sections)
        if section and not value:
            return await home.section(turn, owner.id, section.id)
        if isinstance(section, Blank):
            return await marks.fill(turn, owner.id, section.id, value)
        if names.find(rest, owner.labs):
            return await home.open_track(turn, owner.id)
    if found:
        buttons = (await home.open_track(turn, found.id)).buttons
        raise RefusalError(f"{found.name} has no {quoted(rest)}. It has these:", buttons)
    raise RefusalError(
        f"You have no track called {quoted(text)}.",
        [Button("Make it", f"track.new {text}"), Button("All tracks", "/track")],
    )


COMMAND = Command(
    name="track",
    summary="Your tracks and progress",
    argument="track",
    argument_help="A track to open, or new and a name",
    about="Opens a track, with its ladder, bookmarks, lists and notes. From there it can be "
    "edited, copied, hidden or sent as a file. Or make one of your own.",
    examples=("new pottery",),
    suggest=suggest_tracks,
    position=80,
    run=track,
)
