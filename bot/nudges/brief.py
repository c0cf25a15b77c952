"""What to do in a block, in the words that the nudge and `/now` share."""

from dataclasses import dataclass
from datetime import date

from bot import store
from bot.chat.text import Text, Words, bold, italic, join, lines
from bot.chat.turn import Turn
from bot.habit.win import Win
from bot.habit.words import excerpt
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
    action = track.actions[step % len(track.actions)]
    subject = track.subject_on(day)
    place = next(iter(await lab_weeks(turn, track)), None)

    if place and place.week:
        headline, task = f"{place}.", place.week.task if step == 0 else None
    elif place:
        headline, task = f"{place}.", "Polish it, or take up another lab."
    elif subject and step == 0:
        headline, task = f"{subject.name}: {subject.work}.", None
    elif track.shape == "pick-one":
        return Brief(_sentence(action.title), action.detail)
    else:
        headline, task = _sentence(f"{track.name}: {action.title}"), None

    if track.shape == "pick-one":
        return Brief(
            headline, lines(task, f"{_sentence(action.title)} {action.detail or ''}".strip())
        )
    return Brief(headline, lines(task, walk(track, action)))


def walk(track: Track, action: Action) -> Text:
    """A sequence's steps with the one in hand marked, and what that one asks for."""
    steps = [bold(each.title) if each is action else each.title for each in track.actions]
    lead = "First" if action is track.actions[0] else "Now"
    return lines(join(" › ", *steps), f"{lead}: {action.detail or action.title}")


async def last_time(turn: Turn, track: Track) -> Text | None:
    win = await store.wins.last_noted(turn.db, turn.person.id, track.id)
    return "Last time: " + quote(win) if win else None


def quote(win: Win) -> Text:
    return italic(f"“{excerpt(win.note, 200)}”")


def _sentence(title: str) -> str:
    return title if title.endswith((".", "!", "?")) else f"{title}."
