"""Finds a place for another snapshot's tracks. Where two clash, both are kept."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.archive import snapshot
from bot.archive.both import side_by_side
from bot.archive.difference import content
from bot.archive.snapshot import Snapshot
from content import own
from content.model import ContentError
from content.sections import Table
from content.track import Track
from quiz.deck import deck

_BY_TRACK = ("wins", "blocks", "plans", "ticks", "marks", "records", "lab_places", "lab_finishes")
_BY_STEP = ("answers", "steps", "memories")


def rehome(
    theirs: Snapshot, mine: Snapshot, shared: Sequence[Track], *, keep_both: bool
) -> Snapshot:
    """`theirs`, with ids and names that mean the same among `mine`. Raises ContentError."""
    built_in = {track.id: track for track in shared}
    here = {row.track: track for row in mine.tracks if (track := _readable(row))}
    gone = {row.track for row in mine.tracks if row.state == "removed"}
    occupied = {*here, *gone, *built_in}
    taken = {*occupied, *(row.track for row in theirs.tracks), *(w.track or "" for w in mine.wins)}
    known = built_in | here

    rows, homes, steps = [], {}, dict[str, str]()
    for row in {row.track: row for row in theirs.tracks}.values():
        if row.definition is None:
            if row.state != "removed" or row.track not in built_in:
                rows.append(row)
            continue
        track = _read(row)
        untouched = row.track in built_in and all(row.track != each.track for each in mine.tracks)
        clashes = row.track in occupied and not untouched
        placed = _twin(track, here) if clashes else None
        if placed is None:
            others = [
                t for t in known.values() if t.id not in gone and (clashes or t.id != row.track)
            ]
            name = own.free_name(track.name, others) if row.state != "removed" else track.name
            new_id = own.free_id(name, taken) if clashes else row.track
            placed, kept = track, row
            if (new_id, name) != (track.id, track.name):
                placed = own.renamed(track, new_id, name)
                kept = snapshot.Track(new_id, name, row.state, own.definition_of(placed))
            rows.append(kept)
            known[new_id] = placed
            taken.add(new_id)
        if clashes and row.track not in built_in:
            home = homes[row.track] = _same_history(row.track, theirs, mine, here) or placed.id
            steps |= _card_ids(track, home)

    moved = _move(replace(theirs, tracks=rows), homes, steps)
    moved = replace(moved, records=[_keyed(record, known) for record in moved.records])
    return side_by_side(moved, mine, known) if keep_both else moved


def _read(row: snapshot.Track) -> Track:
    return own.stored(row.track, row.name, row.definition or "")


def _readable(row: snapshot.Track) -> Track | None:
    try:
        return _read(row) if row.definition else None
    except ContentError:
        return None


def _twin(track: Track, here: Mapping[str, Track]) -> Track | None:
    """The same track under its own id, or as an earlier merge left it."""
    alike = [each for each in here.values() if own.alike(each, track)]
    return min(alike, key=lambda each: each.id != track.id, default=None)


def _same_history(
    track_id: str, theirs: Snapshot, mine: Snapshot, here: Mapping[str, Track]
) -> str | None:
    """A track that already has these wins is this one, edited since. Its history stays whole."""
    wins = [win for win in theirs.wins if win.track == track_id]
    exact, vague = {(content(w), w.made_at) for w in wins}, set(map(content, wins))
    prints = {(win.fingerprint, win.made_at) for win in wins}
    homes = Counter(
        win.track
        for win in mine.wins
        if win.track in here
        and (
            (content(win), win.made_at) in exact
            or any((former, win.made_at) in prints for former in win.former.split())
            or (not win.made_at and win.track == track_id and content(win) in vague)
        )
    )
    return next((track for track, _ in homes.most_common(1)), None)


def _card_ids(track: Track, home: str) -> dict[str, str]:
    """A card's id is made from its track's."""
    before, after = deck(track), deck(track.model_copy(update={"id": home}))
    if not before or not after:
        return {}
    return {old.id: new.id for old, new in zip(before.steps, after.steps, strict=True)}


def _move(data: Snapshot, homes: Mapping[str, str], steps: Mapping[str, str]) -> Snapshot:
    def moved(row: Any, column: str, to: Mapping[str, str]) -> Any:
        value = getattr(row, column)
        return replace(row, **{column: to[value]}) if value in to else row

    tables: dict[str, Any] = {
        **{name: [moved(row, "track", homes) for row in data.rows(name)] for name in _BY_TRACK},
        **{name: [moved(row, "step", steps) for row in data.rows(name)] for name in _BY_STEP},
    }
    return replace(data, settings=moved(data.settings, "last_track", homes), **tables)


def _keyed(record: snapshot.Record, tracks: Mapping[str, Track]) -> snapshot.Record:
    """Its key and deadline come from its cells, wherever its table is still there."""
    track = tracks.get(record.track)
    if not (table := track and track.section(Table, record.section)):
        return record
    cells = {column: text for column, text in record.cells.items() if text}
    try:
        deadline = table.deadline_of(cells)
    except ValueError:
        raise ContentError(f"{table.title_of(cells)[:80]}: its deadline is not a date") from None
    return replace(record, key=table.key_of(cells), cells=cells, deadline=deadline)
