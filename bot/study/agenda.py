"""A person's schedule: which blocks lie ahead, and the alarms that follow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from heapq import merge
from itertools import islice

from bot import store
from bot.chat.turn import Turn
from bot.habit import deadline
from bot.habit.block import MINUTE, Block, State
from bot.habit.calendar import DAY, EVERY_DAY
from bot.habit.rule import Repeat, Rule
from bot.store.alarms import Alarm, Name
from bot.store.people import Person
from bot.store.plans import Plan

# How long after its time a message is still worth sending. A nudge lasts as long as its block.
DAILY_LASTS = timedelta(hours=1)
SUMMARY_LASTS = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Planned:
    """One block of a plan."""

    plan: Plan
    due: datetime
    on: date

    @classmethod
    def after(cls, turn: Turn, plan: Plan, moment: datetime) -> "Planned | None":
        found = plan.rule.next_after(moment, turn.calendar.zone)
        return cls(plan, found.due, found.on) if found else None

    @property
    def slot(self) -> str:
        """The wall-clock date and time, which names this block in any zone."""
        return datetime.combine(self.on, self.plan.at).isoformat(timespec="minutes")

    @property
    def line_to_skip(self) -> str:
        return f"plan.skip {self.plan.id} {self.slot}"

    def among(self, blocks: Sequence[Block]) -> Block | None:
        same = (self.slot, self.plan.track)
        return next((block for block in blocks if (block.slot, block.track) == same), None)

    async def record(self, turn: Turn, state: State) -> Block:
        return await store.blocks.add(
            turn.db,
            turn.person.id,
            self.plan.track,
            day=turn.calendar.study_day(self.due),
            minutes=self.plan.minutes,
            now=turn.now,
            state=state,
            slot=self.slot,
            plan_id=self.plan.id,
        )


async def plans(turn: Turn) -> list[Plan]:
    """The plans that still have a block to come. Those of a hidden track sleep."""
    current = await store.plans.current(turn.db, turn.person.id, turn.today - DAY)
    return [
        plan
        for plan in current
        if turn.find_track(plan.track) and Planned.after(turn, plan, turn.now)
    ]


async def ahead(
    turn: Turn, count: int, *, after: datetime | None = None, of: Sequence[Plan] | None = None
) -> list[Planned]:
    """The next blocks that will be nudged: not those that are skipped, over, or in a pause."""
    person, after = turn.person, after or turn.now
    if person.paused(after):
        if person.paused_until is None:
            return []
        after = person.paused_until - timedelta(seconds=1)
    recorded = await store.blocks.between(turn.db, person.id, turn.today - DAY)
    taken = {(block.slot, block.track) for block in recorded}

    def blocks_of(plan: Plan, moment: datetime) -> Iterator[Planned]:
        while planned := Planned.after(turn, plan, moment):
            moment = planned.due
            if (planned.slot, plan.track) not in taken:
                taken.add((planned.slot, plan.track))
                yield planned

    streams = [blocks_of(plan, after) for plan in of or await plans(turn)]
    return list(islice(merge(*streams, key=lambda planned: planned.due), count))


async def next_nudge(turn: Turn) -> str | None:
    if upcoming := await ahead(turn, 1):
        return f"Next nudge: {turn.when(upcoming[0].due)}."
    return None


async def reset(turn: Turn, name: Name, subject: int = 0, due: datetime | None = None) -> None:
    """Replace the alarm of this name and subject; with no `due`, just clear it."""
    await store.alarms.clear(turn.db, turn.person.id, name, subject)
    if due:
        await store.alarms.add(turn.db, turn.person, name, subject, due, turn.now)


async def arm_plan(turn: Turn, plan: Plan) -> None:
    planned = None if plan.removed_at else Planned.after(turn, plan, turn.now)
    await reset(turn, Name.NUDGE, plan.id, planned.due if planned else None)


async def arm_routine(turn: Turn, name: Name) -> None:
    await reset(turn, name, due=next_routine(turn, name, turn.now))


async def arm_deadlines(turn: Turn) -> None:
    await reset(turn, Name.DEADLINE, due=await _next_deadline_check(turn))


def next_routine(turn: Turn, name: Name, after: datetime) -> datetime | None:
    """When the daily nudge or the summary next falls due."""
    rule = _routine(turn.person, name)
    found = rule and rule.next_after(after, turn.calendar.zone)
    return found.due if found else None


async def follow(turn: Turn, alarm: Alarm, plan: Plan | None) -> None:
    """Set the next alarm of a series. After downtime that skips all that are too late to send."""
    due = None
    if plan and not plan.removed_at:
        planned = Planned.after(turn, plan, max(alarm.due_at, turn.now - plan.minutes * MINUTE))
        due = planned.due if planned else None
    elif alarm.name in (Name.DAILY, Name.SUMMARY):
        lasts = DAILY_LASTS if alarm.name is Name.DAILY else SUMMARY_LASTS
        due = next_routine(turn, alarm.name, max(alarm.due_at, turn.now - lasts))
    elif alarm.name is Name.DEADLINE:
        due = await _next_deadline_check(turn)
    if due:
        await store.alarms.add(turn.db, turn.person, alarm.name, alarm.subject, due, turn.now)


async def travel(turn: Turn, zone: str) -> None:
    """Change the zone. Blocks, the summary and the end of a pause keep their wall-clock times."""
    if turn.person.zone is None:
        await turn.change(zone=zone)
        summary = next_routine(turn, Name.SUMMARY, turn.now)
    else:
        clock_left = turn.calendar.local(turn.now)
        current = await store.plans.current(turn.db, turn.person.id, turn.today - DAY)
        before = [Planned.after(turn, plan, turn.now) for plan in current]
        await change_calendar(turn, zone=zone)
        for planned in filter(None, before):
            await _take_along(turn, planned)
        # A summary whose hour was flown over is owed at once.
        same_clock = clock_left.replace(tzinfo=turn.calendar.zone)
        summary = next_routine(turn, Name.SUMMARY, min(same_clock, turn.now))
    await reset(turn, Name.SUMMARY, due=summary)
    await arm_routine(turn, Name.DAILY)
    await arm_deadlines(turn)


async def change_calendar(turn: Turn, **changes: object) -> None:
    """Change the zone or the day's turn. A pause until some day still ends as that day begins."""
    day = resuming_day(turn) if turn.person.zone and turn.person.paused(turn.now) else None
    await turn.change(**changes)
    if day:
        await turn.change(paused_until=max(turn.calendar.start_of(day), turn.now))


def resuming_day(turn: Turn) -> date | None:
    """The day with which the pause ends; None if it ends at some hour, or never."""
    end = turn.person.paused_until
    day = turn.calendar.study_day(end) if end else None
    return day if day and end == turn.calendar.start_of(day) else None


async def _take_along(turn: Turn, planned: Planned) -> None:
    plan = planned.plan
    if Planned.after(turn, plan, turn.now) is None:
        # Its one wall-clock time has already passed here, so it keeps its moment instead.
        local = turn.calendar.local(planned.due)
        plan = await store.plans.change(
            turn.db, plan, first=local.date(), at=local.time(), fold=local.fold
        )
    await arm_plan(turn, plan)


async def _next_deadline_check(turn: Turn) -> datetime | None:
    today = turn.calendar.local(turn.now).date()
    day = await store.records.next_mention(turn.db, turn.person.id, today)
    return deadline.next_check(day, turn.now, turn.calendar.zone) if day else None


def _routine(person: Person, name: Name) -> Rule | None:
    daily = name is Name.DAILY
    at = person.daily_at if daily else person.summary_at
    days = EVERY_DAY if daily else (person.summary_weekday,)
    return None if at is None else Rule(Repeat.WEEKLY, at, date.min, days)
