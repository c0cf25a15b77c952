"""Starting a block, working through it, and giving it more time."""

from datetime import datetime

from bot import store
from bot.chat.command import NOTHING, Answer, action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.choosing import track_buttons
from bot.commands.done.save import already
from bot.commands.lab import card, focus
from bot.commands.paging import MOST_BUTTONS
from bot.habit.block import MINUTE, Block, State
from bot.habit.length import MAX_MINUTES
from bot.habit.words import length
from bot.nudges.block import EXTENSION, time_is_up
from bot.store.alarms import Name
from bot.study import agenda, sitting
from bot.study.brief import brief, last_time
from content.track import Track


async def begin(
    turn: Turn,
    track: Track,
    minutes: int | None,
    nudged: Block | None = None,
    step: int | None = None,
) -> list[Reply]:
    if track.labs:
        await focus.clear(turn)
    running = await sitting.running(turn)
    if running and running.track == track.id:
        if step is not None:
            running = await store.blocks.change(turn.db, running, step=step)
        if minutes:
            worked = running.worked(turn.now) or 0
            running = await _run_until(turn, running, turn.now + minutes * MINUTE, worked + minutes)
        return [await _show(turn, running)]

    block = nudged or await _block_for(turn, track)
    undo = f"block.undo {block.id} {turn.person.last_track or NOTHING}"
    replies = []
    if running and running.ends_at:
        undo += f" {running.id} {int(running.ends_at.timestamp())}"
        replies = await _cut_short(turn, running)
    minutes = minutes or block.minutes
    block = await store.blocks.change(
        turn.db, block, active_at=turn.now, asked=False, step=step or block.step
    )
    block = await _run_until(turn, block, turn.now + minutes * MINUTE, minutes)
    await turn.change(last_track=track.id, ignored=0)
    # What is typed from here on is about this block, not a note on the last one.
    turn.settle("win.note")
    return [*replies, await _show(turn, block, None if nudged else undo)]


@action("block.start")
async def start(turn: Turn, block_id: int, minutes: int | None = None) -> Answer:
    block = await sitting.block(turn, block_id)
    # An old nudge's button starts a block of today's.
    current = block.day >= turn.today or block.fresh(turn.now)
    if current and block.state in (State.STARTED, State.DONE):
        return await status(turn, block)
    return await begin(turn, turn.track(block.track), minutes, block if current else None)


