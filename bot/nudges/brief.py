"""What to do in a block, in the words that the nudge and `/now` share."""

from dataclasses import dataclass
from datetime import date

from bot import store
from bot.chat.text import Text, Words, bold, italic, join, lines
from bot.chat.turn import Turn
from bot.habit.win import Win
from bot.habit.words import excerpt
from bot.nudges.standing import Piece, Standing
from content.lab import Lab, Week
from content.track import Action, Track


@dataclass(frozen=True, slots=True)
class LabWeek:
    lab: Lab
    number: int

    @property
    def week(self) -> Week | None:
        """None once the lab is finished."""
        return self.lab.weeks[self.number - 1] if self.number <= len(self.lab.weeks) else None

    def __str__(self) -> str:
        if self.week is None:
            return f"{self.lab.name}: finished"
        return f"{self.lab.name} {self.number}/{len(self.lab.weeks)}: {self.week.title}"


@dataclass(frozen=True, slots=True)
class Brief:
    # Stands first, so that it is what a lock screen shows.
    headline: str
    detail: Words | None


async def lab_weeks(turn: Turn, track: Track) -> list[LabWeek]:
    """Where the person stands in each of the track's labs, the current lab first."""
    if not track.labs:
        return []
    weeks = {
        each.lab: each.week for each in await store.labs.places(turn.db, turn.person.id, track.id)
    }
    order = dict.fromkeys([*weeks, track.first_lab, *(lab.id for lab in track.labs)])
    return [LabWeek(lab, weeks.get(lab.id, 1)) for each in order if (lab := track.lab(each))]


async def brief(turn: Turn, track: Track, day: date, step: int = 0) -> Brief:
    standing = await Standing.of(turn, track)
    piece, subject = standing.piece, track.subject_on(day)
    # With every stage of the piece behind them, the next kind of work leads.
    passed = bool(piece and piece.stage is None and track.shape == "pick-one")
    action = track.actions[(step + passed) % len(track.actions)]
    title, detail = standing.fill(action.title), standing.fill(action.detail or "")
    place = next(iter(await lab_weeks(turn, track)), None)

    if place and place.week:
        headline, task = f"{place}.", place.week.task if step == 0 else None
    elif place:
        headline, task = f"{place}.", "Polish it, or take up another lab."
    elif subject and step == 0:
        headline, task = f"{subject.name}: {subject.work}.{_bookmarks(standing, day)}", None
    elif piece:
        headline, task = _on_piece(track, piece, title, action is track.actions[0])
        if track.shape == "pick-one":
            return Brief(headline, lines(task, detail))
    elif track.shape == "pick-one":
        return Brief(_sentence(title) + _bookmarks(standing, day), detail or None)
    else:
        headline, task = _sentence(f"{track.name}: {title}") + _bookmarks(standing, day), None

    if track.shape == "pick-one":
        return Brief(headline, lines(task, f"{_sentence(title)} {detail}".strip()))
    return Brief(headline, lines(task, _walk(standing, action)))


def _on_piece(track: Track, piece: Piece, title: str, staged: bool) -> tuple[str, str | None]:
    if not staged:
        return f"{title.rstrip('.')}: “{piece.entry.title}”.", None
    if piece.stage is None:
        return f"{piece}.", f"Choose the next {piece.series.noun} in /track {track.id}."
    return f"{title.rstrip('.')}: {piece}.", piece.stage.detail


def _bookmarks(standing: Standing, day: date) -> str:
    marks = standing.bookmarks_on(day)
    if len(marks) == 1:
        return _sentence(f" Bookmark: {marks[0].at}")
    return "".join(_sentence(f" {mark.entry.title}: {mark.at}") for mark in marks)


def _walk(standing: Standing, action: Action) -> Text:
    """A sequence's steps with the one in hand marked, and what that one asks for."""
    actions = standing.track.actions
    steps = [(bold if each is action else str)(standing.fill(each.title)) for each in actions]
    lead = "First" if action is actions[0] else "Now"
    return lines(join(" › ", *steps), f"{lead}: {standing.fill(action.detail or action.title)}")


async def last_time(turn: Turn, track: Track) -> Text | None:
    win = await store.wins.last_noted(turn.db, turn.person.id, track.id)
    return "Last time: " + quote(win) if win else None


def quote(win: Win) -> Text:
    return italic(f"“{excerpt(win.note, 200)}”")


def _sentence(title: str) -> str:
    return title if title.endswith(tuple(".!?。！？")) else f"{title}."
