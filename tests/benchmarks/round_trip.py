"""An export's whole way through Telegram, there and back, at ten years and at one."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot.archive import document
from bot.chat.message import Gesture
from tests.benchmarks import population
from tests.benchmarks.data import growth, history
from tests.benchmarks.harness import duration
from tests.benchmarks.service import Event
from tests.benchmarks.services import running

# Each round has a new person. The first warms the bot, and is not counted.
ROUNDS = 12


async def there_and_back(service, person, export):
    """By work, the seconds that the person waits for a first message."""
    preview, answer = await service.exchange(Event(person, "", file=export), "holds")
    tap = Event(person, answer[-1].buttons["Import"], Gesture.PRESSED)
    taking, _ = await service.exchange(tap, "Imported")
    giving, _ = await service.exchange(Event(person, "/settings export"), "Here is your data")
    return {"Upload, preview and import": preview + taking, "Export": giving}


async def measure(exports):
    samples = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        bots = {each: await stack.enter_async_context(running(each.parent)) for each in exports}
        for person in population.on("telegram", range(1, 2 * ROUNDS + 1)):
            for export, bot in bots.items():
                laps = await there_and_back(bot.services["telegram"], person, export)
                for work, seconds in laps.items():
                    samples[work][export].append(seconds)
    return {work: [median(each[1:]) for each in sides.values()] for work, sides in samples.items()}


def rows():
    with TemporaryDirectory() as folder:
        exports, sizes = [], []
        for years in 10, 1:
            exports.append(export := Path(folder, str(years), document.NAME))
            population.newcomers(export.with_name("home"), 2 * ROUNDS)
            sizes.append(export.write_bytes(document.write(history(years))))
        for work, (ten, one) in asyncio.run(measure(exports)).items():
            title = f"{work} through Telegram: time, 10 years against one"
            yield growth(title, ten, one, sizes[0] / sizes[1], duration)
