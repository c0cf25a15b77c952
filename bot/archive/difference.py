"""What one snapshot has that another lacks. Whatever the other has stays as it is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

from bot.archive.snapshot import (
    Answer,
    Block,
    Mark,
    Memory,
    Plan,
    Preferences,
    Record,
    Snapshot,
    Win,
)
from bot.habit.rule import Repeat
from quiz import review

T = TypeVar("T")

# The columns that name a row, in the tables where some do.
_KEYS = {
    "tracks": ("track",),
    "steps": ("step",),
    "memories": ("step",),
    "ticks": ("track", "section", "entry"),
    "marks": ("track", "section", "entry"),
    "records": ("track", "section", "key"),
    "lab_places": ("track", "lab"),
    "lab_finishes": ("track", "lab", "week"),
}
# Each of these is taken whole or not at all.
_SETTINGS = (
    ("zone",),
    ("day_turns",),
    ("daily_at",),
    ("summary_weekday", "summary_at"),
    ("last_track",),
    ("last_daily",),
    ("last_summary",),
)


@dataclass(frozen=True, slots=True)
class Difference:
    # Its plans and blocks are numbered -1, -2, … so that no id can pass for one in the database.
    new: Snapshot
    settings: Mapping[str, Any]
    # The person's own rows with their gaps filled: wins from a spreadsheet, and empty cells.
    fuller_wins: Sequence[Win]
    fuller_records: Sequence[Record]
    # How many bookmarks, records, findings and lab positions disagree with the person's own.
    disagreeing: int
    # Theirs and the person's own, where a bookmark or a blank disagrees.
    rival_marks: Sequence[tuple[Mark, Mark]]
    # Theirs and the person's own, where a win may be one that was edited elsewhere.
    rival_wins: Sequence[tuple[Win, Win]]

    def __bool__(self) -> bool:
        return bool(self.new.counts() or self.settings or self.fuller_wins or self.fuller_records)


def difference(
    theirs: Snapshot, mine: Snapshot, chosen: Collection[str], *, edited: bool = False
) -> Difference:
    """Rival wins are new, unless the person has said that they are their own, `edited`."""
    new: dict[str, Any] = {}
    shared: dict[str, list[tuple[Any, Any]]] = {}
    for table, columns in _KEYS.items():
        key = attrgetter(*columns)
        distinct = {key(row): row for row in theirs.rows(table)}.values()
        shared[table], new[table], _ = _pair(distinct, mine.rows(table), key)

    plans, plan_ids = _number(theirs.plans, mine.plans, _plan_key)
    new["plans"] = [replace(each, id=-n) for n, each in enumerate(plans, 1)]
    blocks, block_ids = _number(theirs.blocks, mine.blocks, _block_key)
    new["blocks"] = [
        replace(each, id=-n, plan_id=plan_ids.get(each.plan_id)) for n, each in enumerate(blocks, 1)
    ]
    new["wins"], fuller_wins, rival_wins = _wins(theirs.wins, mine.wins, block_ids, edited)
    new["answers"] = _answers(theirs.answers, mine.answers)
    if mine.lab_places and new["lab_places"]:
        # Behind the person's own, so that their current lab stays current.
        back = max(each.turn for each in new["lab_places"]) - min(p.turn for p in mine.lab_places)
        new["lab_places"] = [replace(each, turn=each.turn - back - 1) for each in new["lab_places"]]

    settings = _unchosen(theirs.settings, mine, chosen)
    if "paused_at" not in settings and theirs.settings.paused_at != mine.settings.paused_at:
        new["memories"] = [_with_pause(each, theirs.settings) for each in new["memories"]]
    fuller_records = [
        replace(own, cells=other.cells | own.cells, deadline=own.deadline or other.deadline)
        for other, own in shared["records"]
        if other.cells.keys() - own.cells.keys()
    ]
    rivals = [(other, own) for other, own in shared["marks"] if other.value != own.value]
    disagreeing = len(rivals) + _disagreeing(shared)
    return Difference(
        Snapshot(**new), settings, fuller_wins, fuller_records, disagreeing, rivals, rival_wins
    )


def content(win: Win) -> Hashable:
    """All that a spreadsheet knows of a win but its track, however it wrote the line breaks."""
    return win.day, win.minutes, " ".join(win.note.split())


def _pair(
    theirs: Iterable[T], mine: Iterable[T], key: Callable[[T], Hashable]
) -> tuple[list[tuple[T, T]], list[T], list[T]]:
    """Pairs with one key, then the rest of each side. A row pairs once, so twins stay twins."""
    waiting = defaultdict[Hashable, list[T]](list)
    for row in mine:
        waiting[key(row)].append(row)
    # Taken from the end, lists serve as queues at a fraction of a deque's size.
    for rows in waiting.values():
        rows.reverse()
    pairs, rest = [], []
    for row in theirs:
        if alike := waiting.get(key(row)):
            pairs.append((row, alike.pop()))
        else:
            rest.append(row)
    return pairs, rest, [row for rows in waiting.values() for row in reversed(rows)]


def _number(
    theirs: Iterable[Any], mine: Iterable[Any], key: Callable[[Any], Hashable]
) -> tuple[list[Any], dict[int | None, int]]:
    """The new plans or blocks, and what each id becomes: one of mine, or -1, -2, … if new."""
    known = {key(row): row.id for row in mine}
    new: list[Any] = []
    ids: dict[int | None, int] = {}
    for row in theirs:
        if (name := key(row)) not in known:
            new.append(row)
            known[name] = -len(new)
        ids[row.id] = known[name]
    return new, ids


def _plan_key(plan: Plan) -> Hashable:
    """Alike for plans that name the same times, whenever they were begun."""
    if plan.repeat is Repeat.ONCE:
        return plan.track, plan.at, plan.first
    period = 7 if plan.repeat is Repeat.WEEKLY else 14
    days = (plan.first.toordinal() + (int(day) - plan.first.weekday()) % 7 for day in plan.weekdays)
    return plan.track, plan.at, period, frozenset(day % period for day in days)


def _block_key(block: Block) -> Hashable:
    return block.track, block.slot or (block.day, block.active_at, block.ends_at)


def _wins(
    theirs: Iterable[Win], mine: Collection[Win], block_ids: Mapping[int | None, int], edited: bool
) -> tuple[list[Win], list[Win], list[tuple[Win, Win]]]:
    """Wins that say the same are one, unless they are known to have been made at other moments."""

    def key(win: Win) -> Hashable:
        return content(win), win.track

    _, rest, spare = _pair(theirs, mine, lambda win: (key(win), win.made_at))
    timed, untimed = [w for w in rest if w.made_at], [w for w in rest if not w.made_at]
    fuller, timed, spare_untimed = _pair(timed, [win for win in spare if not win.made_at], key)
    _, untimed, spare_timed = _pair(untimed, [win for win in spare if win.made_at], key)
    unknown, spare = _not_since_edited([*timed, *untimed], [*spare_timed, *spare_untimed])
    rivals = _made_together(unknown, spare)
    if edited:
        moments = {other.made_at for other, _ in rivals}
        unknown = [win for win in unknown if win.made_at not in moments]

    won = {win.block_id for win in mine}

    def on_its_block(win: Win) -> Win:
        block_id = block_ids.get(win.block_id)
        tied = None if block_id in won else block_id
        won.add(block_id)
        return win if tied == win.block_id else replace(win, block_id=tied)

    new = [on_its_block(win) for win in sorted(unknown, key=attrgetter("id"))]
    return new, [replace(on_its_block(other), id=own.id) for other, own in fuller], rivals


def _not_since_edited(theirs: Sequence[Win], mine: Sequence[Win]) -> tuple[list[Win], list[Win]]:
    """Each side without the wins that are the person's own as they read before an edit here."""
    edited = defaultdict[str, list[Win]](list)
    for win in mine:
        for former in win.former.split():
            edited[former].append(win)
    rest, matched = [], set[int]()
    for win in theirs:
        for own in edited.get(win.fingerprint, ()) if edited else ():
            moments = {win.made_at, own.made_at} - {None}
            if own.id not in matched and len(moments) < 2:
                matched.add(own.id)
                break
        else:
            rest.append(win)
    return rest, [win for win in mine if win.id not in matched]


