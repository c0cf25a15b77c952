"""Editing a track in chat. A shared track becomes the person's own copy, under the same id."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Any, Literal

from pydantic import Json

from bot import store
from bot.chat import route
from bot.chat.asking import reading
from bot.chat.command import Answer, action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import paged
from bot.commands.track import making
from bot.commands.track.screen import ask, back, checking, leave, pick
from bot.habit.length import read_length
from bot.habit.words import count, excerpt, length
from bot.nudges import sitting
from content import own
from content.listing import LISTINGS, Part, holding, rows_of
from content.track import Track

_QUESTIONS: dict[Part, str] = {
    "actions": "What can you do in a block?",
    "tips": "What gets you stuck, and what helps?",
    "ladder": "Which milestones lie ahead, in order?",
    "cards": "What do you want to be asked?",
}
_LISTED = 12
_STILL_LISTING = timedelta(minutes=10)


@action("track.edit")
async def edit(turn: Turn, track_id: str) -> Reply:
    leave(turn)
    track = turn.track(track_id)
    return Reply(
        lines(outline(track), "What shall I change?"),
        [
            *(_part_button(track, part) for part in _QUESTIONS),
            Button("Name and length", f"track.basics {track_id}"),
            back(track),
        ],
    )


def outline(track: Track) -> str:
    nouns: dict[Part, str] = {"actions": "action", "tips": "tip", "ladder": "rung", "cards": "card"}
    counts = [
        count(len(rows), noun) for part, noun in nouns.items() if (rows := rows_of(track, part))
    ]
    return f"{track.name}: {', '.join(counts)}; blocks of {length(track.minutes)}."


@action("track.part")
async def show_part(turn: Turn, track_id: str, part: Part, how: Literal["add", "replace"]) -> Reply:
    track, listing = turn.track(track_id), LISTINGS[part]
    rows, where = rows_of(track, part), f"{track_id} {part}"
    listed = [
        "• " + excerpt(str(join(" | ", row[listing.head], row.get(listing.tail))), 120)
        for row in rows[-_LISTED:]
    ]
    buttons, effect = [Button("Back", f"track.edit {track_id}")], ""
    if rows and how == "add":
        effect = " They join the list; one that begins like an old one updates it."
        buttons[:0] = [
            Button("Replace all", f"track.part {where} replace"),
            Button("Remove one", f"track.thin {where}"),
        ]
    elif rows:
        effect = " They replace the list."
    return Reply(
        paragraphs(
            lines(bold(_QUESTIONS[part]), "…" if len(rows) > _LISTED else None, *listed),
            f"Type one to a line, as in “{listing.example}”.{effect}",
        ),
        buttons,
        prompt=ask(f"track.list {where} {how}", part.capitalize()),
    )


@action("track.list")
async def write_part(
    turn: Turn, track_id: str, part: Part, how: Literal["add", "replace"], text: str
) -> Reply:
    track = turn.track(track_id)
    known = rows_of(track, part)
    with checking():
        typed = LISTINGS[part].read(text, known)
    rows = {row["id"]: row for row in [*(known if how == "add" else []), *typed]}
    echo = [f"• {excerpt(row[LISTINGS[part].head], 80)}" for row in typed[:_LISTED]]
    changes = holding(track, part, list(rows.values()))
    saved = await _change(turn, track, changes, *echo, "Type another to add it.", part=part)
    more = Prompt(f"{list_more.name} {track_id} {part}", part.capitalize(), _STILL_LISTING)
    return replace(saved, prompt=more)


@action("track.list_more")
async def list_more(turn: Turn, track_id: str, part: Part, text: str) -> Answer:
    """Many people send a list a line at a time. Once they are at work, a line is a note."""
    if turn.person.zone and await sitting.running(turn):
        return await route.run(turn, f"text.stray {text}")
    return await write_part(turn, track_id, part, "add", text)


@action("track.thin")
async def thin(turn: Turn, track_id: str, part: Part, skip: int = 0) -> Reply:
    leave(turn)
    buttons = [
        pick(row[LISTINGS[part].head], f"track.cut {track_id} {part} {row['id']}")
        for row in rows_of(turn.track(track_id), part)
    ]
    way_back = Button("Back", f"track.edit {track_id}")
    return Reply("Which shall go?", paged(buttons, f"track.thin {track_id} {part}", skip, way_back))


@action("track.cut")
async def cut(turn: Turn, track_id: str, part: Part, row_id: str) -> Reply:
    track = turn.track(track_id)
    rows = [row for row in rows_of(track, part) if row["id"] != row_id]
    if part == "actions" and not rows:
        raise RefusalError(
            "A track needs one action. Add another first.", [_part_button(track, part)]
        )
    return await _change(turn, track, holding(track, part, rows))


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
    return await _change(turn, track, {"name": making.read_name(text)})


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
        return await _change(turn, track, {"minutes": read_length(text)})


@action("track.change")
async def change(turn: Turn, track_id: str, changes: Json[dict[str, Any]]) -> Reply:
    return await _change(turn, turn.track(track_id), changes)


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


async def _change(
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
    extras = [_part_button(changed, each) for each in _QUESTIONS if each not in (part, "actions")]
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


def _part_button(track: Track, part: Part) -> Button:
    return Button(part.capitalize(), f"track.part {track.id} {part} add")
