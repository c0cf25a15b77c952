"""Finding past wins by their words."""

import asyncio
from collections.abc import Mapping, Sequence

from bot import store
from bot.chat.command import action
from bot.chat.reply import BRIEFLY, Button, Prompt, RefusalError, Reply
from bot.chat.text import Text, bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.calendar import day_name, monday_of
from bot.habit.win import Win
from bot.habit.words import count, excerpt
from content.names import spelling

MAX_QUERY = 100
_PAGE = 8
_WIDTH, _LEAD_IN = 140, 40


@action("week.search")
async def search(turn: Turn, query: str = "") -> Reply:
    if not query:
        prompt = Prompt(search.name, "Words", BRIEFLY)
        return Reply("Which words shall I look for in your wins?", prompt=prompt)
    if len(query) > MAX_QUERY:
        raise RefusalError(f"I search for up to {MAX_QUERY} characters. A word or two will do.")
    return await page(turn, 0, " ".join(query.split()))


@action("week.found")
async def page(turn: Turn, skip: int, query: str) -> Reply:
    found, again = await matches(turn, query), Button("Search again", search.name)
    wins = await store.wins.with_ids(turn.db, turn.person.id, found[skip : skip + _PAGE])
    if not wins:
        return Reply(f"No {'more wins mention' if skip else 'win mentions'} “{query}”.", [again])

    buttons = []
    if skip + _PAGE < len(found):
        buttons.append(Button("‹ Older", f"{page.name} {skip + _PAGE} {query}"))
    if skip:
        buttons.append(Button("Newer ›", f"{page.name} {max(skip - _PAGE, 0)} {query}"))
    for monday in list(dict.fromkeys(monday_of(win.day) for win in wins))[:3]:
        label = f"Week of {day_name(monday, turn.today).removeprefix('Mon ')}"
        buttons.append(Button(label, f"week.show {monday}"))
    shown = f", {skip + 1}–{skip + len(wins)}" if len(found) > _PAGE else ""
    heading = bold(f"{count(len(found), 'win')} with “{query}”{shown}")
    rows = (_row(turn, win, query) for win in wins)
    return Reply(paragraphs(heading, lines(*rows)), [*buttons, again])


async def matches(turn: Turn, query: str) -> list[int]:
    """The ids of wins with every word in their note or their track's name, newest first."""
    notes = await store.wins.notes(turn.db, turn.person.id)
    names = {track: turn.track_name(track) for track in {each[1] for each in notes} if track}
    async with turn.slowly():
        return await asyncio.to_thread(_sift, notes, names, query)


def _sift(
    notes: Sequence[tuple[int, str | None, str]], names: Mapping[str, str], query: str
) -> list[int]:
    # SQLite's LIKE knows the case of ASCII letters only.
    words = _plain(query).split()
    texts = (
        (win_id, _plain(f"{note} {names.get(track or '', '')}")) for win_id, track, note in notes
    )
    return [win_id for win_id, text in texts if all(word in text for word in words)]


def _plain(text: str) -> str:
    """Phones curl quotation marks, and keyboards do not."""
    for curled, straight in zip("‘’“”", "''\"\"", strict=True):
        text = text.replace(curled, straight)
    return spelling(text)


def _row(turn: Turn, win: Win, query: str) -> Text:
    note = " ".join(win.note.split())
    at = _plain(note).find(_plain(query).partition(" ")[0])
    if len(note) > _WIDTH and at > _LEAD_IN:
        note = "…" + note[at - _LEAD_IN :]
    return (
        bold(day_name(win.day, turn.today))
        + f" {excerpt(note, _WIDTH) or turn.track_name(win.track)}"
    )
