"""Typing in a track's actions, tips, ladder or cards, and taking one out."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

from bot.chat import route
from bot.chat.command import Answer, action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import paged
from bot.commands.track.editing import part_button, save_changes
from bot.commands.track.screen import ask, checking, leave, pick
from bot.habit.words import excerpt
from bot.study import sitting
from content.listing import LISTINGS, Part, holding, rows_of

_QUESTIONS: dict[Part, str] = {
    "actions": "What can you do in a block?",
    "tips": "What gets you stuck, and what helps?",
    "ladder": "Which milestones lie ahead, in order?",
    "cards": "What do you want to be asked?",
}
_LISTED = 12
_STILL_LISTING = timedelta(minutes=10)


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
    saved = await save_changes(turn, track, changes, *echo, "Type another to add it.", part=part)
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
            "A track needs one action. Add another first.", [part_button(track, part)]
        )
    return await save_changes(turn, track, holding(track, part, rows))
