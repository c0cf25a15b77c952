"""How each part of a running bot is doing, kept in a file that another process can read.

Every deadline is on the monotonic clock, which all processes share and nobody sets.
"""

import json
import math
import os
import socket
import time
from collections import defaultdict
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

REPORT_SECONDS = 5
STALE_SECONDS = 30


class State(StrEnum):
    OK = "ok"
    # Starting, or retrying a platform that does not answer. It mends by itself.
    WAITING = "waiting"
    # A restart may mend it.
    STUCK = "stuck"
    # Only the operator can mend it.
    FAILED = "failed"


class Finding(NamedTuple):
    part: str
    state: State
    detail: str

    @property
    def faulty(self) -> bool:
        return self.state in (State.STUCK, State.FAILED)

    def __str__(self) -> str:
        return f"{self.state:8}{self.part}: {self.detail}"


class Pulse:
    """A part says how it is, and within how many seconds it will say so again."""

    def __init__(self) -> None:
        self.wait("Starting.", within=math.inf)

    def beat(self, detail: str, within: float) -> None:
        self._note(State.OK, detail, within)

    def wait(self, detail: str, within: float) -> None:
        self._note(State.WAITING, detail, within)

    def fail(self, advice: str) -> None:
        self._note(State.FAILED, advice, math.inf)

    def take(self) -> tuple[State, str]:
        silence = time.monotonic() - self._noted_at
        if silence > self._within:
            return State.STUCK, f"No progress for {silence:.0f} s. Restart Margin."
        return self._state, self._detail

    def _note(self, state: State, detail: str, within: float) -> None:
        self._state, self._detail, self._within = state, detail, within
        self._noted_at = time.monotonic()


class Health:
    def __init__(self, home: Path) -> None:
        self._file = home / "health.json"
        self.pulses = defaultdict[str, Pulse](Pulse)

    def report(self) -> None:
        findings = [Finding(part, *pulse.take()) for part, pulse in self.pulses.items()]
        if all(each.state is not State.STUCK for each in findings):
            reassure_systemd()
        # On a full disk the report goes stale, which fails the check as it should.
        with suppress(OSError):
            draft = self._file.with_suffix(".partial")
            draft.write_text(json.dumps([time.monotonic(), findings]))
            draft.replace(self._file)

    def withdraw(self) -> None:
        self._file.unlink(missing_ok=True)

    def read(self) -> list[Finding] | None:
        """The last report; None if no bot has left one."""
        try:
            written_at, findings = json.loads(self._file.read_bytes())
        except (OSError, ValueError):
            return None
        if not 0 <= time.monotonic() - written_at < STALE_SECONDS:
            advice = "It has stopped reporting: it died, it hangs, or its disk is full. Restart it."
            return [Finding("margin", State.STUCK, advice)]
        return [Finding(part, State(state), detail) for part, state, detail in findings]


def reassure_systemd() -> None:
    """Its watchdog restarts a service that stops saying this."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            # A leading @ stands for the zero byte of an abstract address.
            path = f"\0{address[1:]}" if address.startswith("@") else address
            line.sendto(b"WATCHDOG=1", socket.MSG_DONTWAIT, path)