def _made_together(theirs: Sequence[Win], mine: Sequence[Win]) -> list[tuple[Win, Win]]:
    """Pairs of one moment, where each side has as many.

    No edit changes a win's moment. But two wins can share a second, so this is no proof.
    """
    moment, order = attrgetter("made_at"), attrgetter("id")
    there, here = Counter(map(moment, theirs)), Counter(map(moment, mine))
    even = (win for win in theirs if win.made_at and there[win.made_at] == here[win.made_at])
    pairs, _, _ = _pair(sorted(even, key=order), sorted(mine, key=order), moment)
    return pairs


def _answers(theirs: Iterable[Answer], mine: Collection[Answer]) -> list[Answer]:
    """Each arrives as already revealed, so that no experiment ever runs on a file's numbers."""
    given = (each for each in theirs if each.locked_at or each.words is not None)
    _, new, _ = _pair(given, mine, attrgetter("step", "locked_at", "question", "words"))
    begun = {each.step for each in mine if not each.retired}
    return [
        replace(each, results=each.results or "{}", retired=True)
        if each.results is None or each.step in begun
        else each
        for each in new
    ]


def _unchosen(theirs: Preferences, mine: Snapshot, chosen: Collection[str]) -> dict[str, object]:
    groups: list[tuple[str, ...]] = [each for each in _SETTINGS if each[-1] not in chosen]
    # A pause from elsewhere must not silence a plan that is running here.
    if not mine.plans and not mine.memories:
        groups.append(("paused_at", "paused_until"))
    taken: dict[str, object] = {}
    for names in groups:
        value = attrgetter(*names)
        if value(mine.settings) == value(Preferences()) != value(theirs):
            taken |= {name: getattr(theirs, name) for name in names}
    return taken


def _with_pause(memory: Memory, settings: Preferences) -> Memory:
    """A due date leaves out its owner's latest pause, which would otherwise be lost."""
    start, end = settings.paused_at, settings.paused_until
    if start is None or end is None:
        return memory
    held = review.Memory(memory.stability, memory.difficulty, memory.reviewed_at, memory.due_at)
    return replace(memory, due_at=review.after_pause(held, start, end).due_at)


def _disagreeing(shared: Mapping[str, list[tuple[Any, Any]]]) -> int:
    return (
        sum(other.record not in ({}, own.record) for other, own in shared["steps"])
        + sum(other.week != own.week for other, own in shared["lab_places"])
        + sum(
            other.cells | own.cells != own.cells | other.cells for other, own in shared["records"]
        )
    )
