"""Any win can be reworded, timed, moved or removed."""

from dataclasses import replace
from datetime import date

from bot import store
from bot.chat.asking import reading
from bot.chat.command import NOTHING, action
from bot.chat.reply import BRIEFLY, Button, Prompt, RefusalError, Reply
from bot.chat.text import bold
from bot.chat.turn import Turn
from bot.commands.choosing import track_buttons
from bot.commands.done.save import already, checked, describe, ways_to_share
from bot.commands.lab import checking
from bot.commands.paging import paged
from bot.commands.quiz.pasted import is_result
from bot.habit.block import State
from bot.habit.calendar import DAY, day_name
from bot.habit.dates import read_past_day
from bot.habit.length import read_length
from bot.habit.remark import Remark, read_remark
from bot.habit.win import Win
from bot.habit.words import excerpt

_NO_NOTE = (Remark.THANKS, Remark.NO, Remark.START, Remark.LATER, Remark.SKIP)


@action("win.pick")
async def pick(turn: Turn, monday: date, skip: int) -> Reply:
    wins = await store.wins.between(turn.db, turn.person.id, monday, monday + 6 * DAY)
    buttons = [
        Button(
            f"{win.day:%a} · {excerpt(win.note or turn.track_name(win.track), 28)}",
            f"win.show {win.id}",
        )
        for win in reversed(wins)
    ]
    if not buttons:
        return Reply("There are no more wins in that week.")
    return Reply("Which one?", paged(buttons, f"win.pick {monday}", skip))


@action("win.show")
async def show(turn: Turn, win_id: int) -> Reply:
    parts = ("note", "day", "minutes", "track")
    win, ties = await kept(turn, win_id), await store.buddies.of(turn.db, turn.person.id)
    return Reply(
        describe(turn, win) + "\nWhat shall I change?",
        [
            *(Button(part.capitalize(), f"win.ask {win_id} {part}") for part in parts),
            Button("Remove", f"win.remove {win_id}"),
            *ways_to_share(ties, win),
        ],
    )


@action("win.ask")
async def ask(turn: Turn, win_id: int, part: str) -> Reply:
    win = await kept(turn, win_id)
    match part:
        case "note":
            return Reply(
                "Type the new note.", prompt=Prompt(f"win.reword {win_id}", "Note", BRIEFLY)
            )
        case "day":
            near = [win.day - 2 * DAY, win.day - DAY, win.day + DAY]
            return Reply(
                "Move it to which day? Tap, or type a date.",
                [Button(day_name(d), f"win.move {win_id} {d}") for d in near if d <= turn.today],
                prompt=Prompt(f"win.move {win_id}", "Day", BRIEFLY),
            )
        case "minutes":
            return Reply(
                "How long did it take? Tap, or type a length.",
                [
                    *(Button(f"{m} min", f"win.time {win_id} {m}") for m in (15, 30, 45, 60)),
                    Button("Untimed", f"win.time {win_id}"),
                ],
                prompt=Prompt(f"win.time {win_id}", "Length", BRIEFLY),
            )
        case _:
            return Reply("Which track?", track_buttons(turn, lambda t: f"win.file {win_id} {t.id}"))


@action("win.note")
async def note(turn: Turn, win_id: int, text: str) -> Reply:
    """The line for next time. A second one is added to the first."""
    win = await kept(turn, win_id)
    source = None if win.note else turn.token
    keep = Button("Keep as my note", f"win.reword {win_id} " + f"{win.note}\n{text}".strip())
    if read_remark(text) in _NO_NOTE:
        return Reply("The win is saved as it is.", [keep])
    if is_result(turn, text):
        if await store.labs.in_focus(turn.db, turn.person.id, turn.now):
            verdict = await checking.unasked(turn, text)
            prompt = Prompt(f"win.note {win_id}", "Note", BRIEFLY)
            return replace(verdict, buttons=[*verdict.buttons, keep], prompt=prompt)
        check = Button("Check it", f"lab.pasted {text}")
        raise RefusalError("That looks like a lab result. What shall I do with it?", [check, keep])
    text = checked(f"{win.note}\n{text}".strip())
    await store.wins.change(turn.db, win, note=text, source=source)
    ties = await store.buddies.of(turn.db, turn.person.id)
    return Reply(
        "Noted. You will see it in your next nudge.",
        [Button("Undo", f"win.reword {win_id} {win.note}".strip()), *ways_to_share(ties, win)],
    )


@action("win.reword")
async def reword(turn: Turn, win_id: int, text: str = "") -> Reply:
    win = await kept(turn, win_id)
    return await _change(turn, win, f"win.reword {win_id} {win.note}", note=checked(text))


@action("win.move")
async def move(turn: Turn, win_id: int, phrase: str) -> Reply:
    win = await kept(turn, win_id)
    with reading(f"win.move {win_id}"):
        day = read_past_day(phrase, max(turn.today, win.day))
    return await _change(turn, win, f"win.move {win_id} {win.day}", day=day)


@action("win.time")
async def time(turn: Turn, win_id: int, phrase: str = "") -> Reply:
    win = await kept(turn, win_id)
    with reading(f"win.time {win_id}"):
        minutes = read_length(phrase) if phrase else None
    return await _change(turn, win, f"win.time {win_id} {win.minutes or ''}", minutes=minutes)


@action("win.file")
async def file_under(turn: Turn, win_id: int, track_id: str | None = None) -> Reply:
    win = await kept(turn, win_id)
    return await _change(turn, win, f"win.file {win_id} {win.track or NOTHING}", track=track_id)


@action("win.remove")
async def remove(turn: Turn, win_id: int) -> Reply:
    win = await _any(turn, win_id)
    if not win.removed_at:
        await store.wins.change(turn.db, win, removed_at=turn.now)
        if block := win.block_id and await store.blocks.get(turn.db, turn.person.id, win.block_id):
            state = State.STARTED if block.ends_at else State.NUDGED
            await store.blocks.change(turn.db, block, state=state, asked=True)
    turn.settle(note.name)
    return Reply(
        "Removed: " + describe(turn, win), [Button("Bring it back", f"win.restore {win_id}")]
    )


@action("win.restore")
async def restore(turn: Turn, win_id: int) -> Reply:
    win = await _any(turn, win_id)
    if block := win.block_id and await store.blocks.get(turn.db, turn.person.id, win.block_id):
        if standing := await store.wins.of_block(turn.db, block.id):
            return already(turn, standing)
        await store.blocks.change(turn.db, block, state=State.DONE)
    return await _change(turn, win, f"win.remove {win_id}", removed_at=None)


async def _change(turn: Turn, win: Win, undo: str, **changes: object) -> Reply:
    changed = await store.wins.change(turn.db, win, **changes)
    buttons = [Button("Undo", undo.strip())] if changed != win else []
    return Reply(
        bold("Saved:") + " " + describe(turn, changed),
        [*buttons, Button("Edit", f"win.show {win.id}")],
    )


async def _any(turn: Turn, win_id: int) -> Win:
    if win := await store.wins.get(turn.db, turn.person.id, win_id):
        return win
    raise RefusalError("That win is gone.")


async def kept(turn: Turn, win_id: int) -> Win:
    win = await _any(turn, win_id)
    if win.removed_at:
        raise RefusalError(
            "That win was removed.", [Button("Bring it back", f"win.restore {win_id}")]
        )
    return win
