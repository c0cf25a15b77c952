"""What to do in a block, in the words that the nudge and `/now` share."""

from dataclasses import dataclass, replace
from datetime import date

from bot import store
from bot.chat.text import Text, Words, bold, italic, join, lines
from bot.chat.turn import Turn
from bot.habit.win import Win
from bot.habit.words import quoted
from bot.study.standing import Piece, Standing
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
    # Stands first, and is short enough for a lock screen.
    headline: str
    # Where to open the work: the day's bookmarks, or the active piece.
    where: Words | None = None
    detail: Words | None = None

    def adding(self, detail: Words) -> "Brief":
        return replace(self, detail=lines(self.detail, detail))


async def lab_weeks(turn: Turn, track: Track) -> list[LabWeek]:
    """Where the person stands in each of the track's labs, the current lab first."""
    if not track.labs:
        return []
    weeks = {
        each.lab: each.week for each in await store.labs.places(turn.db, turn.person.id, track.id)
    }
    order = dict.fromkeys([*weeks, track.first_lab, *(lab.id for lab in track.labs)])
    return [LabWeek(lab, weeks.get(lab.id, 1)) for each in order if (lab := track.lab(each))]


def actions_in_turn(standing: Standing) -> list[Action]:
    """With every stage of the piece behind them, the next kind of work leads."""
    track, piece = standing.track, standing.piece
    passed = bool(piece and piece.stage is None and track.shape == "pick-one")
    return [*track.actions[passed:], *track.actions[:passed]]


async def brief(turn: Turn, track: Track, day: date, step: int = 0) -> Brief:
    standing = await Standing.of(turn, track)
    piece, subject = standing.piece, track.subject_on(day)
    action = actions_in_turn(standing)[step % len(track.actions)]
    title, detail = standing.fill(action.title), standing.fill(action.detail or "")
    place = next(iter(await lab_weeks(turn, track)), None)
    bookmarks = _bookmarks(standing, day)

    if place and place.week:
        lead = Brief(f"{place}.", detail=place.week.task if step == 0 else None)
    elif place:
        lead = Brief(f"{place}.", detail="Polish it, or take up another lab.")
    elif subject and step == 0:
        lead = Brief(f"{subject.name}: {subject.work}.", bookmarks)
    elif piece:
        lead = _on_piece(piece, title, action is track.actions[0])
        if track.shape == "pick-one":
            return lead.adding(detail)
    elif track.shape == "pick-one":
        return Brief(_sentence(title), bookmarks, detail or None)
    else:
        lead = Brief(_sentence(f"{track.name}: {title}"), bookmarks)

    if track.shape == "pick-one":
        return lead.adding(f"{_sentence(title)} {detail}".strip())
    return lead.adding(_walk(standing, action))


def _on_piece(piece: Piece, title: str, staged: bool) -> Brief:
    noun = piece.series.noun
    named = f"{noun[:1].upper()}{noun[1:]}: “{piece.entry.title}”"
    if not staged:
        return Brief(_sentence(title), named)
    if piece.stage is None:
        return Brief(f"{piece}.", detail=f"Choose the next {noun} in /track {piece.track.id}.")
    stage = f"{piece.stage.title} ({piece.passed + 1}/{len(piece.series.stages)})"
    return Brief(f"{title.rstrip('.')}: {stage}.", named, piece.stage.detail)


def _bookmarks(standing: Standing, day: date) -> Words | None:
    marks = standing.bookmarks_on(day)
    if len(marks) == 1:
        return f"Bookmark: {marks[0].at}"
    return lines(*(f"{mark.entry.title}: {mark.at}" for mark in marks)) if marks else None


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
    return italic(quoted(win.note, 200))


def _sentence(title: str) -> str:
    return title if title.endswith(tuple(".!?。！？")) else f"{title}."
