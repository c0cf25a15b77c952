"""The bot's own memory over a simulated year with no restart."""

import asyncio
import gc
import logging
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.harness import Row
from tests.simulation.world import World

PEOPLE, DAYS = 100, 365
# By then people have used what the bot imports or caches only when it is first needed.
SETTLED = 90
MOST = 1.01


def size_of_the_bot(world):
    """All that the app or a module can reach. The process also holds the model's history."""

    def of_the_tests(name):
        return str(name).startswith(("tests", "__main__", "__mp_main__"))

    gc.collect()
    seen = {id(sys.modules), *(id(it) for name, it in sys.modules.items() if of_the_tests(name))}
    waiting, size = [world.app, world.dispatcher, *sys.modules.values()], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not of_the_tests(type(each).__module__):
            seen.add(id(each))
            size += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return size / 2**20


def live():
    # Every summary warns that it has no chart.
    logging.basicConfig(level=logging.ERROR)
    sizes = []
    with TemporaryDirectory() as folder:
        start = datetime(2027, 1, 4, tzinfo=UTC)
        world = World(Path(folder), 1, PEOPLE, start, days_up=math.inf)

        def each_day(day):
            if day in (SETTLED, DAYS):
                sizes.append(size_of_the_bot(world))

        asyncio.run(world.run(DAYS, each_day))
    assert not world.faults, world.faults[0]
    return sizes


def rows():
    # In a new process, since the other benchmarks' libraries would dwarf any growth.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        early, late = pool.submit(live).result()
    work = f"Python's objects on day {DAYS} against day {SETTLED}, with {PEOPLE} people"
    figures = f"{early:.2f} MB", f"{late / early:.3f}×"
    yield Row(work, f"{late:.2f} MB", f"≤ {MOST}×", late <= MOST * early, *figures)
