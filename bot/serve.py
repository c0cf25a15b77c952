"""Runs the bot on real time until it is cancelled."""

import asyncio
import gc
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass, field

from bot import backups, store
from bot.app import App, open_app, real_clock
from bot.chat import codes
from bot.chat.door import LOCAL_PLATFORMS
from bot.chat.platform import Platform, PlatformError
from bot.health import REPORT_SECONDS, Health, reassure_systemd
from bot.nudges.dispatcher import Dispatcher
from bot.settings import Settings
from bot.store.codes import Purpose
from bot.ticker import Ticker
from bot.worker import Worker

log = logging.getLogger(__name__)

# With the platforms' own draining, this stays inside the deadline for stopping.
_SETTLE_SECONDS = 1.5
_RETRY_SECONDS = 5
_WIPE_AGAIN_SECONDS = 60
_UPKEEP_SECONDS = 3600
# Well above a render, or a platform's usual request to slow down.
QUEUE_STUCK_SECONDS = 300


async def serve(
    settings: Settings, platforms: Sequence[Platform], health: Health, say: Callable[[str], object]
) -> None:
    """Ends by itself when input ends, or with a PlatformError when no platform is left."""
    async with AsyncExitStack() as stack:
        worker = stack.enter_context(closing(Worker()))
        # Upgrading a large database can outlast the watchdog, and would then never finish.
        excuse = asyncio.create_task(_keep_reassuring())
        try:
            app = await stack.enter_async_context(open_app(settings, real_clock, worker))
        finally:
            excuse.cancel()
        server = _Server(app, health, say, await _owner_code(app, platforms), len(platforms))
        calm_the_collector()
        stack.callback(health.withdraw)
        await _until_one_ends(
            server.ticker.run(),
            server.report(),
            server.keep_house(),
            server.wipe(),
            *map(server.serve, platforms),
        )


def calm_the_collector() -> None:
    """Each search of the older objects for garbage halts everyone, for up to 60 ms."""
    # The libraries stay for good, and a long import's rows need not be searched again and again.
    gc.freeze()
    gc.set_threshold(2000, 100)


@dataclass
class _Server:
    app: App
    health: Health
    say: Callable[[str], object]
    owner_code: str | None
    platforms_left: int
    ticker: Ticker = field(default_factory=Ticker)

    async def serve(self, platform: Platform) -> None:
        """Each platform connects and dispatches by itself, so its trouble delays no other."""
        try:
            await self._serve(platform)
        except PlatformError as error:
            self.platforms_left -= 1
            if not self.platforms_left:
                raise
            log.error("No longer serving %s. %s Then restart Margin.", platform.name, error)
            self.health.pulses[platform.name].fail(str(error))
            self.health.report()
            await asyncio.Future()

    async def report(self) -> None:
        while True:
            self.health.report()
            await asyncio.sleep(REPORT_SECONDS)

    async def keep_house(self) -> None:
        while True:
            try:
                await self.app.sweep()
                await backups.rotate(self.app.resources.settings, real_clock())
            except Exception:
                log.exception("Upkeep or the daily backup failed; `margin doctor` may say why")
            await asyncio.sleep(_UPKEEP_SECONDS)

    async def wipe(self) -> None:
        while True:
            if not await self.app.wipe():
                await asyncio.sleep(_WIPE_AGAIN_SECONDS)
            await self.ticker.tick()

    async def _serve(self, platform: Platform) -> None:
        queues: list[asyncio.Task[None]] = []
        dispatcher = await self.app.attach(platform)
        try:
            await platform.connect(self.app.router)
            log.info("Serving %s", platform.name)
            if self.owner_code:
                self.say(
                    f"To become this Margin's owner, send it this on {platform.name.title()} "
                    f"within a day:\n{codes.how_to_use(self.owner_code, [platform])}"
                )
            queues = [
                asyncio.create_task(work)
                for slow in (False, True)
                for work in (self._dispatch(dispatcher, slow), self._watch(platform.name, slow))
            ]
            await platform.listen()
        finally:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SETTLE_SECONDS):
                    # Between transactions, so that no claim is committed and then left unsent.
                    async with self.app.resources.database.transaction():
                        _cancel(queues)
                    await dispatcher.settle()
            _cancel(queues)
            for slow in (False, True):
                self.health.pulses.pop(_queue_name(platform.name, slow), None)
            await platform.close()

    async def _dispatch(self, dispatcher: Dispatcher, slow: bool) -> None:
        while True:
            try:
                await dispatcher.drain(slow)
            except Exception:
                log.exception("Dispatching failed, and will be tried again")
                await asyncio.sleep(_RETRY_SECONDS)
            await self.ticker.tick()

    async def _watch(self, platform: str, slow: bool) -> None:
        """Judges a queue from outside: it is stuck if the same alarm stays due at its head."""
        pulse, before = self.health.pulses[_queue_name(platform, slow)], None
        pulse.wait("Starting.", QUEUE_STUCK_SECONDS)
        while True:
            try:
                async with self.app.resources.database.transaction() as db:
                    head = await store.alarms.due(db, platform, slow, real_clock(), 1)
            except Exception:
                log.exception("The queue could not be read")
            else:
                if (held := self.app.resources.pacers[platform].held_for) > REPORT_SECONDS:
                    pulse.wait(f"Asked to wait for {held:.0f} s more.", QUEUE_STUCK_SECONDS)
                elif not head or head != before:
                    pulse.beat("Sending." if head else "Nothing is overdue.", QUEUE_STUCK_SECONDS)
                before = head
            await asyncio.sleep(2 * REPORT_SECONDS)


async def _keep_reassuring() -> None:
    while True:
        reassure_systemd()
        await asyncio.sleep(REPORT_SECONDS)


def _queue_name(platform: str, slow: bool) -> str:
    return f"{platform} {'summaries' if slow else 'nudges'}"


async def _until_one_ends(*work: Coroutine[None, None, None]) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        _cancel(tasks)
        await asyncio.wait(tasks)
    for task in ended:
        task.result()


def _cancel(tasks: Sequence[asyncio.Task[None]]) -> None:
    for task in tasks:
        # A second cancellation would cut short its clearing up.
        if not task.cancelling():
            task.cancel()


async def _owner_code(app: App, platforms: Sequence[Platform]) -> str | None:
    if all(platform.name in LOCAL_PLATFORMS for platform in platforms):
        return None
    async with app.resources.database.transaction() as db:
        if await store.people.owner_exists(db):
            return None
        return await codes.issue(db, Purpose.OWNER, None, real_clock())
