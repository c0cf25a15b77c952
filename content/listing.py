"""A track's lists as people type them in chat: one entry to a line."""

import re
from dataclasses import dataclass
from typing import Any, Literal
from zlib import crc32

from content import own
from content.model import ContentError
from content.names import capitalised, spelling
from content.track import Track

Row = dict[str, Any]
Part = Literal["actions", "tips", "ladder", "cards"]

_NEW_LADDER = {"kind": "checklist", "id": "ladder", "name": "Ladder"}
_BULLET = re.compile(r"^\s*(?:[-*•–—]|\d{1,3}[.)])\s+")
# From the most deliberate to the least. A colon between digits is a time or a ratio.
_BETWEEN = (r"\s+\|\s+|\t", r"(?<=[?？])\s+|(?<=？)", r":\s+|：", r"\s+(?:[-–—=→]|->|=>)\s+", r"\|")


@dataclass(frozen=True, slots=True)
class Listing:
    """Each entry has a head, which names it, and a tail."""

    head: str
    tail: str
    needs_tail: bool
    example: str
    # A card may ask about a word exactly as it is written.
    verbatim: bool = False

    def read(self, text: str, known: list[Row]) -> list[Row]:
        """An entry whose head is known keeps its id, and so its ticks and its reviews."""
        by_head = {spelling(row[self.head]): row for row in known}
        rows = {}
        for line in self._lines(text):
            head, tail = self._halves(line)
            head, name = head if self.verbatim else capitalised(head), spelling(head)
            row = by_head.get(name, {"id": f"{crc32(name.encode()):08x}"}) | {self.head: head}
            if tail:
                row["model_answer" if "model_answer" in row else self.tail] = tail
            rows[name] = row
        if not rows:
            raise ContentError(f"I found nothing to list there. Try “{self.example}”")
        return list(rows.values())

    def _lines(self, text: str) -> list[str]:
        lines = text.strip().splitlines()
        if len(lines) == 1:
            # Where Enter sends the message, a list comes on one line.
            pieces = [each for each in re.split("[;；]", text) if each.strip()]
            if not self.needs_tail:
                plain = len(pieces) == 1 and not _cut(text)[1]
                lines = re.split(r"(?<!\d),|,(?!\d)|[，、]", pieces[0]) if plain else pieces
            elif all(_cut(each)[1] for each in pieces):
                lines = pieces
        return [line for each in lines if (line := _BULLET.sub("", each).strip())]

    def _halves(self, line: str) -> tuple[str, str]:
        head, tail = _cut(line)
        if self.needs_tail and not tail:
            raise ContentError(f"“{line[:60]}” needs a second half, as in “{self.example}”")
        return head, tail


def _cut(line: str) -> tuple[str, str]:
    for between in _BETWEEN:
        halves = [half.strip() for half in re.split(between, line, maxsplit=1)]
        if len(halves) == 2 and all(halves):
            return halves[0], halves[1]
    return line, ""


LISTINGS: dict[Part, Listing] = {
    "actions": Listing("title", "detail", False, "Practise: ten slow minutes"),
    "tips": Listing("symptom", "advice", True, "Too tired: do five minutes and stop"),
    "ladder": Listing("title", "detail", False, "First milestone: how you will know"),
    "cards": Listing("text", "answer", True, "The question? The answer", verbatim=True),
}


def rows_of(track: Track, part: Part) -> list[Row]:
    fields = own.fields(track)
    if part == "ladder":
        return list((_ladder(fields.get("sections", [])) or {}).get("entries", []))
    return list(fields.get(part, []))


def holding(track: Track, part: Part, rows: list[Row]) -> dict[str, Any]:
    """The change that gives a part these rows."""
    if part != "ladder":
        return {part: rows}
    sections = own.fields(track).get("sections", [])
    if (ladder := _ladder(sections)) is None:
        sections.insert(0, ladder := dict(_NEW_LADDER))
    ladder["entries"] = rows
    return {"sections": [each for each in sections if rows or each is not ladder]}


def _ladder(sections: list[Row]) -> Row | None:
    return next((each for each in sections if each["kind"] == "checklist"), None)
