"""Bringing another history into a person's own. It adds, and never overwrites."""

import asyncio
from collections import Counter
from dataclasses import replace

from bot import store
from bot.archive.difference import Difference, difference
from bot.archive.limits import MAX_ROWS
from bot.archive.rehoming import rehome
from bot.archive.snapshot import ROWS, Sizes, Snapshot
from bot.chat.reply import RefusalError
from bot.chat.text import Text, lines
from bot.chat.turn import NoZoneError, Turn
from bot.commands.plan.swap import MAX_PLANS
from bot.commands.quiz import pose
from bot.commands.track.keeping import MAX_KEY, MAX_RECORDS
from bot.commands.track.making import MAX_TRACKS, shared
from bot.habit.calendar import DAY, Calendar
from bot.habit.rule import Repeat
from bot.habit.words import count
from bot.habit.zone import zone_of
from bot.store.alarms import Name
from bot.store.snapshots import Addition
from bot.study import agenda, lessons
from compute import experiments
from content.lesson import ComputedStep
from content.model import ContentError

# Removed tracks count here, since each is kept for Undo.
_MAX_TRACK_ROWS = 200
_SETTING_NAMES = {
    "zone": "time zone",
    "day_turns": "day boundary",
    "daily_at": "daily nudge",
    "summary_at": "weekly summary",
    "paused_at": "latest pause",
}


async def preview(
    turn: Turn, theirs: Snapshot, *, keep_both: bool = False, edited: bool = False
) -> Difference:
    """What `merge` would add to the turn's person. Refuses whatever `merge` would refuse.

    Like `merge`, it first commits what the turn has written.
    """
    mine, sizes = await _own(turn, theirs)
    async with turn.slowly():
        return await asyncio.to_thread(_compare, turn, theirs, mine, sizes, keep_both, edited)


async def merge(
    turn: Turn, theirs: Snapshot, *, keep_both: bool = False, edited: bool = False
) -> Difference:
    """Its own writes are left uncommitted, so the caller's next ones stand or fall with them."""

    def prepare(mine: Snapshot, sizes: Sizes) -> tuple[Difference, Addition]:
        change = _compare(turn, theirs, mine, sizes, keep_both, edited)
        settings = replace(turn.person, **change.settings)
        if change.new.plans and not settings.zone:
            raise NoZoneError
        calendar = Calendar(zone_of(settings.zone or "UTC"), settings.day_turns)
        return change, store.snapshots.prepare(change, calendar, turn.now)

    while True:
        mine, sizes = await _own(turn, theirs)
        async with turn.slowly():
            change, addition = await asyncio.to_thread(prepare, mine, sizes)
        # A second press may have added the same rows meanwhile.
        if sizes == await store.snapshots.sizes(turn.db, turn.person.id, sizes):
            break
    await turn.change(**change.settings)
    await store.snapshots.add(turn.db, turn.person.id, addition)
    await turn.refresh()
    if not turn.tracks:
        raise RefusalError("That would hide every track of yours, so I have added nothing.")
    if turn.person.zone and change:
        await _arm(turn, change)
    await _pose_reviews(turn, change)
    return change


def describe(change: Difference, lead: str) -> Text:
    """Such as “It would add: 212 wins, 3 plans.”, for the lead “It would add”."""
    counts, fuller = change.new.counts(), len(change.fuller_wins) + len(change.fuller_records)
    if fuller:
        counts.append(f"details for {fuller:,} that you have")
    settings = [name for key, name in _SETTING_NAMES.items() if key in change.settings]
    tracks = [row.name for row in change.new.tracks if row.definition and row.state != "removed"]
    return lines(
        f"{lead}: {', '.join(counts)}." if counts else None,
        f"Tracks: {', '.join(tracks)}." if tracks else None,
        f"Settings that you had not changed: {', '.join(settings)}." if settings else None,
        f"Yours stays as it is in {count(change.disagreeing, 'place')} where the two differ."
        if change.disagreeing
        else None,
    )


