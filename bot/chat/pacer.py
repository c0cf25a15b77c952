"""Keeps messages inside a platform's rate, and the unasked ones behind the replies."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable

from bot.chat.platform import NotSentError, Sent


class Pacer:
    """Spaces unasked messages evenly in what replies leave of the rate."""

    # The share of the platform's rate that unasked messages may use.
    SHARE = 0.94
    # For a reply, a place is free after the platform's second and a little for an uneven way there.
    _TAKEN_SECONDS = 1.02
    # How far back replies are counted, to judge how many the next second may bring.
    _WARY_SECONDS = 5
    # What is claimed goes stale if it waits much longer, and a stop would not wait for it.
    _PATIENCE_SECONDS = 1.2

    def __init__(self, rate: int | None = None) -> None:
        self._rate = rate or 0
        self._gap = 1 / (rate * self.SHARE) if rate else 0
        self._next = 0.0
        # When the latest of each kind left.
        self._unasked = deque[float](maxlen=self._rate)
        self._replies = deque[float](maxlen=self._rate * self._WARY_SECONDS)
        self._line, self._line_of_replies = asyncio.Lock(), asyncio.Lock()

    def within(self, seconds: float, most: int) -> int:
        """How many sends fit into the given time."""
        return max(1, min(most, int(seconds / self._gap))) if self._gap else most

    async def nearly_free(self, seconds: float) -> None:
        """Until the next free moment is so near, which leaves time to compose what will fill it."""
        while True:
            # Not past one that is waiting for room, or claims would pile up behind it.
            async with self._line:
                moment = max(self._next, self._room_for_unasked()) - seconds
            if moment <= time.monotonic():
                return
            await _until(moment)

    def book(self) -> float:
        """Take the next free moment, and return it."""
        moment = max(self._next, time.monotonic())
        self._next = moment + self._gap
        return moment

    async def keep(self, moment: float) -> None:
        """Wait for a booked moment, and for any place that a reply has taken since.

        Raises NotSentError as soon as it is plain that the wait would be long.
        """
        latest = time.monotonic() + self._PATIENCE_SECONDS
        await _until(moment, latest)
        if self._rate:
            async with self._line:
                while (room_at := self._room_for_unasked()) > time.monotonic():
                    await _until(room_at, latest)
                self._unasked.append(time.monotonic())

    async def further_part(self) -> None:
        """The rest of an unasked message takes the first free place, and the next one gives way."""
        self.book()
        self._unasked.append(moment := max(self._room_for_reply(1), time.monotonic()))
        await _until(moment)

    async def reply(self, send: Callable[[], Awaitable[Sent]], parts: int = 1) -> Sent:
        """Sends up to so many messages. It waits only if the platform would refuse them."""
        async with self._line_of_replies:
            while (room_at := self._room_for_reply(parts)) > time.monotonic():
                await _until(room_at)
            self._replies.extend([left := time.monotonic()] * parts)
        sent = await send()
        # Now its parts are known. In a crowd they can be slow, and count from their arrival.
        for _ in range(min(parts, self._replies.count(left))):
            self._replies.remove(left)
        self._replies.extend([time.monotonic()] * len(sent.ids))
        return sent

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)

    @property
    def held_for(self) -> float:
        """Seconds until the next free moment."""
        return max(self._next - time.monotonic(), 0)

    def _room_for_reply(self, parts: int) -> float:
        return self._first_of_last(self._rate + 1 - parts) + self._TAKEN_SECONDS

    def _room_for_unasked(self) -> float:
        now = time.monotonic()
        lately = sum(now - each < self._WARY_SECONDS for each in self._replies)
        # Three standard deviations, for replies that come at random.
        kept_free = math.ceil(3 * math.sqrt(lately / self._WARY_SECONDS))
        return self._first_of_last(self._rate - kept_free) + 1 / self.SHARE

    def _first_of_last(self, places: int) -> float:
        """When the earliest of the latest so many messages left."""
        moments = sorted([*self._unasked, *self._replies])
        return moments[-places] if 0 < places <= len(moments) else -math.inf


async def _until(moment: float, latest: float = math.inf) -> None:
    if moment > latest:
        raise NotSentError
    if (seconds := moment - time.monotonic()) > 0:
        await asyncio.sleep(seconds)
