"""One person's tracks: the shared ones as they have left them, and their own."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.store.people import Person
from bot.store.tracks import State, Stored
from content import own
from content.model import ContentError
from content.track import Track

log = logging.getLogger(__name__)

# The letters of the definitions that stay parsed. A person counts for 4,096 besides their own.
_KEPT_LETTERS, _LETTERS_EACH = 2**22, 2**12

# By id and definition.
Parsed = dict[tuple[str, str], Track]


@dataclass(frozen=True, slots=True)
class Catalogue:
    shown: Sequence[Track]
    hidden: Sequence[Track] = ()
    # By id, the name of each track that they ever made, edited or hid.
    names: Mapping[str, str] = field(default_factory=dict)
    # By id, why a stored track can no longer be read.
    faults: Mapping[str, str] = field(default_factory=dict)
    # So that a change to one track does not have all the others parsed again.
    parsed: Parsed = field(default_factory=dict)

    @classmethod
    def of(cls, shared: Sequence[Track], rows: Sequence[Stored], earlier: Parsed) -> "Catalogue":
        tracks, faults, parsed = {track.id: track for track in shared}, {}, {}
        for row in rows:
            if row.definition is None:
                continue
            key = row.track, row.definition
            try:
                track = earlier.get(key) or own.stored(row.track, row.name, row.definition)
            except ContentError as error:
                log.warning("A stored track cannot be read, and is left out")
                faults[row.track] = str(error)
                continue
            parsed[key] = track
            tracks[track.id] = own.over(track, tracks[track.id]) if track.id in tracks else track
        hidden = {row.track for row in rows if row.state is State.HIDDEN}
        return cls(
            [track for track in tracks.values() if track.id not in hidden],
            [track for track in tracks.values() if track.id in hidden],
            {row.track: row.name for row in rows},
            faults,
            parsed,
        )

    @property
    def all(self) -> list[Track]:
        return [*self.shown, *self.hidden]

    def find(self, track_id: str) -> Track | None:
        return next((track for track in self.all if track.id == track_id), None)


class Catalogues(LRUCache[int, tuple[int, Catalogue]]):
    """By person, their latest catalogue with its stamp, so that a stale one is never used."""

    def __init__(self) -> None:
        super().__init__(_KEPT_LETTERS, getsizeof=_letters)

    def find(self, person: Person) -> Catalogue | None:
        stamp, catalogue = self.get(person.id, (0, None))
        return catalogue if stamp == person.tracks_stamp else None

    def keep(self, person: Person, catalogue: Catalogue) -> None:
        with suppress(ValueError):  # It is larger than the whole cache.
            self[person.id] = person.tracks_stamp, catalogue


def _letters(kept: tuple[int, Catalogue]) -> int:
    return _LETTERS_EACH + sum(len(definition) for _, definition in kept[1].parsed)
