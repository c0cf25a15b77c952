"""Margin and the echo on simcord, in this process.

The stopwatch covers a person's whole call, until simcord finds the bot at rest. Or it is `bare`,
and runs from simcord's event to the request that carries the first message. Neither includes the
checks that the test suite adds.
"""

import asyncio
import json
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial

import discord
from simcord.actors import _dispatch_actor_interaction

from bot.app import open_app, real_clock
from bot.chat.message import Gesture
from bot.settings import Settings
from bot.worker import Worker
from tests.benchmarks import population
from tests.benchmarks.baselines.echo import INTENTS, Echo
from tests.benchmarks.commands.cast import ORDINARY, ROOMS, Cast
from tests.benchmarks.commands.direct import Direct, dispatch, unflooded
from tests.benchmarks.commands.stage import Stage
from tests.benchmarks.commands.timing import populate
from tests.benchmarks.harness import datasets
from tests.benchmarks.service import Service
from tests.benchmarks.services import buttons_in
from tests.doubles.discord import DiscordChat


@asynccontextmanager
async def on_simcord(folder, sides, bare=False):
    """The echo's service and a stage for each side, as `on_loopback` gives them."""
    await asyncio.to_thread(populate, folder, sides)
    async with AsyncExitStack() as stack:
        stack.enter_context(unflooded())
        echo, there = await stack.enter_async_context(_apart(_echo(bare)))
        echo.time, stages = there(echo.time), {}
        for side in sides:
            home = folder / side / "home"
            (services, due), there = await stack.enter_async_context(_apart(_margin(home, bare)))
            for service in services.values():
                service.time = there(service.time)
            cast = stack.enter_context(closing(Cast(home, real_clock, veteran=side == "veteran")))
            stages[side] = Stage(cast, services, there(due))
        yield {"discord": echo}, stages


@asynccontextmanager
async def _margin(home, bare):
    """Its services, and a function that has it do what is due."""
    settings = Settings(_env_file=None, home=home, download=False, datasets=datasets())
    async with AsyncExitStack() as stack:
        worker = stack.enter_context(closing(Worker()))
        app = await stack.enter_async_context(open_app(settings, real_clock, worker))
        service, telegram = _Simcord(bare), Direct("telegram", app.router)
        platform = await service.chat.boot(app.router)
        stack.push_async_callback(service.close)
        platform.rate = platform.room_rate = None
        dispatchers = [await app.attach(each) for each in (platform, telegram)]
        await service.open()
        with population.writing(home) as db:
            for person in population.on("discord", [*ORDINARY, *population.VETERANS[:2]]):
                user = service.user(person)
                sql = "UPDATE accounts SET user = ?, chat = ? WHERE person_id = ?"
                db.execute(sql, (user.id, user.dm_channel.id, person))
        yield {"discord": service, "telegram": telegram}, partial(dispatch, app, dispatchers)


@asynccontextmanager
async def _echo(bare):
    service = _Simcord(bare)
    await service.chat.server.attach(client := Echo(intents=INTENTS))
    for transport in (client.http, service.chat.env._webhook_adapter):
        transport.request = partial(service.request, transport.request)
    await service.open()
    yield service
    await service.close()


class _Simcord(Service):
    name, limit = "discord", None

    def __init__(self, bare):
        super().__init__()
        self._bare = bare
        self.listening.set()
        self.chat = DiscordChat()
        self.chat.server.request = self.request
        self._person = self._emitted = self._answered = None
        self._rooms = {}
        # By channel, its person or room.
        self._chats = {}

    async def open(self):
        env = self.chat.env
        env.backend.subscribers.insert(0, self._see)
        env._settle_internal = partial(self._settle_afterwards, env._settle_internal)
        for room in ROOMS.values():
            self._rooms[room] = self.chat.room("study")
            self._chats[self._rooms[room].channel.id] = room
        await env.settle()

    async def close(self):
        await self.chat.stop()
        await self.chat.env.shutdown()

    def user(self, person):
        user = self.chat.user(f"Learner {person}")
        self._chats[user.dm_channel.id] = person
        return user

    async def time(self, event):
        self._person, self._emitted, self._answered = event.person, None, None
        start = time.time()
        await super().time(event)
        return self._answered - self._emitted if self._bare else time.time() - start

    async def request(self, carry_out, route, *arguments, **options):
        form = options.get("form") or options.get("multipart")
        body = json.loads(form[0]["value"]) if form else options.get("json", options.get("payload"))
        if route.method == "POST" and body and "content" in (said := body.get("data", body)):
            self._answered = self._answered or time.time()
            chat = self._chats[route.channel_id] if route.channel_id else self._person
            self._arrive(chat, said["content"] or "", buttons_in(said), bool(options.get("files")))
        return await carry_out(route, *arguments, **options)

    async def _settle_afterwards(self, settle, **options):
        """Its search for unfinished tasks would compete with a bot that is still answering."""
        if self._emitted and not self._answered:
            async with asyncio.timeout(30):
                await self._waiting[self._person]
        await settle(**options)

    def _see(self, name, _payload):
        if name in ("INTERACTION_CREATE", "MESSAGE_CREATE", "MESSAGE_UPDATE"):
            self._emitted = self._emitted or time.time()

    async def _hand_over(self, event):
        user, room = self.user(event.person), self._rooms.get(event.room)
        if event.gesture is Gesture.PRESSED:
            where = (room.member(user.name), room.channel) if room else (user, user.dm_channel)
            kind = discord.InteractionType.component.value
            data = {"custom_id": f"0:{event.text}", "component_type": 2}
            await _dispatch_actor_interaction(where[0], kind, where[1], data)
        elif event.gesture is Gesture.EDITED:
            await self.chat.edit(user.name, event.text)
        elif event.file:
            await self.chat.upload(user.name, event.file.name, self._files[event.file.name])
        else:
            await (room or self.chat).type(user.name, event.text)


@asynccontextmanager
async def _apart(bot):
    """simcord allows one bot to an event loop, so each has a thread, where `there` runs a call."""
    loop = asyncio.new_event_loop()
    thread = asyncio.create_task(asyncio.to_thread(loop.run_forever))

    def there(function):
        return lambda *given: asyncio.wrap_future(
            asyncio.run_coroutine_threadsafe(function(*given), loop)
        )

    stack = AsyncExitStack()
    try:
        yield await there(stack.enter_async_context)(bot), there
    finally:
        await there(stack.aclose)()
        loop.call_soon_threadsafe(loop.stop)
        await thread
        loop.close()
