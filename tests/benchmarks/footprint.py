"""The main process with both platforms and 100,000 people, against a job in memory for each."""

import asyncio
import os
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from tests.benchmarks import population
from tests.benchmarks.commands import ECHO
from tests.benchmarks.harness import Row, duration
from tests.benchmarks.population import PEOPLE, ZONE, on
from tests.benchmarks.services import running

JOBS = f"""
import asyncio
from tests.benchmarks.baselines import echo, jobs
asyncio.run(jobs.in_memory({PEOPLE}, {ZONE!r}, echo.serve))
"""
# The worker's ten idle minutes, cut to two seconds.
IMPATIENT = """
import functools, bot.worker
bot.worker.Worker.__init__ = functools.partialmethod(bot.worker.Worker.__init__, idle_limit=2)
"""
LINES = ("/now", "/done a note", "/plan", "/quiz", "/track", "/settings zone Lima", "/week last")
IDLE_SECONDS = 20


def workers(process):
    return [each for each in process.children() if "spawn_main" in " ".join(each.cmdline())]


async def measure(folder):
    starts = []
    for _ in range(5):
        async with running(folder) as bot:
            starts.append(bot.seconds_to_start)
    async with running(folder, prelude=ECHO):
        pass  # for its bytecode
    async with running(folder, prelude=JOBS) as baseline:
        their_size = psutil.Process(baseline.pid).memory_info().rss / 2**20
    ours, theirs = median(starts), baseline.seconds_to_start
    ratio = f"{theirs / ours:.1f}×"
    found = [Row("Ready on both", duration(ours), "< 1.5 s", ours < 1.5, duration(theirs), ratio)]

    async with running(folder, prelude=IMPATIENT) as bot:
        process = psutil.Process(bot.pid)
        for name, service in bot.services.items():
            for line in LINES:
                for person in on(name, range(1001, 1041)):
                    await service.ask(person, line)
        busy = len(workers(process))
        await asyncio.sleep(4)
        process.cpu_percent()
        await asyncio.sleep(IDLE_SECONDS)
        idle, size, left = (
            process.cpu_percent(),
            process.memory_info().rss / 2**20,
            workers(process),
        )
    figures = f"{their_size:.0f} MB", f"{their_size / size:.1f}×"
    return [
        *found,
        Row("Memory, after use", f"{size:.0f} MB", "< 120 MB", size < 120, *figures),
        Row("Share of a core when idle", f"{idle:.1f}%", "< 0.5%", idle < 0.5),
        Row("Workers when busy, and when idle", f"{busy}, {len(left)}", "1, 0", busy and not left),
    ]


def rows():
    with TemporaryDirectory() as folder:
        population.crowd(Path(folder) / "home")
        # The first start compiles the bytecode, as an installation does.
        with patch.dict(os.environ, PYTHONPYCACHEPREFIX=folder, PYTHONDONTWRITEBYTECODE=""):
            return asyncio.run(measure(Path(folder)))
