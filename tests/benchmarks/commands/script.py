"""The scripts in `scripts/`, which are written much as those of `margin replay`.

    /plan mon 8pm -> Planned     Types a line. Each step names words that its answer must have.
    :tap Undo -> Removed         Presses the newest button with that in its label.
    :send wins.csv -> holds      Sends a file from `files/`.
    :edit new words -> Saved     Edits the person's latest message.
    ~ /plan -> Your plan         Only prepares what follows, and is not timed.
    :as ana                      Switches to another of the `cast`. The first is `me`.
    :in study, :dm               Speaks in a group from now on, or in private again.
    :given a nudge               Does what would take hours. `cast.GIVENS` lists these.
    :slow                        The script takes seconds, and is played fewer times.

`{code}` stands for the latest code that the bot gave anybody, and `\\n` for a new line. Where an
answer has several messages, take the words from its last.
"""

from dataclasses import dataclass
from pathlib import Path

FILES = Path(__file__).with_name("files")
_SCRIPTS = Path(__file__).with_name("scripts")


@dataclass(frozen=True)
class Step:
    # The script's name and the line's number.
    place: str
    who: str
    room: str | None
    # What is made true first, and of whom.
    givens: tuple[tuple[str, str], ...]
    line: str
    words: str
    timed: bool

    @property
    def kind(self):
        """Of event. Steps of one kind have the same echo."""
        form = "command" if self.line.startswith("/") else "message"
        return "button" if self.line.startswith(":tap") else form, self.room is not None

    def __str__(self):
        return f"{self.place} {self.line}"


@dataclass(frozen=True)
class Script:
    name: str
    steps: tuple[Step, ...]
    slow: bool


def scripts():
    return {path.stem: _read(path) for path in sorted(_SCRIPTS.glob("*.txt"))}


def _read(path):
    steps, who, room, givens, slow = [], "me", None, [], False
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        match line.split(maxsplit=1):
            case [] | ["#", *_]:
                pass
            case [":as", name]:
                who = name
            case [":in", name]:
                room = name
            case [":dm"]:
                room = None
            case [":given", name]:
                givens.append((name, who))
            case [":slow"]:
                slow = True
            case _:
                typed, words = line.removeprefix("~ ").split(" -> ")
                place, timed = f"{path.stem}:{number}", not line.startswith("~")
                steps.append(Step(place, who, room, tuple(givens), typed, words, timed))
                givens.clear()
    return Script(path.stem, tuple(steps), slow)
