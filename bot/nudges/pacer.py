"""Keeps unasked messages inside a platform's rate."""

import asyncio
import time


class Pacer:
    """Spaces sends evenly: a burst at the limit would leave no room for replies."""

    # The share of the platform's rate that unasked messages may use.
    SHARE = 0.94

    def __init__(self, rate: int | None) -> None:
        self._gap = 1 / (rate * self.SHARE) if rate else 0
        self._next = 0.0

    def within(self, seconds: float, most: int) -> int:
        """How many sends fit into the given time."""
        return max(1, min(most, int(seconds / self._gap))) if self._gap else most

    def book(self) -> float:
        """Take the next free moment, and return it."""
        moment = max(self._next, time.monotonic())
        self._next = moment + self._gap
        return moment

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)

    async def wait(self, moment: float | None = None) -> None:
        """Until a booked moment, or until all those booked have passed."""
        await asyncio.sleep(max((moment or self._next) - time.monotonic(), 0))
