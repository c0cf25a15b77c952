"""The block in hand, and the one that was left behind."""

from datetime import timedelta

from bot import store
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Turn
from bot.habit.block import LINGERS, Block, State
from bot.habit.calendar import DAY, day_name
from bot.habit.words import length

_WORTH_ASKING = timedelta(days=14)


async def block(turn: Turn, block_id: int) -> Block:
    if found := await store.blocks.get(turn.db, turn.person.id, block_id):
        return found
    raise RefusalError("That block is gone.", [Button("Work now", "/now")])


def choices(nudged: Block) -> list[Button]:
    return [
        Button(word, f"block.{word.lower()} {nudged.id}") for word in ("Start", "Later", "Skip")
    ]


async def recent(turn: Turn) -> list[Block]:
    """Blocks from yesterday on, the one most recently touched last."""
    return await store.blocks.between(turn.db, turn.person.id, turn.today - DAY)


async def running(turn: Turn) -> Block | None:
    return next((block for block in await recent(turn) if block.running(turn.now)), None)


async def in_hand(turn: Turn) -> Block | None:
    """The block being worked on or waiting for its Done, or else the one lately nudged or done."""
    blocks = await _at_large(turn)
    begun = [block for block in blocks if not block.waiting]
    if timed := next((block for block in begun if block.running(turn.now)), None):
        return timed
    # Another track's nudge does not take the win of the work that was really done.
    if begun and begun[-1].state is State.STARTED and not begun[-1].asked:
        return begun[-1]
    return blocks[-1] if blocks else None


async def waiting(turn: Turn, track: str | None = None) -> Block | None:
    """The latest nudge that is still open, on one track or on any."""
    blocks = reversed(await _at_large(turn))
    return next((b for b in blocks if b.waiting and track in (None, b.track)), None)


async def _at_large(turn: Turn) -> list[Block]:
    """The latest last. Of nudges that came together, that is the last track's."""

    def rank(block: Block) -> tuple[object, ...]:
        if not block.waiting:
            return block.active_at, True
        return block.active_at, False, block.track == turn.person.last_track, block.plan_id or 0

    unseen = (State.DUE, State.SKIPPED, State.COVERED)
    blocks = [b for b in await recent(turn) if b.state not in unseen and b.fresh(turn.sent_at)]
    return sorted(blocks, key=rank)


async def forgotten(turn: Turn) -> Block | None:
    """A block that was started and never closed, and that has not been asked about."""
    since = turn.today - _WORTH_ASKING
    return await store.blocks.forgotten(turn.db, turn.person.id, since, turn.now - LINGERS)


def does_it_count(turn: Turn, block: Block) -> Reply:
    return Reply(
        f"Your {turn.track_name(block.track)} block of {day_name(block.day)} "
        f"({length(block.minutes)}) was never closed. Does it count?",
        [
            Button("It counts", f"block.done {block.id}"),
            Button("Let it go", f"block.drop {block.id}"),
        ],
    )


async def ask_about_forgotten(turn: Turn) -> list[Reply]:
    if not (block := await forgotten(turn)):
        return []
    await store.blocks.change(turn.db, block, asked=True)
    return [does_it_count(turn, block)]
