"""Plays the scripts untimed and in this process, to see what each step makes the bot do."""

import asyncio
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from datetime import timedelta
from unittest.mock import patch

from bot.app import open_app
from bot.chat.flood import Floodgate
from bot.chat.message import Address, Gesture, Message, Upload
from bot.chat.platform import Sent
from bot.chat.registry import Registry
from bot.chat.reply import RefusalError
from bot.chat.room import Role, Room
from bot.platforms.local import Screen
from bot.settings import Settings
from tests.benchmarks.commands.cast import ORDINARY, Cast
from tests.benchmarks.commands.stage import Stage
from tests.benchmarks.population import PLATFORMS, newcomers
from tests.benchmarks.service import Service
from tests.doubles.worker import ThreadWorker

DOOR = "(door)"


@dataclass
class Work:
    # The command or action of the message's first line. A stranger's message may have none.
    action: str = DOOR
    refused: bool = False
    worker: bool = False
    # The worker keeps this result, so only the first play computes it.
    cached: bool = False


async def rehearse(scripts, home, clock):
    """The work of each timed step."""
    settings = Settings(_env_file=None, home=home, access="invite", download=False)
    await asyncio.to_thread(newcomers, home, len(ORDINARY))
    watcher, found = _Watcher(), {}
    with closing(Cast(home, clock)) as cast:
        async with _stage(cast, settings, clock, watcher) as stage:
            for script in scripts:
                stage.begin(PLATFORMS[0])
                for step in script.steps:
                    await stage.prepare(step)
                    found[step] = watcher.coming = Work()
                    await stage.take(step)
    return {step: work for step, work in found.items() if step.timed}


@asynccontextmanager
async def _stage(cast, settings, clock, watcher):
    async with open_app(settings, clock, watcher) as app:
        services = {name: _Platform(name, app.router, watcher) for name in PLATFORMS}
        dispatchers = [await app.attach(each) for each in services.values()]

        async def dispatch():
            for dispatcher in dispatchers:
                for slow in (False, True):
                    await dispatcher.drain(slow)
                    await dispatcher.settle()

        with watcher.watching_lines(), patch.object(Floodgate, "refusal", return_value=None):
            yield Stage(cast, services, dispatch)


class _Watcher(ThreadWorker):
    """Notes the jobs and lines of one message in `coming`, and not those of what it makes due."""

    def __init__(self):
        super().__init__()
        self.coming = self.work = Work()

    def recall(self, key):
        if key is not None:
            self.work.worker = self.work.cached = True
        return super().recall(key)

    async def run(self, job, key=None):
        self.work.worker = True
        return await super().run(job, key)

    def watching_lines(self):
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


class _Platform(Service):
    """Both ends at once: a `Platform` to the bot, and a `Service` to the stage."""

    limit = rate = room_rate = None
    remembers_keys = timedelta(0)

    def __init__(self, name, router, watcher):
        super().__init__()
        self.name, self._router, self._watcher = name, router, watcher
        self.listening.set()

    async def send(self, to, reply, key=""):
        buttons = ((each.label, each.line) for each in reply.buttons)
        self._arrive(int(to.user), str(reply.text), buttons, bool(reply.files))
        return Sent(to.user, [str(next(self._ids))])

    async def post(self, room, post, key):
        await self.send(Address(self.name, room.chat), post.content)

    async def role(self, room, user):
        return Role.PRESENT

    def link(self, code):
        return None

    async def _hand_over(self, event):
        sender = Address(self.name, str(event.person), str(event.person))
        file, pressed = event.file, event.gesture is Gesture.PRESSED
        message = Message(
            sender,
            event.text,
            event.gesture,
            "Learner",
            file and Upload(file.name, 1, lambda: asyncio.to_thread(file.read_bytes)),
            id=None if pressed else str(self._latest[event.person]),
            room=event.room and Room(self.name, str(event.room), title="study"),
        )
        self._watcher.work = self._watcher.coming
        await self._router.receive(message, Screen(self, sender))
        self._watcher.work = Work()
