"""10,000 nudges that are due at once, with sending stubbed, against a cron job for each."""

import asyncio
import time
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiosqlite
from apscheduler.jobstores.sqlalchemy import SQLAlchemyJobStore

from bot.app import open_app, real_clock
from bot.chat.platform import Sent
from bot.serve import calm_the_collector
from bot.settings import Settings
from bot.worker import Worker
from tests.benchmarks import population
from tests.benchmarks.baselines import jobs
from tests.benchmarks.harness import Row, Times, duration, faster

DUE = population.on("telegram", range(1001, 21_001))
LONGEST_STALL = 0.05


class Stub:
    """A platform with no limit, which takes no time."""

    name, rate, room_rate, remembers_keys = "telegram", None, None, timedelta(0)

    def __init__(self):
        self.sent = {}

    async def send(self, to, reply, key, pace):
        self.sent[int(to.user)] = reply.files
        return Sent(to.chat, [key])


async def watched(work):
    """The seconds that it takes, and the longest for which it keeps the loop from other work."""
    calm_the_collector()  # as the bot does once it has started
    start, task, stall = time.perf_counter(), asyncio.create_task(work), 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.wait([task], timeout=0.005)
        stall = max(stall, time.perf_counter() - before - 0.005)
    task.result()
    return time.perf_counter() - start, stall


def check(home, sent):
    with population.writing(home) as db:
        nudged = db.execute("SELECT person_id FROM blocks WHERE state = 'nudged' ORDER BY 1")
        assert sorted(sent) == [person for (person,) in nudged] == DUE


async def ours(home):
    async with open_app(Settings(_env_file=None, home=home), real_clock, Worker()) as app:
        dispatcher = await app.attach(stub := Stub())

        async def work():
            await dispatcher.drain(slow=False)
            await dispatcher.settle()

        figures = await watched(work())
    check(home, stub.sent)
    return figures


async def theirs(home, journal):
    store = SQLAlchemyJobStore(f"sqlite:///{home / 'jobs.db'}")
    with store.engine.connect() as connection:
        # SQLite's default, FULL, makes either as durable as Margin.
        connection.exec_driver_sql(f"PRAGMA journal_mode = {journal}")
    scheduler = jobs.schedule(DUE, population.ZONE, real_clock(), jobstores={"default": store})
    jobs.bot.sent, jobs.bot.finished = {}, 0

    async def work():
        scheduler.resume()
        while jobs.bot.finished < len(DUE):  # noqa: ASYNC110
            await asyncio.sleep(0.001)

    async with aiosqlite.connect(home / "margin.db") as jobs.bot.db:
        figures = await watched(work())
    scheduler.shutdown()
    check(home, jobs.bot.sent)
    return figures


def lap(side):
    with TemporaryDirectory() as folder:
        population.crowd(home := Path(folder) / "home")
        population.make_due(home, dict.fromkeys(DUE, int(time.time())))
        return asyncio.run(side(home))


def rows():
    sides = ours, partial(theirs, journal="DELETE"), partial(theirs, journal="WAL")
    laps = [[lap(side) for side in sides] for _ in range(3)]
    (our_time, our_stall), (plain_time, _), (tuned_time, their_stall) = (
        map(median, zip(*side, strict=True)) for side in zip(*laps, strict=True)
    )
    work = f"{len(DUE):,} nudges, against the job store as it comes, without WAL"
    yield faster(work, Times(our_time, plain_time), at_least=3)
    yield faster("… and against one switched to WAL", Times(our_time, tuned_time), at_least=3)
    target, met = f"< {duration(LONGEST_STALL)}", our_stall < LONGEST_STALL
    yield Row("The loop's longest stall", duration(our_stall), target, met, duration(their_stall))
