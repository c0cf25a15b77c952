"""`journal.md`: wins, answers and findings by day, to be read."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date
from io import BytesIO

from bot.archive.both import OTHER
from bot.archive.snapshot import Answer, Snapshot, Step, Win
from bot.habit.calendar import Calendar
from bot.habit.words import length

# Whatever could open markup or HTML, anywhere in a line or at its start.
_INLINE = re.compile(r"[\\`*_\[\]<>&|~$#]")
_OPENING = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def write(
    data: Snapshot,
    calendar: Calendar,
    track_name: Callable[[str], str],
    step_titles: Mapping[str, str],
) -> bytes:
    days = defaultdict[date, list[str]](list)
    for win in data.wins:
        days[win.day].append(_win(win, track_name))
    for answer in data.answers:
        if answer.locked_at:
            days[calendar.study_day(answer.locked_at)].append(_answer(answer))

    file = BytesIO()
    file.write(b"# Margin journal\n")
    for day in sorted(days):
        file.write(_section(f"{day:%A} {day.day} {day:%B %Y}", days.pop(day)))
    if findings := [_finding(step, step_titles) for step in data.steps if step.record]:
        file.write(_section("Findings", findings))
    return file.getvalue()


def _section(heading: str, entries: list[str]) -> bytes:
    return "\n\n".join([f"\n## {heading}", *entries]).encode() + b"\n"


def _win(win: Win, track_name: Callable[[str], str]) -> str:
    facts = [track_name(win.track) if win.track else "A win", win.minutes and length(win.minutes)]
    return _entry(", ".join(each for each in facts if each), win.note)


def _answer(answer: Answer) -> str:
    sure = f" ({answer.confidence})" if answer.confidence else ""
    said = answer.words and f"You said{sure}: {answer.words}"
    return _entry(f"Question: {answer.topic}", answer.question, said, answer.verdict)


def _finding(step: Step, titles: Mapping[str, str]) -> str:
    values = "\n".join(f"{key}: {_shown(value)}" for key, value in step.record.items())
    name = step.step.removesuffix(OTHER)
    return _entry(titles.get(name, name) + step.step.removeprefix(name), values)


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _entry(heading: str, *passages: str | None) -> str:
    quoted = "\n>\n".join(_quote(each) for each in passages if each)
    return f"**{_escaped(' '.join(heading.split()))}**\n{quoted}".rstrip()


def _quote(text: str) -> str:
    # Two spaces end a line where the person ended it.
    return "  \n".join(f"> {_escaped(line.strip())}" for line in text.splitlines())


def _escaped(line: str) -> str:
    line = _INLINE.sub(lambda sign: f"\\{sign[0]}", line)
    return _OPENING.sub(lambda opening: f"{opening[1]}\\{opening[2]}", line)
