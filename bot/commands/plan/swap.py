"""Every change to the plan takes some plans out and puts some in, so Undo is the same reversed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator

from bot import store
from bot.chat.command import NOTHING, action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands import pause
from bot.habit.block import State
from bot.habit.rule import Rule
from bot.habit.words import length, schedule
from bot.store.plans import Plan
from bot.study import agenda, sitting

MAX_PLANS = 40
PASSED = "That block's time has come and gone."

Ids = Annotated[list[int], BeforeValidator(lambda word: [] if word == NOTHING else word.split(","))]


def line_to_swap(out: Sequence[Plan], back: Sequence[Plan]) -> str:
    ids = (",".join(str(plan.id) for plan in plans) or NOTHING for plans in (out, back))
    return " ".join(["plan.swap", *ids])


@action("plan.swap")
async def swap(turn: Turn, out_ids: Ids, back_ids: Ids) -> Reply:
    out = [plan for plan in await _plans(turn, out_ids) if not plan.removed_at]
    for plan in out:
        await take_out(turn, plan)
    current = await agenda.plans(turn)
    back: list[Plan] = []
    for plan in await _plans(turn, back_ids):
        # Since its removal the same may have been planned afresh.
        if plan.removed_at and not _twin(turn, current, plan.track, plan.rule):
            if not agenda.Planned.after(turn, plan, turn.now):
                raise RefusalError(PASSED, [Button("Plan", "/plan")])
            _check_room([*current, *back])
            await agenda.arm_plan(turn, await store.plans.change(turn.db, plan, removed_at=None))
            back.append(plan)
    return await report(turn, out, back)


async def enter(turn: Turn, track_id: str, rules: Sequence[Rule], minutes: int) -> list[Plan]:
    """The plan for each rule. One that is already there is not entered twice."""
    current, meant = await agenda.plans(turn), []
    for rule in (replace(each, minutes=each.minutes or minutes) for each in rules):
        if rule.next_after(turn.now, turn.calendar.zone) is None:
            continue
        plan = _twin(turn, current, track_id, rule)
        if plan is None:
            _check_room(current)
            plan = await store.plans.add(turn.db, turn.person.id, track_id, rule)
            await agenda.arm_plan(turn, plan)
            current.append(plan)
        meant.append(plan)
    await turn.change(ignored=0)
    return meant


async def take_out(turn: Turn, plan: Plan) -> None:
    await agenda.arm_plan(turn, await store.plans.change(turn.db, plan, removed_at=turn.now))
    # Today's block of that plan neither comes back from a snooze nor counts as a miss.
    for block in await sitting.recent(turn):
        if block.plan_id == plan.id and block.waiting and block.fresh(turn.now):
            await store.blocks.change(turn.db, block, state=State.SKIPPED)
    await turn.change(ignored=0)


async def report(turn: Turn, out: Sequence[Plan], entered: Sequence[Plan]) -> Reply:
    if not out and not entered:
        return Reply("That is already so.", [Button("Plan", "/plan")])
    upcoming = await outlook(turn)
    return Reply(
        lines(
            lines(bold("Planned"), *(describe(turn, plan) for plan in entered))
            if entered
            else None,
            lines(bold("Removed"), *(describe(turn, plan) for plan in out)) if out else None,
            upcoming.text,
        ),
        [Button("Undo", line_to_swap(entered, out)), *upcoming.buttons],
    )


async def outlook(turn: Turn, of: Sequence[Plan] | None = None) -> Reply:
    paused = pause.status(turn)
    upcoming = await agenda.ahead(turn, 1, of=of)
    nudge = (
        f"{'First' if of else 'Next'} nudge: {turn.when(upcoming[0].due)}." if upcoming else None
    )
    return Reply(lines(paused.text, nudge), paused.buttons)


def describe(turn: Turn, plan: Plan) -> str:
    return f"• {turn.track_name(plan.track)}: {schedule(plan.rule)}, {length(plan.minutes)}"


def _check_room(current: Sequence[Plan]) -> None:
    if len(current) >= MAX_PLANS:
        raise RefusalError(
            f"You have {MAX_PLANS} plans, which is the most I keep. Remove one first.",
            [Button("Plan", "/plan")],
        )


def _twin(turn: Turn, plans: Sequence[Plan], track_id: str, rule: Rule) -> Plan | None:
    return next((p for p in plans if p.track == track_id and _same(turn, p.rule, rule)), None)


def _same(turn: Turn, one: Rule, other: Rule) -> bool:
    """Two rules can differ in their first date and still give the same blocks from here on."""
    zone = turn.calendar.zone
    alike = replace(one, first=other.first) == other
    return alike and one.next_after(turn.now, zone) == other.next_after(turn.now, zone)


async def _plans(turn: Turn, ids: list[int]) -> list[Plan]:
    found = [await store.plans.get(turn.db, turn.person.id, each) for each in ids]
    return [plan for plan in found if plan]
