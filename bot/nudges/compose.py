"""Whether an alarm becomes a message, and which. Silence is a feature."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from bot import store
from bot.chat.reply import Button, Kind, Reply
from bot.chat.turn import Turn
from bot.nudges import block, buddies, daily, deadlines, notices, summary
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm, Name
from bot.store.plans import Plan

_COMPOSERS: dict[Name, Callable[[Turn, Alarm], Awaitable[Draft | None]]] = {
    Name.SNOOZE: block.snooze,
    Name.BLOCK_END: block.end,
    Name.DAILY: daily.daily,
    Name.SUMMARY: summary.summary,
}
# Timers that the person set going by hand.
_TIMERS = (Name.SNOOZE, Name.BLOCK_END)
# An hour short, so that a clock change cannot add a third week.
SILENCE = timedelta(weeks=2, hours=-1)

_GOING_QUIET = Reply(
    "It has been a couple of weeks, so I am going quiet. Your plan and your wins will keep. "
    "Send anything when you want me back.",
    [Button("I'm back", "/plan")],
    kind=Kind.NOTICE,
)


async def compose(turn: Turn, alarm: Alarm, plan: Plan | None) -> Draft | None:
    """`plan` is the one behind a nudge."""
    if alarm.name is Name.NOTICE:
        return await (buddies.news if alarm.subject == buddies.NEWS else notices.notice)(
            turn, alarm
        )
    person = turn.person
    paused = person.paused(turn.now) or person.paused(alarm.due_at)
    # A timer that was started during a pause was asked for.
    if person.quiet or (paused and not (alarm.name in _TIMERS and _set_in_pause(turn, alarm))):
        return None
    if alarm.name is Name.DEADLINE:
        return await deadlines.notice(turn, alarm)
    if alarm.name is Name.NUDGE:
        draft = await block.nudge(turn, alarm, plan) if plan else None
    else:
        draft = await _COMPOSERS[alarm.name](turn, alarm)
    if draft and _silent_for_weeks(turn):
        # Alarms that fall due together are all composed before the first has arrived.
        if await store.alarms.in_flight(turn.db, person.id):
            return None
        draft = Draft(_GOING_QUIET, _go_quiet)
    return await deadlines.add_to(turn, alarm, draft) if draft and not paused else draft


async def record_arrival(turn: Turn, draft: Draft) -> None:
    if draft.arrived:
        await draft.arrived(turn)
    person = turn.person
    if draft.expects_answer or person.silent_since:
        await turn.change(
            unanswered=person.unanswered + 1, silent_since=person.silent_since or turn.now
        )


def _set_in_pause(turn: Turn, alarm: Alarm) -> bool:
    return turn.person.paused_at is not None and alarm.set_at >= turn.person.paused_at


def _silent_for_weeks(turn: Turn) -> bool:
    person = turn.person
    # One unanswered message and then a fortnight of downtime is not the person's silence.
    return person.unanswered > 1 and turn.now - (person.silent_since or turn.now) >= SILENCE


async def _go_quiet(turn: Turn) -> None:
    await turn.change(quiet=True)
