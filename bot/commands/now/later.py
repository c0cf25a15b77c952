"""Answering a nudge with Later or Skip."""

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import lines
from bot.chat.turn import Turn
from bot.commands.now.timer import status
from bot.habit.block import MINUTE, SMALL_BLOCK, Block, State
from bot.store.alarms import Name
from bot.study import agenda, sitting


@action("block.later")
async def later(turn: Turn, block_id: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if begun := await _too_late(turn, block):
        return begun
    await turn.change(ignored=0)
    return Reply(
        "When shall I nudge you again? Or do a little now.",
        [
            Button("15 minutes", f"block.snooze {block.id} 15"),
            Button("An hour", f"block.snooze {block.id} 60"),
            Button("Ten minutes now", f"block.start {block.id} {SMALL_BLOCK}"),
        ],
    )


@action("block.snooze")
async def snooze(turn: Turn, block_id: int, minutes: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if begun := await _too_late(turn, block):
        return begun
    due = turn.now + minutes * MINUTE
    await store.blocks.change(turn.db, block, state=State.SNOOZED, active_at=turn.now)
    await agenda.reset(turn, Name.SNOOZE, block.id, due)
    return Reply(f"I'll nudge you at {turn.calendar.clock(due)}.")


@action("block.skip")
async def skip(turn: Turn, block_id: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if block.state in (State.STARTED, State.DONE):
        return await status(turn, block)
    await store.blocks.change(turn.db, block, state=State.SKIPPED)
    await turn.change(ignored=0)
    return Reply(
        lines("Skipped, and that is fine.", await agenda.next_nudge(turn)),
        [Button("Undo", f"block.unskip {block.id}")],
    )


@action("block.unskip")
async def unskip(turn: Turn, block_id: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if begun := await _too_late(turn, block):
        return begun
    if block.state is State.SKIPPED:
        await store.blocks.change(turn.db, block, state=State.NUDGED)
    return Reply("The block is back on.", sitting.choices(block))


async def _too_late(turn: Turn, block: Block) -> Reply | None:
    if block.state in (State.STARTED, State.DONE):
        return await status(turn, block)
    if block.day < turn.today and not block.fresh(turn.now):
        raise RefusalError(
            "That block is in the past.", [Button("Work now", f"/now {block.track}")]
        )
    return None
