"""Every command and button against an echo bot, and on a large database against an empty one.

`python -m tests.benchmarks.commands` lists each step. The steps are in `scripts/`.
"""

import asyncio
import gc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import real_clock
from tests.benchmarks.commands.figures import TARGETS, summary
from tests.benchmarks.commands.rehearsal import rehearse
from tests.benchmarks.commands.script import scripts
from tests.benchmarks.commands.simulated import on_simcord
from tests.benchmarks.commands.timing import ECHO, on_loopback, time_script
from tests.benchmarks.population import PLATFORMS

__all__ = ["ECHO", "measure", "rows"]


async def measure(chosen, platforms=PLATFORMS, sides=tuple(TARGETS), rounds=None, on=on_loopback):
    """By platform, the figure of each timed step in the chosen scripts."""
    found = {platform: [] for platform in platforms}
    with TemporaryDirectory() as name:
        folder = Path(name)
        works = await rehearse(chosen, folder / "rehearsal", real_clock)
        # A collection in this process would count against whichever side was being timed.
        gc.freeze()
        async with on(folder, sides) as (echoes, stages):
            echoes = [echoes[platform] for platform in platforms]
            for script in chosen:
                timed = await time_script(script, works, echoes, stages, rounds)
                for platform, figures in timed.items():
                    found[platform] += figures
    return found


def rows():
    for platform, figures in asyncio.run(measure(scripts().values())).items():
        yield from summary(platform.title(), figures)
    whole = measure(scripts().values(), ["discord"], on=on_simcord)
    yield from summary("Through simcord", asyncio.run(whole)["discord"])
    bare = measure(scripts().values(), ["discord"], ["empty"], 5, partial(on_simcord, bare=True))
    yield from summary("Simcord, bare,", asyncio.run(bare)["discord"])
