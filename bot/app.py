"""Wiring: puts the bot together in its home, and takes it apart again."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot import commands, store
from bot.chat.pacer import Pacer
from bot.chat.platform import Platform
from bot.chat.registry import Registry
from bot.chat.router import Router
from bot.chat.seal import Seal
from bot.chat.turn import Clock, Resources
from bot.errors import OperatorError
from bot.home import occupy
from bot.nudges.dispatcher import Dispatcher
from bot.settings import Settings
from bot.store.database import open_database
from bot.worker import Worker
from content.model import ContentError
from content.track import Track, load_tracks


def real_clock() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class App:
    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self.router = Router(resources)

    async def attach(self, platform: Platform) -> Dispatcher:
        self.resources.platforms[platform.name] = platform
        self.resources.pacers[platform.name] = Pacer(platform.rate)
        dispatcher = Dispatcher(self.resources, platform)
        await dispatcher.recover()
        return dispatcher

    async def sweep(self) -> None:
        async with self.resources.database.transaction() as db:
            await store.upkeep.sweep(db, self.resources.clock())
        await store.erasure.rebuild_if_due(self.resources.database, self.resources.clock())

    async def wipe(self) -> bool:
        return await store.erasure.wipe(self.resources.database, self.resources.clock())


@asynccontextmanager
async def open_app(settings: Settings, clock: Clock, worker: Worker) -> AsyncIterator[App]:
    tracks = _shared_tracks(settings.content)
    async with AsyncExitStack() as stack:
        stack.enter_context(occupy(settings.home))
        database = await stack.enter_async_context(open_database(settings.database))
        # There may be no next start to finish a deletion.
        stack.push_async_callback(lambda: store.erasure.wipe(database, clock()))
        async with database.transaction() as db:
            seal = Seal(await store.lines.seal_key(db))
        registry = Registry.of_package(commands)
        yield App(Resources(settings, clock, database, seal, worker, registry, tracks))


def _shared_tracks(folder: Path | None) -> list[Track]:
    if folder is None:
        return load_tracks()
    if not folder.is_dir():
        raise OperatorError(f"MARGIN_CONTENT: {folder} is not a folder.")
    try:
        return load_tracks(folder)
    except (ContentError, OSError) as error:
        raise OperatorError(f"MARGIN_CONTENT ({folder}): {error}") from None
