"""Moving, thinning, skipping and removing what is planned."""

from calendar import day_name
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Literal

from bot import store
from bot.chat.asking import reading
from bot.chat.command import NOTHING, action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import lines
from bot.chat.turn import Turn
from bot.commands.paging import paged
from bot.commands.plan.swap import PASSED, describe, enter, line_to_swap, report, swap, take_out
from bot.habit.block import State
from bot.habit.clock import read_time
from bot.habit.plan_phrase import read_plan
from bot.habit.rule import Repeat, Rule, instant
from bot.habit.words import schedule
from bot.store.plans import Plan
from bot.study import agenda, sitting
from quiz.doubt import UnreadableError

_OTHER_TIMES = (time(7), time(12, 30), time(19), time(21))
_PLAN = Button("Plan", "/plan")


@action("plan.pick")
async def pick(
    turn: Turn, purpose: Literal["move", "remove"], track_id: str | None = None, skip: int = 0
) -> Reply:
    plans = [plan for plan in await agenda.plans(turn) if track_id in (None, plan.track)]
    if len(plans) == 1 and purpose == "move":
        return await move(turn, plans[0].id)
    buttons = [
        Button(
            f"{turn.track_name(plan.track)}: {schedule(plan.rule)}",
            f"plan.move {plan.id}" if purpose == "move" else line_to_swap([plan], []),
        )
        for plan in plans
    ]
    if not buttons:
        raise RefusalError(f"There is nothing to {purpose}.", [_PLAN])
    line = f"plan.pick {purpose} {track_id or NOTHING}"
    return Reply(f"Which shall I {purpose}?", paged(buttons, line, skip))


@action("plan.move")
async def move(turn: Turn, plan_id: int) -> Reply:
    plan = await _current(turn, plan_id)
    return Reply(
        lines(
            describe(turn, plan), "When instead? Tap or type a time, or type new days and a time."
        ),
        [
            Button(f"{at:%H:%M}", f"plan.instead {plan_id} {at:%I:%M%p}")
            for at in _OTHER_TIMES
            if at != plan.at
        ],
        prompt=Prompt(f"plan.instead {plan_id}", "When", timedelta(hours=1)),
    )


@action("plan.instead")
async def instead(turn: Turn, plan_id: int, phrase: str) -> Reply:
    plan = await _current(turn, plan_id)
    with reading(f"plan.instead {plan_id}"):
        try:
            rules = [replace(plan.rule, at=read_time(phrase))]
        except UnreadableError:
            rules = read_plan(phrase, turn.calendar.local(turn.sent_at))
    return await _replace(turn, plan, rules)


@action("plan.fewer")
async def fewer(turn: Turn, plan_id: int) -> Reply:
    plan = await _current(turn, plan_id)
    days = plan.rule.weekdays
    buttons = [Button(f"Drop {day_name[day]}", f"plan.drop {plan_id} {day}") for day in days]
    if len(days) <= 1:
        buttons = [Button("Remove", line_to_swap([plan], []))]
    if plan.repeat is Repeat.WEEKLY and len(days) < 6:
        buttons.append(Button("Every other week", f"plan.halve {plan_id}"))
    return Reply(lines(describe(turn, plan), "What would make it easier to keep?"), buttons)


@action("plan.drop")
async def drop(turn: Turn, plan_id: int, weekday: int) -> Reply:
    plan = await _current(turn, plan_id)
    days = tuple(day for day in plan.rule.weekdays if day != weekday)
    if not days:
        return await swap(turn, [plan.id], [])
    rule = replace(plan.rule, weekdays=days)
    changed = await _replace(turn, plan, [rule])
    # It need not be the newest plan: the days that are left may have been planned already.
    (successor,) = await enter(turn, plan.track, [rule], plan.minutes)
    return replace(
        changed, buttons=[*changed.buttons, Button("Fewer still", f"plan.fewer {successor.id}")]
    )


@action("plan.halve")
async def halve(turn: Turn, plan_id: int) -> Reply:
    plan = await _current(turn, plan_id)
    upcoming = plan.rule.next_after(turn.now, turn.calendar.zone)
    first = upcoming.on if upcoming else plan.first
    return await _replace(turn, plan, [replace(plan.rule, repeat=Repeat.FORTNIGHTLY, first=first)])


@action("plan.skip")
async def skip(turn: Turn, plan_id: int, slot: datetime) -> Reply:
    planned = await _planned(turn, plan_id, slot)
    if not planned.among(await sitting.recent(turn)):
        await planned.record(turn, State.SKIPPED)
    return Reply(
        lines(
            f"Skipped: {turn.track_name(planned.plan.track)}, {turn.when(planned.due)}.",
            await agenda.next_nudge(turn),
        ),
        [Button("Undo", f"plan.unskip {plan_id} {planned.slot}")],
    )


@action("plan.unskip")
async def unskip(turn: Turn, plan_id: int, slot: datetime) -> Reply:
    planned = await _planned(turn, plan_id, slot)
    block = planned.among(await sitting.recent(turn))
    if block and block.state is State.SKIPPED:
        await store.blocks.remove(turn.db, block)
    return Reply(lines("The block is back on.", await agenda.next_nudge(turn)))


async def _replace(turn: Turn, plan: Plan, rules: Sequence[Rule]) -> Reply:
    before = await agenda.plans(turn)
    meant = await enter(turn, plan.track, rules, plan.minutes)
    if not meant:
        raise RefusalError("That time has already passed. Type a day and a time.")
    out = [] if plan in meant else [plan]
    for each in out:
        await take_out(turn, each)
    return await report(turn, out, [each for each in meant if each not in before])


async def _current(turn: Turn, plan_id: int) -> Plan:
    plan = await store.plans.get(turn.db, turn.person.id, plan_id)
    if plan is None or plan.removed_at:
        raise RefusalError("That plan has changed since.", [_PLAN])
    return plan


async def _planned(turn: Turn, plan_id: int, slot: datetime) -> agenda.Planned:
    due = instant(slot.date(), slot.time(), turn.calendar.zone)
    planned = agenda.Planned.after(turn, await _current(turn, plan_id), due - timedelta(seconds=1))
    if planned is None or planned.due <= turn.now:
        raise RefusalError(PASSED, [_PLAN])
    return planned
