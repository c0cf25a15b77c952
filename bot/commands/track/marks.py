"""Bookmarks and blanks: single lines that the person keeps up to date."""

import re

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import paged
from bot.commands.track.screen import ask, at_most, back, entry_of, line_to, pick, section_of
from bot.store.marks import WHOLE
from bot.study.standing import Mark, Standing
from content.sections import MAX_BLANK, Blank, Bookmarks
from content.track import Track

_LONGEST_BOOKMARK = 120
_LAST_NUMBER = re.compile(r"\d+(?=\D*$)")


async def show_bookmarks(turn: Turn, track: Track, section: Bookmarks, skip: int) -> Reply:
    marks = (await Standing.of(turn, track)).bookmarks(section)
    buttons = [pick(mark.entry.title, f"track.bookmark {mark.address}") for mark in marks]
    return Reply(
        paragraphs(
            lines(bold(section.name), section.intro),
            lines(*(bold(mark.entry.title) + f": {mark.at}" for mark in marks)),
        ),
        paged(buttons, line_to(track, section), skip, back(track)),
    )


@action("track.bookmark")
async def bookmark(turn: Turn, track_id: str, section_id: str, entry_id: str) -> Reply:
    mark, way_back = await _find(turn, track_id, section_id, entry_id)
    following = _LAST_NUMBER.sub(lambda number: str(int(number[0]) + 1), mark.at)
    onward = pick(f"On to {following}", f"track.place {mark.address} {following}")
    return Reply(
        paragraphs(
            lines(bold(mark.entry.title), mark.entry.detail),
            lines(bold("Bookmark:") + f" {mark.at}", "To move it, type where you are now."),
        ),
        [onward, way_back] if following != mark.at else [way_back],
        prompt=ask(f"track.place {mark.address}", "Bookmark"),
    )


@action("track.place")
async def place(turn: Turn, track_id: str, section_id: str, entry_id: str, text: str) -> Reply:
    mark, way_back = await _find(turn, track_id, section_id, entry_id)
    at = at_most(_LONGEST_BOOKMARK, " ".join(text.split()))
    # "4" after "Volume 2, chapter 3" is chapter 4 of the same book.
    if at.isdecimal() and _LAST_NUMBER.search(mark.at):
        at = _LAST_NUMBER.sub(at, mark.at)
    await store.marks.put(turn.db, turn.person.id, track_id, section_id, entry_id, at)
    undo = [Button("Undo", f"track.place {mark.address} {mark.at}")] if at != mark.at else []
    return Reply(bold(mark.entry.title) + f" is now at {at}", [*undo, way_back])


async def show_blank(turn: Turn, track: Track, blank: Blank) -> Reply:
    written = (await Standing.of(turn, track)).written(blank)
    line = f"track.fill {track.id} {blank.id}"
    return Reply(
        paragraphs(
            lines(bold(blank.name), blank.intro),
            lines(bold("Yours:") + f" {written}", "To change it, type the new one.")
            if written
            else blank.question,
        ),
        [Button("Clear", line), back(track)] if written else [back(track)],
        prompt=ask(line, blank.name),
    )


@action("track.fill")
async def fill(turn: Turn, track_id: str, section_id: str, text: str = "") -> Reply:
    track, blank = section_of(turn, track_id, Blank, section_id)
    before = (await Standing.of(turn, track)).written(blank)
    text = at_most(MAX_BLANK, text)
    await store.marks.put(turn.db, turn.person.id, track_id, section_id, WHOLE, text)
    undo = Button("Undo", f"track.fill {track_id} {section_id} {before}".strip())
    return Reply(
        bold(f"{blank.name}:") + f" {text or 'cleared.'}",
        [undo, back(track)] if text != before else [back(track)],
    )


async def _find(turn: Turn, track_id: str, section_id: str, entry_id: str) -> tuple[Mark, Button]:
    track, section = section_of(turn, track_id, Bookmarks, section_id)
    index = section.entries.index(entry_of(track, section.entries, entry_id))
    return (await Standing.of(turn, track)).bookmarks(section)[index], back(track, section)
