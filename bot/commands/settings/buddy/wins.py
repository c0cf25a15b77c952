"""Showing one win to one buddy. Only its owner's button does that."""

from bot import store
from bot.chat import reach
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import lines
from bot.chat.turn import Turn
from bot.commands.done.edit import kept
from bot.commands.done.save import describe
from bot.commands.settings.buddy import MY_BUDDIES, standing
from bot.habit.calendar import DAY
from bot.nudges.buddies import GRACE, cheer_button

_MOST_A_DAY = 3


@action("win.share.pick")
async def pick(turn: Turn, win_id: int) -> Reply:
    win, ties = await kept(turn, win_id), await store.buddies.of(turn.db, turn.person.id)
    if not ties:
        raise RefusalError("You have no buddy to share it with.", [MY_BUDDIES])
    return Reply(
        lines("Who shall see this?", describe(turn, win)),
        [Button(tie.called, f"win.share {win_id} {tie.id}") for tie in ties],
    )


@action("win.share")
async def share(turn: Turn, win_id: int, tie_id: int) -> Reply:
    db, win, tie = turn.db, await kept(turn, win_id), await standing(turn, tie_id)
    if not await store.buddies.share(db, tie, win.id, turn.now):
        return Reply(f"You have shared that win with {tie.called} already.")
    if await store.buddies.shared_since(db, tie, turn.now - DAY) > _MOST_A_DAY:
        raise RefusalError(f"A buddy can be shown {_MOST_A_DAY} wins a day. This one will keep.")
    theirs = await store.buddies.between(db, tie.buddy_id, win.person_id)
    shown = describe(turn, win)
    told = Reply(lines(f"{theirs.called} shares a win:", shown), [cheer_button(turn, theirs)])
    await reach.tell(db, tie.buddy_id, told, turn.now + GRACE, tie=theirs.id, win=win.id)
    return Reply(
        lines(f"{tie.called} will see this, and nothing else:", shown),
        [Button("Undo", f"win.unshare {win_id} {tie_id}")],
    )


@action("win.unshare")
async def unshare(turn: Turn, win_id: int, tie_id: int) -> Reply:
    win, tie = await kept(turn, win_id), await standing(turn, tie_id)
    if await store.buddies.unshare(turn.db, tie, win.id):
        return Reply(f"Taken back. {tie.called} will not see it.")
    return Reply("That has left already, and I can't take a message back.")
