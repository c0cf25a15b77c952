"""Editing a track in chat. A shared track becomes the person's own copy, under the same id."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import Json

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.track import making
from bot.commands.track.screen import ask, back, checking, leave
from bot.habit.length import read_length
from bot.habit.words import count, length
from content import own
from content.listing import LISTINGS, Part, rows_of
from content.track import Track

_NOUNS: dict[Part, str] = {"actions": "action", "tips": "tip", "ladder": "rung", "cards": "card"}


@action("track.edit")
async def edit(turn: Turn, track_id: str) -> Reply:
    leave(turn)
    track = turn.track(track_id)
    return Reply(
        lines(outline(track), "What shall I change?"),
        [
            *(part_button(track, part) for part in LISTINGS),
            Button("Name and length", f"track.basics {track_id}"),
            back(track),
        ],
    )


def outline(track: Track) -> str:
    counts = [
        count(len(rows), noun) for part, noun in _NOUNS.items() if (rows := rows_of(track, part))
    ]
    return f"{track.name}: {', '.join(counts)}; blocks of {length(track.minutes)}."


@action("track.basics")
async def basics(turn: Turn, track_id: str) -> Reply:
    track = turn.track(track_id)
    label, other = (
        ("All actions in order", "sequence")
        if track.shape == "pick-one"
        else ("One action a block", "pick-one")
    )
    return Reply(
        outline(track),
        [
            Button("Rename", f"track.rename {track_id}"),
            Button("Block length", f"track.length {track_id}"),
            Button(label, f"track.change {track_id} {json.dumps({'shape': other})}"),
            Button("Back", f"track.edit {track_id}"),
        ],
    )


@action("track.rename")
async def rename(turn: Turn, track_id: str, text: str = "") -> Reply:
    track = turn.track(track_id)
    if not text:
        return Reply("Type the new name.", prompt=ask(f"track.rename {track_id}", "Name"))
    return await save_changes(turn, track, {"name": making.read_name(text)})


@action("track.length")
async def set_length(turn: Turn, track_id: str, text: str = "") -> Reply:
    track, line = turn.track(track_id), f"track.length {track_id}"
    if not text:
        return Reply(
            "How long is a block? Tap or type it. Blocks already planned keep their length.",
            [Button(f"{minutes} min", f"{line} {minutes}") for minutes in (15, 30, 45, 60)],
            prompt=ask(line, "Length"),
        )
    with reading(line):
        return await save_changes(turn, track, {"minutes": read_length(text)})


@action("track.change")
async def change(turn: Turn, track_id: str, changes: Json[dict[str, Any]]) -> Reply:
    return await save_changes(turn, turn.track(track_id), changes)


@action("track.drop")
async def drop(turn: Turn, track_id: str) -> Reply:
    """Back to the shared track. With none behind it, as for one that is broken, it is removed."""
    if not (original := making.shared(turn, track_id)):
        return await making.remove(turn, track_id)
    edited = own.fields(turn.track(track_id))
    await store.tracks.define(turn.db, turn.person.id, track_id, original.name, None)
    await turn.refresh()
    undo = json.dumps(dict.fromkeys(own.fields(original)) | edited)
    return Reply(
        f"{original.name} is as it came. Your progress stays.",
        [Button("Undo", f"track.change {track_id} {undo}"), back(original)],
    )


async def save_changes(
    turn: Turn, track: Track, changes: Mapping[str, Any], *echo: str, part: Part | None = None
) -> Reply:
    leave(turn)
    name = changes.get("name")
    if name and any(own.answers_to(t, name) for t in turn.catalogue.all if t.id != track.id):
        raise RefusalError(f"You already have a track called {name}.")
    with checking():
        changed = own.changed(track, changes)
    before = own.fields(track)
    await making.save(turn, changed)
    undo = json.dumps({key: before.get(key) for key in changes})
    extras = [part_button(changed, each) for each in LISTINGS if each not in (part, "actions")]
    return Reply(
        paragraphs(
            lines(bold("Saved.") + f" {outline(changed)}", *echo),
            "It is ready to plan. Tips for when you are stuck, a ladder of milestones and "
            "question cards are optional."
            if part == "actions" and track.actions[0].id == making.FIRST_ACTION
            else None,
        ),
        [
            Button("Plan it", f"plan.when {track.id}"),
            *(extras if part else [Button("Edit", f"track.edit {track.id}")]),
            Button("Work now", f"/now {track.id}"),
            Button("Undo", f"track.change {track.id} {undo}"),
        ],
    )


def part_button(track: Track, part: Part) -> Button:
    return Button(part.capitalize(), f"track.part {track.id} {part} add")
