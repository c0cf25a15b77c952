"""Each lab week, from `/lab` to the reply with its pictures, against the usual libraries."""

import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack, closing, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from statistics import median
from tempfile import TemporaryDirectory

from numpy.testing import assert_allclose

from bot.app import open_app, real_clock
from bot.platforms.replay import Replay
from bot.settings import Settings
from bot.worker import Worker
from compute.labs.catalog import EXPERIMENTS, LABS
from tests.benchmarks.harness import ROOT, datasets, faster, faster_overall, race, timed, under

WEEKS = [(lab, int(part)) for lab in LABS for part in LABS[lab] if part.isdecimal()]
SCRIPT = """
import pathlib, sys
from tests.benchmarks.baselines.{lab} import WEEKS, load
WEEKS[{week} - 1](*load(pathlib.Path(sys.argv[1])))
"""


class Forgetful(Worker):
    """Computes every result afresh, until it is told to remember."""

    remembers = False
    last = None

    def recall(self, key):
        return super().recall(key) if self.remembers else None

    async def run(self, job, key=None):
        self.last = None
        if self._pool is None:
            # A worker that the `margin` command starts loads the command line first.
            await super().run(partial(resolve_name, "bot.cli:NEEDS_OPERATOR"))
        self.last = await super().run(job, key)
        return self.last


@contextmanager
def running_bot():
    """Gives the worker, and a function that sends `/lab` and returns its report."""
    with TemporaryDirectory() as home, asyncio.Runner() as loop, closing(Forgetful()) as worker:
        settings = Settings(home=home, datasets=datasets(), download=False)
        stack = AsyncExitStack()
        app = loop.run(stack.enter_async_context(open_app(settings, real_clock, worker)))
        platform = Replay(Path(home), real_clock, lambda _: None, as_json=True)
        loop.run(platform.connect(app.router))
        loop.run(app.attach(platform))

        def ask(lab, part):
            loop.run(platform.enter("me", f"/lab {lab} {part}"))
            return worker.last

        try:
            yield worker, ask
        finally:
            loop.run(stack.aclose())


def rows():
    with running_bot() as (worker, ask):
        warm = {f"`{lab} {week}`": race_warm(ask, lab, week) for lab, week in WEEKS}
        yield from (faster(work, times) for work, times in warm.items())
        yield faster_overall("Geometric mean, warm worker", warm.values(), at_least=3)

        for each in EXPERIMENTS:
            ask(*each)
        worker.remembers = True
        cached = [median(timed(partial(ask, *each)) for _ in range(15)) for each in EXPERIMENTS]
        yield under(f"Cached, the slowest of all {len(cached)} results", max(cached), 0.01)

        worker.remembers = False
        for lab, week in WEEKS:
            yield faster(f"`{lab} {week}`, cold worker", race_cold(worker, ask, lab, week))


def race_warm(ask, lab, week):
    baseline = import_module(f"{__package__}.baselines.{lab}")
    theirs = partial(baseline.WEEKS[week - 1], *baseline.load(datasets()))
    return race(partial(ask, lab, week), theirs, same_report, rounds=7)


def same_report(report, theirs):
    values, pictures = theirs
    assert len(report.pictures) == len(pictures)
    for name, value in values.items():
        assert_allclose(report.values[name], value, rtol=1e-9, err_msg=name)


def race_cold(worker, ask, lab, week):
    def ours():
        worker.close()
        return ask(lab, week)

    def both_finished(report, script):
        assert report.pictures
        script.check_returncode()

    command = [sys.executable, "-c", SCRIPT.format(lab=lab, week=week), datasets()]
    return race(ours, partial(subprocess.run, command, cwd=ROOT), both_finished, rounds=3)
