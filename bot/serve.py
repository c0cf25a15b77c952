"""Runs the bot on real time until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot import store
from bot.app import App, open_app, real_clock
from bot.chat import codes
from bot.chat.door import LOCAL_PLATFORMS
from bot.chat.platform import Platform
from bot.nudges.dispatcher import Dispatcher
from bot.settings import Settings
from bot.store.codes import Purpose
from bot.worker import Worker

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 3


async def serve(
    settings: Settings, platforms: Sequence[Platform], say: Callable[[str], object]
) -> None:
    """Until a signal comes, a platform's input ends, or a platform fails."""
    with closing(Worker()) as worker:
        async with open_app(settings, real_clock, worker) as app:
            scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
            scheduler.add_job(app.sweep, "interval", hours=6, next_run_time=real_clock())
            scheduler.start()
            code = await _owner_code(app, platforms)
            tasks = [
                asyncio.create_task(_signalled()),
                *(
                    asyncio.create_task(_serve(app, each, scheduler, code, say))
                    for each in platforms
                ),
            ]
            finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            scheduler.shutdown(wait=False)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            for task in finished:
                task.result()


async def _serve(
    app: App,
    platform: Platform,
    scheduler: AsyncIOScheduler,
    owner_code: str | None,
    say: Callable[[str], object],
) -> None:
    """Each platform connects and dispatches by itself, so one's trouble never delays another."""
    queues: list[asyncio.Task[None]] = []
    dispatcher = await app.attach(platform)
    try:
        await platform.connect(app.router)
        log.info("Serving %s", platform.name)
        if owner_code:
            say(
                f"To become this Margin's owner, send it this on {platform.name.title()} within a "
                f"day:\n{codes.how_to_use(owner_code, [platform])}"
            )
        queues = [
            asyncio.create_task(_dispatch(dispatcher, scheduler, slow)) for slow in (False, True)
        ]
        await platform.listen()
    finally:
        for queue in queues:
            queue.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await dispatcher.settle()
        await platform.close()


async def _dispatch(dispatcher: Dispatcher, scheduler: AsyncIOScheduler, slow: bool) -> None:
    woken = asyncio.Event()

    async def wake() -> None:
        woken.set()

    # Alarms are set to whole seconds, so a tick on each second finds them as they fall due.
    scheduler.add_job(wake, "interval", seconds=1, start_date=real_clock())
    while True:
        try:
            await dispatcher.drain(slow)
        except Exception:
            log.exception("Dispatching failed, and will be tried again")
        await woken.wait()
        woken.clear()


async def _owner_code(app: App, platforms: Sequence[Platform]) -> str | None:
    if all(platform.name in LOCAL_PLATFORMS for platform in platforms):
        return None
    async with app.resources.database.transaction() as db:
        if await store.people.owner_exists(db):
            return None
        return await codes.issue(db, Purpose.OWNER, None, real_clock())


async def _signalled() -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    await stop.wait()
