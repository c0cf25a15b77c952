"""Import, export, search, link and deletion at one year and at ten. None may outgrow the data.

`python -m tests.benchmarks.data 30` sets thirty years against one.
"""

import asyncio
import gc
import re
import sys
import time
import tracemalloc
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from bot.app import open_app, real_clock
from bot.archive import document, tables
from bot.archive.snapshot import Answer, Block, Preferences, Snapshot, Win
from bot.chat.message import MAX_UPLOAD_BYTES
from bot.habit.block import State
from bot.habit.words import count
from bot.platforms.local import LocalPlatform
from bot.serve import calm_the_collector
from bot.settings import Settings
from bot.worker import Worker
from tests.benchmarks.harness import HEADER, Row, duration

NOTE = "Worked through the proof again and wrote down where it had lost me last time, part {}."
# Everybody imports before anybody is deleted, since a rebuilt file would slow the next import.
PARTS = slice(5), slice(5, None)


class Chat(LocalPlatform):
    name = "replay"

    def show(self, person, reply, files):
        self.said = str(reply.text)


def history(years):
    """Each day has two blocks with their wins, and two answers."""
    start = datetime(2026, 1, 1, tzinfo=UTC) - timedelta(days=365 * years)
    moments = list(enumerate((start + n * timedelta(hours=12) for n in range(730 * years)), 1))
    numbers = '{"A": [[2, 1, 3], [1, 4, 2], [3, 1, 1]]}'
    return Snapshot(
        Preferences(zone="Europe/Berlin"),
        wins=[Win(n, at.date(), at, "labs", 45, NOTE.format(n), n) for n, at in moments],
        blocks=[Block(n, "labs", at.date(), State.DONE, 45, at) for n, at in moments],
        answers=[
            Answer("past", "Algebra", "Find det A.", numbers, numbers, words="1", locked_at=at)
            for _, at in moments
        ],
    )


def steps(years, folder):
    """Each has its name, the lines that lead up to it, the line timed, and its answer."""
    data, export, sheet = history(years), folder / document.NAME, folder / "wins.csv"
    sheet.write_bytes(tables.write_wins(data.wins))
    if export.write_bytes(document.write(data)) > MAX_UPLOAD_BYTES:
        with ZipFile(export := folder / "margin.json.zip", "w", ZIP_DEFLATED) as archive:
            archive.write(folder / document.NAME, document.NAME)
    wins = f"{len(data.wins):,} wins"
    found = count(sum("365." in win.note for win in data.wins), "win")
    sending = ["ben /settings zone Berlin", f"ben :send {sheet}"]
    linking = ["ben /settings link", "ana /start {code}", "ana :tap Confirm", "ben /settings link"]
    return [
        ("Import", [f"ana :send {export}"], "ana :tap Import", wins),
        ("Import of what is already there", [], "ana :tap Import", "nothing to add"),
        ("Import of wins.csv", sending, "ben :tap Import", wins),
        ("Export", [], "ana /settings export", "Here is your data"),
        ("Search", [], "ana /week search PROOF 365.", f"{found} with"),
        ("Link of two long histories", linking, "ben :tap Confirm", "one history"),
        ("Deletion and its wipe", ["ben /settings delete"], "ben :tap everything", "is deleted"),
    ]


@asynccontextmanager
async def bot_for(years):
    """Yields a function that takes new people through the steps, each under the given gauge."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        settings = Settings(_env_file=None, home=folder / "home", download=False)
        async with open_app(settings, real_clock, Worker()) as app:
            chat, other, script = Chat(folder), Chat(folder), steps(years, folder)
            await app.attach(chat)
            await chat.connect(app.router)
            await other.connect(app.router)

            async def enter(number, step):
                person, line = step.split(maxsplit=1)
                if "{code}" in line:
                    line = line.format(code=re.search(r"/start (\w+)", chat.said)[1])
                await chat.enter(f"{person}{number}", line)
                await app.wipe()

            async def play(number, gauge, part):
                figures = {}
                for work, before, timed, expected in script[part]:
                    for each in before:
                        await enter(number, each)
                    figures[work] = await gauge(other, enter(number, timed))
                    assert expected in chat.said, chat.said
                return figures

            yield play


async def alone(_other, step):
    start = time.perf_counter()
    await step
    return time.perf_counter() - start


async def beside(other, step):
    """Another person's longest wait meanwhile."""
    task, longest = asyncio.ensure_future(step), 0
    while not task.done():
        asked = time.perf_counter()
        await other.enter("other", "/help")
        longest = max(longest, time.perf_counter() - asked)
        await asyncio.wait([task], timeout=0.02)
    return longest


async def peak(_other, step):
    # Empties Python's lists of spare objects, whose reuse would go uncounted.
    gc.collect()
    tracemalloc.start()
    await step
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


# The first rounds also warm both sides.
GAUGES = [beside] * 3 + [alone] * 21 + [peak]


async def measure(years):
    """By work, for `years` and then for one year: the time, the longest wait and the peak."""
    samples = defaultdict(lambda: [defaultdict(list), defaultdict(list)])
    async with bot_for(years) as large, bot_for(1) as small:
        calm_the_collector()  # as the bot does once it has started
        for part, (number, gauge) in product(PARTS, enumerate(GAUGES)):
            for side, play in enumerate((large, small)):
                for work, figure in (await play(number, gauge, part)).items():
                    samples[work][side][gauge].append(figure)
    return {
        work: [[median(side[gauge]) for gauge in (alone, beside, peak)] for side in sides]
        for work, sides in samples.items()
    }


def rows(years=10):
    # A little more than the years, since ids and numbers grow longer.
    data = len(document.write(history(years))) / len(document.write(history(1)))
    for work, (large, small) in asyncio.run(measure(years)).items():
        (seconds, wait, most), (one_seconds, _, one_most) = large, small
        title = f"{work}: time, {years} years against one"
        yield growth(title, seconds, one_seconds, data, duration)
        yield growth("… memory", most, one_most, data, lambda size: f"{size / 2**20:.2f} MB")
        yield Row("… another person's longest wait", duration(wait), "< 1 s", wait < 1)


def growth(work, many, one, data, show):
    ratio = many / one
    return Row(work, show(many), f"≤ {data:.2f}×", ratio <= data, show(one), f"{ratio:.2f}×")


if __name__ == "__main__":
    sys.stdout.write("\n".join([HEADER, *map(str, rows(int(sys.argv[1]))), ""]))
