"""Keeps unasked messages inside a platform's rate, and behind the replies."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from bot.chat.platform import Sent


class Pacer:
    """Spaces unasked messages evenly in what replies leave of the rate. A reply never waits."""

    # The share of the platform's rate that unasked messages may use.
    SHARE = 0.94
    # Replies come in bursts. Each keeps one more place free for so many seconds, up to this share.
    _WARY_SECONDS, _MOST_KEPT_FREE = 2, 1 / 2

    def __init__(self, rate: int | None = None) -> None:
        self._rate = rate or 0
        self._gap = 1 / (rate * self.SHARE) if rate else 0
        self._next = 0.0
        self._booked = deque[float](maxlen=self._rate)
        self._replies = deque[float](maxlen=self._rate)

    def within(self, seconds: float, most: int) -> int:
        """How many sends fit into the given time."""
        return max(1, min(most, int(seconds / self._gap))) if self._gap else most

    def book(self) -> float:
        """Take the next free moment, and return it."""
        now = time.monotonic()
        moment = max(self._next, now, self._room_at(now))
        self._next = moment + self._gap
        self._booked.append(moment)
        return moment

    def make_way(self) -> None:
        """A reply is leaving."""
        self._replies.append(time.monotonic())

    def count_rest(self, sent: Sent) -> None:
        """A long message, or one with pictures, turns out to have taken several places."""
        for _ in sent.ids[1:]:
            self._booked.append(time.monotonic())
            self._next += self._gap

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)

    @property
    def held_for(self) -> float:
        """Seconds until the next free moment."""
        return max(self._next - time.monotonic(), 0)

    async def keep(self, moment: float) -> None:
        """Wait for a booked moment. If it is kept late, it also leaves the count late."""
        await _until(moment)
        with suppress(ValueError):
            self._booked[self._booked.index(moment)] = time.monotonic()

    async def nearly_free(self, seconds: float) -> None:
        """Until the next free moment is so near, which leaves time to compose what will fill it."""
        await _until(max(self._next, self._room_at(time.monotonic())) - seconds)

    def _room_at(self, now: float) -> float:
        """When the last second's messages will be few enough to allow another."""
        lately = sum(now - each < self._WARY_SECONDS for each in self._replies)
        places = self._rate - min(lately, int(self._rate * self._MOST_KEPT_FREE))
        moments = sorted([*self._booked, *self._replies])
        return moments[-places] + 1 / self.SHARE if 0 < places <= len(moments) else now


async def _until(moment: float) -> None:
    await asyncio.sleep(max(moment - time.monotonic(), 0))
