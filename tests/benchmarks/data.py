"""Export, import and search at one year of use and at ten. Neither may outgrow the data."""

import asyncio
import time
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import open_app, real_clock
from bot.archive import document
from bot.archive.snapshot import Answer, Block, Preferences, Snapshot, Win
from bot.habit.block import State
from bot.platforms.local import LocalPlatform
from bot.settings import Settings
from bot.worker import Worker
from tests.benchmarks.harness import Row, duration

NOTE = "Worked through the proof again and wrote down where it had lost me last time, part {}."
ROUNDS = 3


class Chat(LocalPlatform):
    name = "terminal"

    def show(self, person, reply, files):
        self.said = str(reply.text)


def history(years):
    """Each day has two blocks with their wins, and two answers."""
    start = datetime(2016, 1, 1, tzinfo=UTC)
    moments = list(enumerate((start + n * timedelta(hours=12) for n in range(730 * years)), 1))
    numbers = {"A": [[2, 1, 3], [1, 4, 2], [3, 1, 1]]}
    return Snapshot(
        Preferences(zone="Europe/Berlin"),
        wins=[Win(n, at.date(), at, "labs", 45, NOTE.format(n), n) for n, at in moments],
        blocks=[Block(n, "labs", at.date(), State.DONE, 45, at) for n, at in moments],
        answers=[
            Answer("past", "Algebra", "Find det A.", numbers, numbers, words="1", locked_at=at)
            for _, at in moments
        ],
    )


async def measure(years, folder):
    """For each piece of work: its best time, its peak memory, and another person's longest wait."""
    (file := folder / document.NAME).write_bytes(document.write(history(years)))
    work = {
        "Import": (f":send {file}", ":tap Import", "Imported"),
        "Export": ("/help", "/settings export", "Here is your data"),
        "Search": ("/help", "/week search PROOF", f"{730 * years:,} wins"),
    }
    settings, figures = Settings(_env_file=None, home=folder / "home", download=False), {}
    async with open_app(settings, real_clock, Worker()) as app:
        chat, other = Chat(folder), Chat(folder)
        await app.attach(chat)
        await chat.connect(app.router)
        await other.connect(app.router)
        for name, (before, line, expected) in work.items():
            laps = []
            for person in map(str, range(ROUNDS + 1)):
                await chat.enter(person, before)
                if len(laps) == ROUNDS:
                    tracemalloc.start()
                laps.append(await beside(other, chat.enter(person, line)))
                assert expected in chat.said, chat.said
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            seconds, waits = zip(*laps[:ROUNDS], strict=True)
            figures[name] = min(seconds), peak, min(waits)
    return figures


async def beside(other, step):
    start, task, longest = time.perf_counter(), asyncio.ensure_future(step), 0
    while not task.done():
        asked = time.perf_counter()
        await other.enter("other", "/help")
        longest = max(longest, time.perf_counter() - asked)
        await asyncio.wait([task], timeout=0.02)
    return time.perf_counter() - start, longest


def rows():
    with TemporaryDirectory() as small, TemporaryDirectory() as large:
        one, ten = asyncio.run(measure(1, Path(small))), asyncio.run(measure(10, Path(large)))
    for name, (seconds, peak, wait) in ten.items():
        yield growth(f"{name}: time, ten years against one", seconds, one[name][0], duration)
        yield growth(f"{name}: memory", peak, one[name][1], lambda size: f"{size / 2**20:.1f} MB")
        yield Row(f"{name}: another person's longest wait", duration(wait), "< 1 s", wait < 1)


def growth(work, ten, one, show):
    return Row(work, show(ten), "≤ 10×", ten <= 10 * one, show(one), f"{ten / one:.1f}×")
