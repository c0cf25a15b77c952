"""A checklist, such as a ladder. A tap ticks an entry, and a tap on a ticked one clears it."""

from dataclasses import replace

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.text import Words, bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import Pager
from bot.commands.track.screen import back, entry_of, line_to, pick, section_of
from bot.store.ticks import Tick
from bot.study.standing import Standing
from content.sections import Checklist
from content.track import Track

# A ladder is read as one thing, so it is worth a button or two over the usual six.
_WHOLE = 7


async def ticked(turn: Turn, track: Track, checklist: Checklist) -> set[str]:
    ticks = store.ticks.within(
        await store.ticks.of(turn.db, turn.person.id), track.id, checklist.id
    )
    return {entry.id for entry in checklist.entries if entry.id in ticks}


async def show(
    turn: Turn, track: Track, checklist: Checklist, skip: int, undo: Button | None = None
) -> Reply:
    done, standing = await ticked(turn, track, checklist), await Standing.of(turn, track)
    pager = Pager(
        line_to(track, checklist), skip, len(checklist.entries), [undo or back(track)], _WHOLE
    )
    ahead = [entry for entry in pager.cut(checklist.entries) if entry.id not in done]
    explained = ahead[:1] if undo else ahead
    rows: list[Words] = []
    buttons = []
    for number, entry in enumerate(checklist.entries, 1):
        label = f"{'☑' if entry.id in done else '☐'} {number}. {entry.title}"
        if entry in explained:
            rows += [bold(label), standing.fill(entry.detail or "")]
        else:
            rows.append(label)
        line = f"track.tick {track.id} {checklist.id} {entry.id} {int(entry.id not in done)} {skip}"
        buttons.append(pick(label, line))
    heading = bold(checklist.name) + f", {len(done)} of {len(checklist.entries)}. Tap to tick."
    return Reply(
        paragraphs(lines(heading, None if undo else checklist.intro), lines(*rows)),
        pager.buttons(buttons),
    )


@action("track.tick")
async def tick(
    turn: Turn, track_id: str, section_id: str, entry_id: str, on: bool, skip: int
) -> Reply:
    track, checklist = section_of(turn, track_id, Checklist, section_id)
    entry, where = entry_of(track, checklist.entries, entry_id), (track_id, section_id, entry_id)
    if on:
        await store.ticks.add(turn.db, turn.person.id, Tick(*where, turn.sent_at))
    else:
        await store.ticks.remove(turn.db, turn.person.id, *where)
    undo = Button("Undo", f"track.tick {' '.join(where)} {int(not on)} {skip}")
    shown = await show(turn, track, checklist, skip, undo)
    news = f"{'Ticked' if on else 'Cleared'}: {entry.title}."
    return replace(shown, text=paragraphs(news, shown.text))