@action("block.step")
async def step(turn: Turn, block_id: int, index: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if block.running(turn.now):
        block = await store.blocks.change(turn.db, block, step=index)
    return await status(turn, block)


@action("block.extend")
async def extend(turn: Turn, block_id: int, minutes_before: int) -> Reply:
    """`minutes_before` is the length when the button was sent, so a second press adds nothing."""
    block = await sitting.block(turn, block_id)
    if block.state is not State.STARTED or block.minutes != minutes_before:
        return await status(turn, block)
    running = await sitting.running(turn)
    if (
        (running and running.id != block.id)
        or not block.fresh(turn.now)
        or block.minutes >= MAX_MINUTES
    ):
        return sitting.does_it_count(turn, block)
    ends_at = max(block.ends_at or turn.now, turn.now) + EXTENSION * MINUTE
    block = await _run_until(turn, block, ends_at, block.minutes + EXTENSION)
    return Reply(bold(f"Until {turn.calendar.clock(ends_at)}.") + " Carry on.", _at_hand(block))


@action("block.undo")
async def undo_start(
    turn: Turn,
    block_id: int,
    last_track: str | None = None,
    cut_id: int | None = None,
    cut_end: datetime | None = None,
) -> Reply:
    block = await store.blocks.get(turn.db, turn.person.id, block_id)
    if block and block.state is State.DONE:
        return await status(turn, block)
    if block and block.state is State.STARTED:
        await agenda.reset(turn, Name.BLOCK_END, block.id)
        if block.slot:
            plan = await store.plans.get(turn.db, turn.person.id, block.plan_id or 0)
            minutes = (plan or block).minutes
            await store.blocks.change(
                turn.db, block, state=State.NUDGED, ends_at=None, minutes=minutes
            )
        else:
            await store.blocks.remove(turn.db, block)
        # What was begun since then stands.
        if running := await sitting.running(turn):
            return await _show(turn, running)
        if turn.person.last_track == block.track and block.fresh(turn.now):
            await turn.change(last_track=last_track)
        cut = await store.blocks.get(turn.db, turn.person.id, cut_id) if cut_id else None
        if cut and cut.state is State.STARTED and cut.ends_at and cut_end and cut_end > turn.now:
            minutes = cut.minutes + round((cut_end - cut.ends_at) / MINUTE)
            cut = await store.blocks.change(turn.db, cut, asked=False)
            return await _show(turn, await _run_until(turn, cut, cut_end, minutes))
    choices = track_buttons(turn, lambda track: f"/now {track.id}")
    return Reply("That block is off. Another track, perhaps?", choices)


async def status(turn: Turn, block: Block) -> Reply:
    """How a block stands, for a button that no longer fits it."""
    if saved := await store.wins.of_block(turn.db, block.id):
        return already(turn, saved)
    if block.running(turn.now):
        return await _show(turn, block)
    if block.state is State.STARTED:
        return time_is_up(turn, block)
    raise RefusalError("That block is not running.", [Button("Work now", f"/now {block.track}")])


async def _block_for(turn: Turn, track: Track) -> Block:
    return await sitting.waiting(turn, track.id) or await store.blocks.add(
        turn.db, turn.person.id, track.id, day=turn.today, minutes=track.minutes, now=turn.now
    )


async def _run_until(turn: Turn, block: Block, ends_at: datetime, minutes: int) -> Block:
    # A block that was done early would run on if its win were undone, and only one may run.
    for other in await sitting.recent(turn):
        if other.state is State.DONE and other.ends_at and other.ends_at > turn.now:
            await _stop(turn, other)
    await agenda.reset(turn, Name.BLOCK_END, block.id, ends_at)
    return await store.blocks.change(
        turn.db, block, state=State.STARTED, ends_at=ends_at, minutes=minutes
    )


async def _stop(turn: Turn, block: Block) -> int:
    worked = block.worked(turn.now) or 0
    await store.blocks.change(turn.db, block, ends_at=turn.now, minutes=worked, asked=True)
    await agenda.reset(turn, Name.BLOCK_END, block.id)
    return worked


async def _cut_short(turn: Turn, block: Block) -> list[Reply]:
    worked = await _stop(turn, block)
    text = f"I stopped your {turn.track_name(block.track)} block at {length(worked)}."
    return [Reply(text, [Button("It counts", f"block.done {block.id}")])] if worked else []


async def _show(turn: Turn, block: Block, undo: str | None = None) -> Reply:
    track = turn.track(block.track)
    todo = await brief(turn, track, block.day, block.step)
    buttons = _at_hand(block)
    following = block.step + 1
    if track.shape == "pick-one" and len(track.actions) > 1:
        buttons.append(
            Button("Something else", f"block.step {block.id} {following % len(track.actions)}")
        )
    elif following < len(track.actions):
        buttons.append(Button("Next step", f"block.step {block.id} {following}"))
    buttons += await card.in_block(turn, track, first_step=block.step == 0)
    if undo:
        buttons[MOST_BUTTONS - 1 :] = [Button("Undo", undo)]

    until = bold(f"Until {turn.calendar.clock(block.ends_at or turn.now)}.")
    return Reply(
        paragraphs(
            until + f" {track.name}, {length(block.minutes)}.",
            lines(bold(todo.headline), todo.where, todo.detail),
            # A nudge has already shown the last note.
            await last_time(turn, track) if undo else None,
        ),
        buttons,
    )


def _at_hand(block: Block) -> list[Button]:
    return [Button("Stuck", f"/stuck {block.track}"), Button("Done", f"block.done {block.id}")]
