"""All that a person wrote, did and chose. Fields are named as their tables and columns are."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import time
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, TypeAdapter

from bot.archive import limits
from bot.archive.limits import Day, Id, Minutes, Moment, Name, Note, Passage, Small, Value, Values
from bot.habit.block import State
from bot.habit.rule import Repeat, Rule
from bot.habit.win import fingerprint
from bot.habit.words import count
from content.sections import MAX_BLANK
from quiz.attempts import Confidence, Outcome

_BY_NOON = limits.limit(lambda at: at <= time(12), "must be from midnight to noon")
_SLOT = limits.like(r"\d{4}-\d\d-\d\dT\d\d:\d\d", "2027-03-01T20:00")


@dataclass(frozen=True, slots=True)
class Preferences:
    """The defaults are those of a person who has chosen nothing."""

    zone: limits.Zone | None = None
    day_turns: Annotated[limits.WallClock, _BY_NOON] = time(4)
    daily_at: limits.WallClock | None = None
    summary_weekday: Annotated[int, limits.between(0, 6)] = 6
    summary_at: limits.WallClock | None = time(18)
    last_track: Id | None = None
    paused_at: Moment | None = None
    paused_until: Moment | None = None
    last_daily: Day | None = None
    last_summary: Day | None = None


@dataclass(frozen=True, slots=True)
class Track:
    track: Id
    name: Annotated[str, limits.up_to(40)]
    state: Literal["shown", "hidden", "removed"]
    definition: str | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    id: int
    track: Id
    repeat: Repeat
    at: limits.WallClock
    fold: Literal[0, 1]
    first: Day
    weekdays: Annotated[str, limits.like("0?1?2?3?4?5?6?", "024")]
    minutes: Minutes

    @property
    def rule(self) -> Rule:
        return Rule.stored(self.repeat, self.at, self.fold, self.first, self.weekdays, self.minutes)


@dataclass(frozen=True, slots=True)
class Block:
    id: int
    track: Id
    day: Day
    state: State
    minutes: Annotated[int, limits.between(0, limits.MAX_WORKED)]
    active_at: Moment
    slot: Annotated[str, _SLOT] | None = None
    plan_id: int | None = None
    ends_at: Moment | None = None
    step: Small = 0
    asked: bool = False
    excused: bool = False


@dataclass(frozen=True, slots=True)
class Win:
    id: int
    day: Day
    # None for a win from a spreadsheet, which knows only the day.
    made_at: Moment | None = None
    track: Id | None = None
    minutes: Annotated[int, limits.between(1, limits.MAX_WORKED)] | None = None
    note: Note = ""
    block_id: int | None = None
    # Never written to a file.
    former: Annotated[str, Field(exclude=True)] = ""

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.day, self.track, self.minutes, self.note)


@dataclass(frozen=True, slots=True)
class Answer:
    step: Name
    topic: Name
    question: Passage
    parameters: Values
    givens: Values
    edit: Name | None = None
    unedited: Values | None = None
    hinted: bool = False
    words: Note | None = None
    prediction: Value | None = None
    confidence: Confidence | None = None
    locked_at: Moment | None = None
    results: Values | None = None
    verdict: Passage | None = None
    outcome: Outcome | None = None
    retired: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    step: Name
    record: limits.Findings
    passed_at: Moment | None = None


@dataclass(frozen=True, slots=True)
class Memory:
    step: Name
    stability: Annotated[float, limits.between(0.001, 1_000_000)]
    difficulty: Annotated[float, limits.between(1, 10)]
    reviewed_at: Moment
    due_at: Moment
    missed_while: Confidence | None = None


@dataclass(frozen=True, slots=True)
class Tick:
    track: Id
    section: Id
    entry: Id
    ticked_at: Moment


@dataclass(frozen=True, slots=True)
class Mark:
    track: Id
    section: Id
    entry: Name
    value: Annotated[str, limits.up_to(MAX_BLANK)]


@dataclass(frozen=True, slots=True)
class Record:
    track: Id
    section: Id
    key: Note
    cells: Annotated[dict[Id, Note], limits.limit(lambda cells: len(cells) <= 50, "are too many")]
    deadline: Day | None = None


@dataclass(frozen=True, slots=True)
class LabPlace:
    track: Id
    lab: Id
    week: Annotated[int, limits.between(1, 1000)]
    turn: Annotated[int, limits.between(-(2**31), 2**31)]


@dataclass(frozen=True, slots=True)
class LabFinish:
    track: Id
    lab: Id
    week: Small
    finished_at: Moment


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Ids only tie one snapshot's wins, blocks and plans together."""

    settings: Preferences = Preferences()
    wins: Collection[Win] = field(default=(), metadata={"noun": "win"})
    blocks: Collection[Block] = field(default=(), metadata={"noun": "block"})
    plans: Collection[Plan] = field(default=(), metadata={"noun": "plan"})
    tracks: Collection[Track] = field(default=(), metadata={"noun": "track"})
    answers: Collection[Answer] = field(default=(), metadata={"noun": "quiz answer"})
    steps: Collection[Step] = field(default=(), metadata={"noun": "lesson step"})
    memories: Collection[Memory] = field(default=(), metadata={"noun": "review date"})
    ticks: Collection[Tick] = field(default=(), metadata={"noun": "tick"})
    marks: Collection[Mark] = field(default=(), metadata={"noun": "bookmark"})
    records: Collection[Record] = field(default=(), metadata={"noun": "record"})
    lab_places: Collection[LabPlace] = field(default=(), metadata={"noun": "lab position"})
    lab_finishes: Collection[LabFinish] = field(default=(), metadata={"noun": "finished lab week"})

    def rows(self, table: str) -> Collection[Any]:
        rows: Collection[Any] = getattr(self, table)
        return rows

    def unpacked(self) -> "Snapshot":
        """With every row at hand, however its table was held."""
        tables: dict[str, Any] = {table: list(self.rows(table)) for table in ROWS}
        return replace(self, **tables)

    def counts(self) -> list[str]:
        """What it holds, such as `["212 wins", "3 plans"]`. Settings are not counted."""
        return counted({table: len(self.rows(table)) for table in ROWS})


# The type of each table's rows.
ROWS: Mapping[str, type] = {each.name: get_args(each.type)[0] for each in fields(Snapshot)[1:]}
# By table, a number of rows.
Sizes = Mapping[str, int]


def counted(sizes: Sizes) -> list[str]:
    nouns = {each.name: each.metadata["noun"] for each in fields(Snapshot)[1:]}
    return [count(size, nouns[table]) for table, size in sizes.items() if size]


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
