"""Times every lab result through replay, with a warm worker and then from the cache."""

import asyncio
import sys
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.script import play
from bot.settings import Settings
from compute.labs.catalog import EXPERIMENTS

WARM_UP = ["/lab morphs 4 t=0.3", "/lab usps 1 seed=5", "/lab eigenfaces 1 person=2"]


def main(datasets):
    commands, replied = [f"/lab {lab} {part}" for lab, part in EXPERIMENTS], []
    script = "\n".join(WARM_UP + commands * 2)

    def note(_):
        replied.append(time.perf_counter())

    with TemporaryDirectory() as folder:
        settings = Settings(home=folder, datasets=datasets, download=False)
        asyncio.run(play(script, settings, Path(folder), note, as_json=True))
    gaps = [after - before for before, after in pairwise(replied[len(WARM_UP) - 1 :])]
    for command, first, repeat in zip(commands, gaps, gaps[len(commands) :], strict=False):
        sys.stdout.write(f"{command:28} {first:5.2f} s {repeat * 1000:5.1f} ms\n")


if __name__ == "__main__":
    main(sys.argv[1])
