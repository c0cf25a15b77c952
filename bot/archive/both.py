"""For a link, which leaves no second history to go back to: where two differ, both are kept."""

from collections.abc import Mapping
from dataclasses import replace

from bot.archive.snapshot import Mark, Record, Snapshot, Step
from content.sections import MAX_BLANK, Blank, Bookmarks, Table
from content.track import Track

OTHER = " (other account)"
_LONGEST_NAME = 180


def side_by_side(theirs: Snapshot, mine: Snapshot, tracks: Mapping[str, Track]) -> Snapshot:
    """`theirs`, with a name of its own for each record and finding that would give way."""
    cells = {(each.track, each.section, each.key): each.cells for each in mine.records}
    findings = {each.step: each.record for each in mine.steps}
    records = [
        each
        if _agree(each.cells, cells.get((each.track, each.section, each.key), {}))
        else _renamed(each, tracks.get(each.track))
        for each in theirs.records
    ]
    steps = [
        Step(each.step + OTHER, each.record)
        if each.record and findings.get(each.step, each.record) != each.record
        else each
        for each in theirs.steps
    ]
    return replace(theirs, records=records, steps=steps)


def joined(other: Mark, own: Mark, track: Track | None) -> str | None:
    """Both values in one. None for a place in a series, which can only be one or the other."""
    worded = track and (track.section(Blank, own.section) or track.section(Bookmarks, own.section))
    value = f"{own.value} / {other.value}"
    return value if worded and len(value) <= MAX_BLANK else None


def _agree(one: dict[str, str], other: dict[str, str]) -> bool:
    return one | other == other | one


def _renamed(record: Record, track: Track | None) -> Record:
    if not (table := track and track.section(Table, record.section)):
        return replace(record, key=record.key + OTHER)
    column = table.key[0]
    cells = record.cells | {column: record.cells.get(column, "")[:_LONGEST_NAME] + OTHER}
    return replace(record, key=table.key_of(cells), cells=cells)
