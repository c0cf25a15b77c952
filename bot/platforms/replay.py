"""The platform of a replayed script: it prints a transcript, or one JSON object a message."""

import json
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from textwrap import indent

from bot.chat.reply import Kind, Reply
from bot.chat.room import Room
from bot.platforms.local import LocalPlatform, printable


class Replay(LocalPlatform):
    name = "replay"

    def __init__(
        self,
        files: Path,
        clock: Callable[[], datetime],
        write: Callable[[str], object],
        *,
        as_json: bool,
    ) -> None:
        super().__init__(files)
        self._clock = clock
        self._write = write
        self._as_json = as_json
        # The number of the script line in hand.
        self.line = 0
        self._in_room = False

    async def enter(self, person: str, line: str, room: Room | None = None) -> None:
        self.remark(f"{person} in {room.chat}> {line}" if room else f"{person}> {line}")
        self._in_room = room is not None
        await super().enter(person, line, room)

    def remark(self, text: str) -> None:
        if not self._as_json:
            self._write(printable(text))

    def show(self, person: str, reply: Reply, files: list[Path]) -> None:
        at = f"{self._clock():%Y-%m-%dT%H:%M:%SZ}"
        labels = [button.label for button in reply.buttons]
        if self._as_json:
            message = {
                "line": self.line,
                "at": at,
                "to": person,
                "kind": reply.kind,
                "text": str(reply.text),
                "buttons": labels,
                "files": [str(path) for path in files],
            }
            self._write(json.dumps(message))
            return
        if reply.kind is not Kind.REPLY:
            self.remark(f"({reply.kind.replace('_', ' ')} for {person}, {at})")
        elif self._in_room:
            self.remark(f"(in private to {person})")
        rows = [str(reply.text), *map(str, files), " ".join(f"[{label}]" for label in labels)]
        self.remark(indent("\n".join(filter(None, rows)), "    ") + "\n")
