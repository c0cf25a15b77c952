"""The messages around a block: its nudge, the same again after Later, and its end."""

from datetime import datetime, timedelta

from bot import store
from bot.chat.reply import Button, Kind, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.block import MINUTE, Block, State
from bot.habit.calendar import DAY
from bot.habit.rule import Repeat
from bot.habit.words import length
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm
from bot.store.plans import Plan
from bot.study import sitting
from bot.study.agenda import Planned
from bot.study.brief import brief, last_time

EXTENSION = 15
IGNORED_BEFORE_ASKING = 3
# A win this soon before a block's time is that block, done early.
_EARLY = timedelta(hours=3)
_LATE = timedelta(minutes=2)
_END_LASTS = timedelta(hours=1)


async def nudge(turn: Turn, alarm: Alarm, plan: Plan) -> Draft | None:
    if turn.now >= alarm.due_at + plan.minutes * MINUTE:
        return None
    if turn.find_track(plan.track) is None:
        return None
    planned = Planned.after(turn, plan, alarm.due_at - timedelta(seconds=1))
    if planned is None:
        return None
    recent = await sitting.recent(turn)
    block = planned.among(recent)
    if block is None:
        block = await planned.record(turn, State.DUE)
    elif block.state is not State.DUE or block.plan_id != plan.id or not alarm.failures:
        # Skipped in advance, or met before: in another zone, or under another plan.
        return None
    # A single block that was planned after a win is wanted in spite of it.
    early = alarm.due_at - _EARLY
    wins_since = max(early, alarm.set_at) if plan.repeat is Repeat.ONCE else early
    return await _call(turn, alarm, block, recent, wins_since)


async def snooze(turn: Turn, alarm: Alarm) -> Draft | None:
    block = await store.blocks.get(turn.db, turn.person.id, alarm.subject)
    if not block or block.state is not State.SNOOZED:
        return None
    if turn.now >= alarm.due_at + block.minutes * MINUTE:
        return None
    return await _call(turn, alarm, block, await sitting.recent(turn), alarm.set_at)


async def end(turn: Turn, alarm: Alarm) -> Draft | None:
    block = await store.blocks.get(turn.db, turn.person.id, alarm.subject)
    if not block or block.state is not State.STARTED or turn.now > alarm.due_at + _END_LASTS:
        return None
    return Draft(time_is_up(turn, block, Kind.BLOCK_END))


def time_is_up(turn: Turn, block: Block, kind: Kind = Kind.REPLY) -> Reply:
    lead = "Time."
    if block.ends_at and turn.now - block.ends_at >= _LATE:
        lead = f"Time was up {turn.when(block.ends_at)}."
    return Reply(
        bold(lead) + f" That is {length(block.minutes)} of {turn.track_name(block.track)}.",
        [
            Button("Done", f"block.done {block.id}"),
            Button(f"+{EXTENSION} min", f"block.extend {block.id} {block.minutes}"),
        ],
        kind=kind,
    )


async def _call(
    turn: Turn, alarm: Alarm, block: Block, recent: list[Block], wins_since: datetime
) -> Draft | None:
    track = turn.find_track(block.track)
    running = [each.track for each in recent if each.running(turn.now)]
    if block.track in running or await _done_early(turn, block, wins_since):
        await store.blocks.change(turn.db, block, state=State.COVERED)
        return None
    if running or track is None:
        return None

    when = f"{track.name}, {length(block.minutes)}."
    if turn.now - alarm.due_at >= _LATE:
        when += f" Sorry, this nudge is late: it was due at {turn.calendar.clock(alarm.due_at)}."
    elif turn.person.ignored == 1:
        when += " On a full day, Later has a ten-minute version."
    todo = await brief(turn, track, block.day)
    text = lines(bold(todo.headline), await last_time(turn, track), todo.where, when)

    # One question at most rides along, so that it costs no message of its own.
    leads = _leads(block, recent)
    asks = leads and turn.person.ignored == IGNORED_BEFORE_ASKING
    forgotten = await sitting.forgotten(turn) if leads and not asks else None
    question = _would_a_change_help(block) if asks else Reply("")
    if forgotten:
        question = sitting.does_it_count(turn, forgotten)

    async def arrived(turn: Turn) -> None:
        unanswered = await store.blocks.mark_nudged(turn.db, block, turn.now)
        # The count waits at the question until a nudge has carried it.
        if unanswered and leads and (asks or turn.person.ignored != IGNORED_BEFORE_ASKING):
            await turn.change(ignored=turn.person.ignored + 1)
        if forgotten:
            await store.blocks.change(turn.db, forgotten, asked=True)

    text = paragraphs(text, question.text)
    return Draft(
        Reply(text, [*sitting.choices(block), *question.buttons], kind=Kind.NUDGE), arrived
    )


def _leads(block: Block, recent: list[Block]) -> bool:
    """Of several tracks' nudges for one time, the first alone asks, and counts as ignored."""
    return not any(
        other.slot == block.slot and other.id < block.id and other.waiting for other in recent
    )


async def _done_early(turn: Turn, block: Block, since: datetime) -> bool:
    # A win filed under an earlier day is not today's work.
    first = max(turn.calendar.study_day(since), block.day - DAY)
    return await store.wins.made_since(turn.db, turn.person.id, block.track, first, since)


def _would_a_change_help(block: Block) -> Reply:
    return Reply(
        "This time may not be suiting you at the moment. Would a change help?",
        [
            Button("Move the time", f"plan.move {block.plan_id}"),
            Button("Fewer days", f"plan.fewer {block.plan_id}"),
            Button("Pause", "/pause"),
        ],
    )