async def _own(turn: Turn, theirs: Snapshot) -> tuple[Snapshot, Sizes]:
    """The person's rows that theirs could meet, and the sizes of the tables that could grow."""
    mine = await store.overlap.read(turn.db, turn.person.id, theirs)
    return mine, await store.snapshots.sizes(turn.db, turn.person.id, [*filter(theirs.rows, ROWS)])


def _compare(
    turn: Turn, theirs: Snapshot, mine: Snapshot, sizes: Sizes, keep_both: bool, edited: bool
) -> Difference:
    mine = mine.unpacked()
    _refuse_over(len(theirs.tracks), _MAX_TRACK_ROWS, "tracks, counting removed ones")
    try:
        change = difference(
            rehome(theirs, mine, turn.resources.tracks, keep_both=keep_both),
            mine,
            turn.person.set_by_hand.split(),
            edited=edited,
        )
    except ContentError as error:
        raise RefusalError(f"{error}. I have added nothing.") from None

    new = change.new
    for table in (each for each in ROWS if new.rows(each)):
        _refuse_over(sizes[table] + len(new.rows(table)), MAX_ROWS, table)
    if new.tracks:
        tracks = [*mine.tracks, *new.tracks]
        live = [t for t in tracks if t.definition and t.state != "removed"]
        _refuse_over(sum(not shared(turn, t.track) for t in live), MAX_TRACKS, "tracks of your own")
        _refuse_over(len(tracks), _MAX_TRACK_ROWS, "tracks, counting removed ones")
    if new.plans:
        asleep = {each.track for each in [*mine.tracks, *new.tracks] if each.state != "shown"}
        plans = [plan for plan in [*mine.plans, *new.plans] if plan.track not in asleep]
        ahead = sum(p.repeat is not Repeat.ONCE or p.first >= turn.now.date() for p in plans)
        _refuse_over(ahead, MAX_PLANS, "plans")
    if new.records:
        tables = Counter((each.track, each.section) for each in [*mine.records, *new.records])
        _refuse_over(max(tables.values()), MAX_RECORDS, "records in one table")
        names = (part for each in new.records for part in each.key.split("|"))
        _refuse_over(max(map(len, names)), MAX_KEY, "letters in a record's name")
    return change


def _refuse_over(size: int, most: int, things: str) -> None:
    if size > most:
        raise RefusalError(
            f"That would make {size:,} {things}, and I keep up to {most:,}. I have added nothing."
        )


async def _arm(turn: Turn, change: Difference) -> None:
    """Alarms that are already set stay, since one may be on its way at this moment."""
    for plan in await agenda.plans(turn):
        if planned := agenda.Planned.after(turn, plan, turn.now):
            await store.alarms.add(turn.db, turn.person, Name.NUDGE, plan.id, planned.due, turn.now)
    for name, setting in (Name.DAILY, "daily_at"), (Name.SUMMARY, "summary_at"):
        if change.settings.keys() & {"zone", setting}:
            await agenda.arm_routine(turn, name)
    if change.new.records or change.fuller_records:
        await agenda.arm_deadlines(turn)
    if change.new.blocks:
        recent = await store.blocks.between(turn.db, turn.person.id, turn.today - DAY, turn.today)
        for block in [each for each in recent if each.running(turn.now)][-1:]:
            await agenda.reset(turn, Name.BLOCK_END, block.id, block.ends_at)


async def _pose_reviews(turn: Turn, change: Difference) -> None:
    """The daily nudge quotes a question's next numbers, and those are never taken from a file."""
    answered = {each.step for each in change.new.answers}
    for step in (each for each in lessons.steps(turn) if each.id in answered):
        if isinstance(step, ComputedStep) and not experiments.needs_worker(step.experiment):
            await pose.prepare(turn, step, "/quiz", pictures=False)
