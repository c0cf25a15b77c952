"""Many people on one simulated clock, through the real router, store and dispatcher."""

import heapq
import sqlite3
from collections import Counter
from contextlib import AsyncExitStack
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

import aiosqlite

from bot.app import open_app
from bot.script import SimulatedClock
from bot.settings import Settings
from bot.worker import Worker, WorkerError
from tests.simulation.chats import Chat, Post
from tests.simulation.fidget import Fidget
from tests.simulation.learner import Learner, MismatchError
from tests.simulation.model import DAY, MINUTE

_DOWNTIMES = (10, 10, 30, 50, 90, 600, 1500, 14_400)  # minutes


class _NoWorker(Worker):
    async def _run(self, _job):
        raise WorkerError("Nothing is drawn here.")


async def _in_place(_connection, call, *arguments, **options):
    return call(*arguments, **options)


class World:
    def __init__(self, home, seed, people, start, days_up=10):
        self.settings = Settings(_env_file=None, home=home, access="open", download=False)
        self.random, self.clock = Random(seed), SimulatedClock(start)
        self.post = Post(self.clock)
        self.people = {
            number: (Fidget if number % 10 == 9 else Learner)(
                Chat(self.post, str(number)), Random(f"{seed} {number}"), start
            )
            for number in range(people)
        }
        self.faults, self.outages = [], 0
        self._days_up, self._lost = days_up, set()
        self._running = AsyncExitStack()

    @property
    def checked(self):
        return sum((person.checked for person in self.people.values()), Counter())

    async def run(self, days, each_day=lambda _day: None):
        # Statements skip their thread and the disk's sync, which would take most of the time.
        with (
            patch.object(aiosqlite.Connection, "_execute", _in_place),
            patch("sqlite3.connect", partial(sqlite3.connect, check_same_thread=False)),
        ):
            async with self._running:
                await self._boot()
                for person in self.people.values():
                    await person.join()
                await self._live(days, each_day)

    async def _live(self, days, each_day):
        start = self.clock.now
        turns = [(start + (1 + number) * MINUTE, number) for number in self.people]
        for day in range(1, days + 1):
            end = max(start + day * DAY, self.clock.now)
            if self.random.random() < 1 / self._days_up:
                await self._play(turns, _whole(end - self.random.random() * DAY))
                await self._go_down(self.random.choice(_DOWNTIMES) * MINUTE)
            await self._play(turns, end)
            await self.app.sweep()
            each_day(day)
        self._catch_up()

    async def _play(self, turns, end):
        while turns and turns[0][0] <= end:
            at, number = heapq.heappop(turns)
            await self._advance(at)
            self._catch_up([number])
            if number in self._lost:
                continue
            try:
                wait = await self.people[number].act()
            except MismatchError as error:
                self._note(number, error)
            else:
                heapq.heappush(turns, (_whole(self.clock.now + max(wait, MINUTE)), number))
        await self._advance(end)

    async def _advance(self, until):
        await self.clock.advance(max(until, self.clock.now), self.app, self.dispatcher)

    async def _go_down(self, length):
        self._catch_up()
        self.outages += 1
        self.clock.now += length
        await self._boot()
        await self._advance(self.clock.now)
        self._catch_up(down=True)

    async def _boot(self):
        await self._running.aclose()
        opening = open_app(self.settings, self.clock, _NoWorker())
        self.app = await self._running.enter_async_context(opening)
        async with self.app.resources.database.transaction() as db:
            await db.run("PRAGMA synchronous = OFF")
        self.post.router = self.app.router
        self.dispatcher = await self.app.attach(self.post)

    def _catch_up(self, numbers=None, *, down=False):
        for number in set(numbers or self.people) - self._lost:
            try:
                self.people[number].catch_up(self.clock.now, down=down)
            except MismatchError as error:
                self._note(number, error)

    def _note(self, number, error):
        """The model is out of step from here on, so this person stops."""
        self._lost.add(number)
        lines = (line.replace("\n", " ") for line in self.people[number].chat.transcript)
        self.faults.append("\n  ".join([f"Person {number}. {error}", *lines]))


def _whole(moment):
    """The bot's clock has whole seconds."""
    return moment - timedelta(microseconds=moment.microsecond)
