"""A tick on each whole second, whatever is done to the system clock."""

import asyncio
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

LATE_SECONDS = 2


class _NextSecond(BaseTrigger):  # type: ignore[misc]
    """Counts from now. After a jump forward, an interval trigger lists every second it missed."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now.replace(microsecond=0) + timedelta(seconds=1)


class Ticker:
    """Alarms are set to whole seconds, so these ticks find them as they fall due."""

    def __init__(self) -> None:
        self._ticked = asyncio.Event()

    async def tick(self) -> None:
        await self._ticked.wait()

    async def run(self) -> None:
        scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        job = scheduler.add_job(self._wake, _NextSecond())
        scheduler.start()
        try:
            while True:
                try:
                    async with asyncio.timeout(LATE_SECONDS):
                        await self.tick()
                except TimeoutError:
                    # The clock went back, and the scheduler would wait for it to catch up.
                    job.reschedule(_NextSecond())
                    await self._wake()
        finally:
            # Shutting down takes a turn of the loop, and logs an error for a tick that it cancels.
            job.remove()
            scheduler.shutdown(wait=False)

    async def _wake(self) -> None:
        self._ticked.set()
        self._ticked.clear()
