"""Finding past wins by their words."""

from bot import store
from bot.chat.command import action
from bot.chat.reply import BRIEFLY, Button, Prompt, RefusalError, Reply
from bot.chat.text import Text, bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.calendar import day_name, monday_of
from bot.habit.win import Win
from bot.habit.words import count, excerpt, plain, quoted
from bot.store.search import MOST_COUNTED

MAX_QUERY = 100
_PAGE = 8
_WIDTH, _LEAD_IN = 140, 40
_AGAIN = Button("Search again", "week.search")


@action("week.search")
async def search(turn: Turn, query: str = "") -> Reply:
    if not query:
        prompt = Prompt(search.name, "Words", BRIEFLY)
        return Reply("Which words shall I look for in your wins?", prompt=prompt)
    if len(query) > MAX_QUERY:
        raise RefusalError(f"I search for up to {MAX_QUERY} characters. A word or two will do.")
    return await page(turn, 0, query)


@action("week.found")
async def page(turn: Turn, skip: int, query: str) -> Reply:
    nothing = f"No {'more wins mention' if skip else 'win mentions'} {quoted(query, MAX_QUERY)}."
    return await matching(turn, query, skip) or Reply(nothing, [_AGAIN])


async def matching(turn: Turn, query: str, skip: int = 0) -> Reply | None:
    """A page of the wins that have every word in their note or their track's name, if any do."""
    query = " ".join(query.split())
    names = {**turn.catalogue.names, **{track.id: track.name for track in turn.tracks}}
    wins, found = await store.search.wins(turn.db, turn.person.id, query, names, skip, _PAGE)
    if not wins:
        return None

    buttons = []
    if skip + _PAGE < found:
        buttons.append(Button("‹ Older", f"{page.name} {skip + _PAGE} {query}"))
    if skip:
        buttons.append(Button("Newer ›", f"{page.name} {max(skip - _PAGE, 0)} {query}"))
    for monday in list(dict.fromkeys(monday_of(win.day) for win in wins))[:3]:
        label = f"Week of {day_name(monday, turn.today).removeprefix('Mon ')}"
        buttons.append(Button(label, f"week.show {monday}"))
    shown = f", {skip + 1}–{skip + len(wins)}" if found > _PAGE else ""
    total = f"Over {MOST_COUNTED} wins" if found > MOST_COUNTED else count(found, "win")
    heading = bold(f"{total} with “{query}”{shown}")
    rows = (_row(turn, win, query) for win in wins)
    return Reply(paragraphs(heading, lines(*rows)), [*buttons, _AGAIN])


def _row(turn: Turn, win: Win, query: str) -> Text:
    note = " ".join(win.note.split())
    if len(note) > _WIDTH and (at := plain(note).find(plain(query).partition(" ")[0])) > _LEAD_IN:
        note = "…" + note[at - _LEAD_IN :]
    return (
        bold(day_name(win.day, turn.today))
        + f" {excerpt(note, _WIDTH) or turn.track_name(win.track)}"
    )
