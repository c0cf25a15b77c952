"""The daily nudge: today's blocks, or one small action, and a question if one is due."""

from datetime import datetime, timedelta

from bot import store
from bot.chat.reply import Button, Kind, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.block import SMALL_BLOCK, Block, State
from bot.habit.calendar import day_name, monday_of
from bot.habit.words import length
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm
from bot.study import agenda, questions, sitting
from bot.study.brief import brief, quote

_KEEPS_AWAY = timedelta(hours=2)
_MOST_BLOCKS = 6


async def daily(turn: Turn, alarm: Alarm) -> Draft | None:
    day = turn.calendar.local(alarm.due_at).date()
    if turn.now > alarm.due_at + agenda.DAILY_LASTS or turn.person.last_daily == day:
        return None
    # From its own time on, since after downtime a late nudge may be right behind it.
    ahead = await agenda.ahead(turn, _MOST_BLOCKS, after=alarm.due_at - timedelta(seconds=1))
    if await _crowded(turn, ahead):
        return None

    today = [each for each in ahead if turn.calendar.study_day(each.due) == turn.today]
    outlook = await (_blocks(turn, today) if today else _small_action(turn, ahead))
    win = await store.wins.last_noted(turn.db, turn.person.id)
    latest = f"Latest win, {day_name(win.day, day)}: " + quote(win) if win else None
    forgotten = await sitting.forgotten(turn)
    question = sitting.does_it_count(turn, forgotten) if forgotten else Reply("")
    review = await questions.daily_question(turn)

    async def arrived(turn: Turn) -> None:
        await turn.change(last_daily=day)
        if forgotten:
            await store.blocks.change(turn.db, forgotten, asked=True)

    text = paragraphs(lines(outlook.text, latest, await _so_far(turn)), question.text, review.text)
    buttons = [*outlook.buttons, *question.buttons, *review.buttons]
    return Draft(Reply(text, buttons, kind=Kind.DAILY), arrived)


async def _so_far(turn: Turn) -> str | None:
    wins = await store.wins.between(turn.db, turn.person.id, monday_of(turn.today))
    if len(wins) < 2:
        return None
    minutes = sum(win.minutes or 0 for win in wins)
    return f"This week: {len(wins)} wins" + (f", {length(minutes)}." if minutes else ".")


async def _crowded(turn: Turn, ahead: list[agenda.Planned]) -> bool:
    if ahead and ahead[0].due <= turn.now + _KEEPS_AWAY:
        return True
    return any(
        block.running(turn.now)
        or (_was_nudged(turn, block) and block.active_at >= turn.now - _KEEPS_AWAY)
        for block in await sitting.recent(turn)
    )


def _was_nudged(turn: Turn, block: Block) -> bool:
    if block.slot is None or block.state is State.COVERED:
        return False
    # A block that was skipped before its time never had a nudge.
    touched = turn.calendar.local(block.active_at).replace(tzinfo=None)
    return block.state is not State.SKIPPED or touched >= datetime.fromisoformat(block.slot)


async def _blocks(turn: Turn, today: list[agenda.Planned]) -> Reply:
    rows = []
    for planned in today:
        if track := turn.find_track(planned.plan.track):
            todo = await brief(turn, track, turn.today)
            rows.append(
                bold(f"Today at {turn.calendar.clock(planned.due)}") + f" · {todo.headline}"
            )
    first = today[0]
    return Reply(
        lines(*rows) or "Nothing to do today.",
        [
            Button("Begin now", f"/now {first.plan.track}"),
            Button("Skip", first.line_to_skip),
        ],
    )


async def _small_action(turn: Turn, ahead: list[agenda.Planned]) -> Reply:
    in_use = {turn.person.last_track, *(each.plan.track for each in ahead)}
    tracks = [track for track in turn.tracks if track.id in in_use]
    if not tracks:
        return Reply("Ten minutes on one thing is a good day.", [Button("Pick one", "/now")])
    # The tracks take turns, so that two free days running do not bring the same message.
    track = tracks[turn.today.toordinal() % len(tracks)]
    todo = await brief(turn, track, turn.today)
    following = f"Your next block is {turn.when(ahead[0].due)}" if ahead else "No block lies ahead"
    return Reply(
        lines(bold(todo.headline), todo.where, f"{following}, so ten minutes is plenty today."),
        [Button("Ten minutes now", f"/now {track.id} {SMALL_BLOCK}m"), Button("Plan", "/plan")],
    )
