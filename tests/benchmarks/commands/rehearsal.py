"""Plays the scripts untimed and in this process, to see what each step makes the bot do."""

import asyncio
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch

from bot import store
from bot.app import open_app
from bot.chat.registry import Registry
from bot.chat.reply import RefusalError
from bot.settings import Settings
from tests.benchmarks.commands.cast import ORDINARY, Cast
from tests.benchmarks.commands.direct import Direct, dispatch, unflooded
from tests.benchmarks.commands.stage import Stage
from tests.benchmarks.population import PLATFORMS, newcomers
from tests.doubles.worker import ThreadWorker

DOOR = "(door)"
_SWEEPS = (
    *((store.snapshots, "read"), (store.snapshots, "sizes"), (store.search, "wins")),
    (store.erasure, "erase"),
)


@dataclass
class Work:
    # The command or action of the message's first line. A stranger's message may have none.
    action: str = DOOR
    refused: bool = False
    worker: bool = False
    # The worker keeps this result, so only the first play computes it.
    cached: bool = False
    # It reads or erases a person's whole history.
    sweeps: bool = False


async def rehearse(scripts, home, clock):
    """The work of each timed step."""
    settings = Settings(_env_file=None, home=home, access="invite", download=False)
    await asyncio.to_thread(newcomers, home, len(ORDINARY))
    watcher, found = _Watcher(), {}
    async with open_app(settings, clock, watcher) as app:
        watcher.router = app.router
        services = {name: Direct(name, watcher) for name in PLATFORMS}
        dispatchers = [await app.attach(each) for each in services.values()]
        with closing(Cast(home, clock)) as cast, watcher.watching(), unflooded():
            stage = Stage(cast, services, partial(dispatch, app, dispatchers))
            for script in scripts:
                stage.begin(PLATFORMS[0])
                for step in script.steps:
                    await stage.prepare(step)
                    await stage.take(step)
                    found[step] = watcher.latest
    return {step: work for step, work in found.items() if step.timed}


class _Watcher(ThreadWorker):
    """Stands for the worker and the inbox, and notes what each message has them do."""

    def __init__(self):
        super().__init__()
        self.router = None
        self.latest = self.work = Work()

    async def receive(self, message, responder):
        self.latest = self.work = Work()
        await self.router.receive(message, responder)
        # The jobs of a post that it made due are not its own.
        self.work = Work()

    def recall(self, key):
        if key is not None:
            self.work.worker = self.work.cached = True
        return super().recall(key)

    async def run(self, job, key=None):
        self.work.worker = True
        return await super().run(job, key)

    @contextmanager
    def watching(self):
        with ExitStack() as stack:
            stack.enter_context(self._watching_lines())
            for module, name in _SWEEPS:
                stack.enter_context(patch.object(module, name, self._noting(getattr(module, name))))
            yield

    def _noting(self, sweep):
        def noted(*arguments):
            self.work.sweeps = True
            return sweep(*arguments)

        return noted

    def _watching_lines(self):
        unwatched = Registry.run

        async def run(registry, turn, line):
            if self.work.action == DOOR:
                self.work.action = line.split()[0]
            try:
                return await unwatched(registry, turn, line)
            except RefusalError:
                self.work.refused = True
                raise

        return patch.object(Registry, "run", run)
