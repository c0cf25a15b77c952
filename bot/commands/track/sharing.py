"""A track travels as one TOML file. It is shown before it is added, and replaces nothing."""

import re

from bot.chat.command import FileReader, action
from bot.chat.reply import Button, File, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.held import held, hold
from bot.commands.track import making
from bot.commands.track.editing import outline
from bot.commands.track.screen import back, checking, leave, line_to
from bot.habit.words import excerpt
from content import own
from content.track import Track

_ACTIONS = re.compile(r"^[ \t]*(?:\[\[ *actions *\]\]|actions *= *\[\s*\{)", re.MULTILINE)


@action("track.download")
async def download(turn: Turn, track_id: str) -> Reply:
    track = turn.track(track_id)
    return Reply(
        lines(
            f"Here is {track.name}. Whoever sends me this file can add the track. It holds none of "
            "your wins or progress.",
            making.LABS_STAY if track.labs else None,
        ),
        [back(track)],
        [File(f"{track.id}.toml", own.write(track).encode())],
    )


@action("track.example")
async def example(turn: Turn) -> Reply:
    leave(turn)
    file = File(own.EXAMPLE.name, own.EXAMPLE.read_bytes())
    shown = await _preview(turn, file)
    return Reply(shown.text, shown.buttons, [file])


async def _read(turn: Turn, file: File, _caption: str) -> Reply | None:
    head = file.data[: own.MAX_BYTES].decode("utf-8-sig", "replace")
    if file.name.casefold().endswith(".toml") or _ACTIONS.search(head):
        return await _preview(turn, file)
    return None


READER = FileReader(_read, position=10)


@action("track.take")
async def take(turn: Turn, file_id: int) -> Reply:
    track = _track_in(await held(turn, file_id))
    if known := making.twin(turn, track):
        return _already(known)
    track = await making.adopt(turn, track, track.name)
    await turn.change(last_track=turn.person.last_track or track.id)
    return Reply(
        bold(f"{track.name} is one of your tracks now."),
        [
            Button("Plan it", f"plan.when {track.id}"),
            Button("Open it", line_to(track)),
            Button("Undo", f"track.remove {track.id}"),
        ],
    )


async def _preview(turn: Turn, file: File) -> Reply:
    track = _track_in(file)
    if known := making.twin(turn, track):
        return _already(known)
    file_id = await hold(turn, file)
    name = own.free_name(track.name, turn.catalogue.all)
    return Reply(
        paragraphs(
            lines(bold(outline(track)), track.purpose),
            lines(*(f"• {excerpt(each.title, 80)}" for each in track.actions)),
            f"With: {', '.join(each.name for each in track.sections)}." if track.sections else None,
            f"Your {track.name} stays as it is, and this one would be {name}."
            if name != track.name
            else None,
        ),
        [Button("Import and add it", f"track.take {file_id}")],
    )


def _track_in(file: File) -> Track:
    with checking():
        return own.read(excerpt(file.name, 60), file.data)


def _already(track: Track) -> Reply:
    return Reply(
        f"You already have this track, as {track.name}.", [Button("Open it", line_to(track))]
    )
