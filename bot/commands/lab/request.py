"""Reads what follows `/lab`: a lab, a week or an extension, and whatever is left."""

import re
from dataclasses import dataclass

from bot.chat.reply import Button, RefusalError
from bot.chat.turn import Turn
from bot.commands.lab import weeks
from bot.habit.words import quoted
from bot.study.brief import lab_weeks
from content import names
from content.lab import Lab
from content.track import Track

_VIEWS = ("check", "starter", "about")
_NUMBER = r"0*(\d{1,3})(?![^\s,:./-]|[.,]\d{2})"
_LAB_NUMBER = re.compile(rf"(?:lab\s*)?{_NUMBER}[\s,:./-]*", re.IGNORECASE)
_WEEK = re.compile(rf"[\s,:-]*(?:(?:week|wk|w)[\s-]*)?{_NUMBER}(?:/\d+)?[\s,:.]*", re.IGNORECASE)
# As in "name3", "name-3" or "name_week3".
_JOINED = re.compile(r"^([^\W\d_]{3,}?)[_-]?((?:week)?\d+)\b", re.IGNORECASE)
_SETTING = re.compile(r"[-–—]|\w+\s*=")


@dataclass(frozen=True, slots=True)
class Request:
    track: Track
    lab: Lab
    # A week's number or an extension's id.
    part: str | None
    rest: str

    @property
    def named_week(self) -> int | None:
        return int(self.part) if self.part and self.part.isdecimal() else None

    async def week(self, turn: Turn) -> int:
        """The week that was named, or else the person's own. A finished lab rests on its last."""
        number = self.named_week or (await weeks.place_in(turn, self.track, self.lab.id)).number
        return min(number, len(self.lab.weeks))


async def read(turn: Turn, text: str) -> Request:
    home = weeks.home_track(turn)
    first, _, others = text.partition(" ")
    if others and first.casefold() in _VIEWS:
        text = f"{others} {first}"
    lab, rest = _take_lab(turn, home, _JOINED.sub(r"\1 \2", text))
    lab = lab or (await lab_weeks(turn, home))[0].lab
    track = next(each for each in (home, *turn.tracks) if lab in each.labs)

    if week := _WEEK.match(rest):
        if not 1 <= int(week[1]) <= len(lab.weeks):
            raise _no_such_part(lab, f"week {week[1]}")
        return Request(track, lab, str(int(week[1])), rest[week.end() :])
    if _names_no_part(rest):
        return Request(track, lab, None, rest)
    extension, after = names.split(rest, lab.extensions)
    if extension is None:
        raise _no_such_part(lab, quoted(rest))
    return Request(track, lab, extension.id, after)


def suggest(turn: Turn, typed: str) -> list[str]:
    lines = []
    for lab in weeks.every_lab(turn):
        numbers = range(1, len(lab.weeks) + 1)
        parts = [*map(str, numbers), *(each.id for each in lab.extensions)]
        called = " ".join((lab.id, lab.name, *lab.aliases)).casefold()
        lines += [(f"{lab.id} {part}".strip(), f"{called} {part}") for part in ("", *parts)]
    lines += [(word, word) for word in (*_VIEWS, "compare", "fit")]
    words = typed.casefold().split()
    return [line for line, known_as in lines if all(word in known_as for word in words)]


def _take_lab(turn: Turn, home: Track, text: str) -> tuple[Lab | None, str]:
    """A lab is named, numbered or implied by its extension. Left out, it is the current one."""
    labs = [*weeks.every_lab(turn), *home.labs]
    if numbered := _LAB_NUMBER.match(text):
        if 1 <= int(numbered[1]) <= len(home.labs):
            return home.labs[int(numbered[1]) - 1], text[numbered.end() :]
    elif _names_no_part(text):
        return None, text
    elif (found := names.split(text, labs))[0]:
        return found
    elif _WEEK.match(text):
        return None, text
    elif owner := next((lab for lab in labs if names.split(text, lab.extensions)[0]), None):
        return owner, text
    raise RefusalError(
        f"I have no lab {quoted(text)}. Which is it?",
        [Button(f"{n}. {lab.name}", f"/lab {lab.id}") for n, lab in enumerate(home.labs, 1)],
    )


def _names_no_part(text: str) -> bool:
    return text.casefold() in ("", *_VIEWS) or bool(_SETTING.match(text))


def _no_such_part(lab: Lab, part: str) -> RefusalError:
    numbers = range(1, len(lab.weeks) + 1)
    extensions = ", ".join(each.id for each in lab.extensions)
    return RefusalError(
        f"{lab.name} has no {part}. It has weeks 1 to {len(lab.weeks)}"
        + (f", and the extensions {extensions}." if extensions else "."),
        [Button(f"Week {number}", f"/lab {lab.id} {number}") for number in numbers],
    )
