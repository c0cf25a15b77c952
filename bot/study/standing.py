"""Where a person stands in a track: the active piece, the bookmarks and the filled blanks."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from bot import store
from bot.chat.reply import Button
from bot.chat.turn import Turn
from bot.habit.words import excerpt
from bot.store.marks import WHOLE
from content.sections import Blank, Bookmark, Bookmarks, Entry, Series
from content.track import Track

_MARKED = {Blank, Bookmarks, Series}
_PLACEHOLDER = re.compile(r"\{([a-z0-9-]+)\}")


@dataclass(frozen=True, slots=True)
class Piece:
    track: Track
    series: Series
    entry: Entry
    # An entry's id, or the title of a piece that the person named themselves.
    key: str
    # How many stages lie behind it.
    passed: int

    @property
    def stage(self) -> Entry | None:
        """None once the piece has been through them all."""
        return next(iter(self.series.stages[self.passed :]), None)

    def line_to(self, passed: int) -> str:
        return f"track.stage {self.track.id} {self.series.id} {passed} {self.key}"

    @property
    def way_on(self) -> Button:
        if self.stage:
            return Button(
                f"{excerpt(self.stage.title, 30)} finished", self.line_to(self.passed + 1)
            )
        return Button(f"Next {self.series.noun}", f"track.pieces {self.track.id} {self.series.id}")

    def __str__(self) -> str:
        noun, title = self.series.stage_noun, f"“{self.entry.title}”"
        if self.stage is None:
            return f"{title} has every {noun}"
        return f"{title}, {noun} {self.passed + 1}/{len(self.series.stages)}: {self.stage.title}"


@dataclass(frozen=True, slots=True)
class Mark:
    entry: Bookmark
    at: str
    # Its track, section and entry, as a button's line names them.
    address: str


@dataclass(frozen=True, slots=True)
class Standing:
    track: Track
    marks: Mapping[tuple[str, str], str]

    @classmethod
    async def of(cls, turn: Turn, track: Track) -> "Standing":
        marked = not _MARKED.isdisjoint(map(type, track.sections))
        return cls(track, await store.marks.of(turn.db, turn.person.id, track.id) if marked else {})

    @property
    def piece(self) -> Piece | None:
        """The one that the track's blocks are about."""
        return next(map(self.piece_of, self.track.all(Series)), None)

    def piece_of(self, series: Series, key: str | None = None) -> Piece:
        key = key or self.marks.get((series.id, WHOLE), series.entries[0].id)
        entry = next((each for each in series.entries if each.id == key), None)
        passed = self.marks.get((series.id, key), "")
        entry = entry or Entry(id="own", title=excerpt(key, 80))
        return Piece(self.track, series, entry, key, int(passed) if passed.isdecimal() else 0)

    def bookmarks(self, section: Bookmarks) -> list[Mark]:
        return [
            Mark(
                entry,
                self.marks.get((section.id, entry.id), entry.first),
                f"{self.track.id} {section.id} {entry.id}",
            )
            for entry in section.entries
        ]

    def bookmarks_on(self, day: date) -> list[Mark]:
        """Those of the day's subject. A track with no cadence has its first few every day."""
        marks = [mark for section in self.track.all(Bookmarks) for mark in self.bookmarks(section)]
        if not self.track.cadence:
            return marks[:3]
        subject = self.track.subject_on(day)
        return [mark for mark in marks if subject and mark.entry.id in subject.bookmarks]

    def written(self, blank: Blank) -> str:
        return self.marks.get((blank.id, WHOLE), "")

    def fill(self, text: str) -> str:
        def word(found: re.Match[str]) -> str:
            blank = self.track.section(Blank, found[1])
            return self.written(blank) or blank.otherwise or blank.name if blank else found[0]

        return _PLACEHOLDER.sub(word, text)
