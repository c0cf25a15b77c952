"""Times two ways to do the same work, and sets the outcome beside its target."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from compute.datasets.sources import missing

ROOT = Path(__file__).parents[2]
HEADER = "| Work | Margin | Baseline | Ratio | Target | Outcome |\n|---|--:|--:|--:|---|---|"


@dataclass(frozen=True)
class Times:
    """Seconds taken by each side."""

    ours: float
    theirs: float

    @property
    def speedup(self):
        return self.theirs / self.ours


@dataclass(frozen=True)
class Row:
    """One line of the table. Build it directly for a figure that is not a time."""

    work: str
    figure: str
    target: str
    met: bool
    baseline: str = ""
    ratio: str = ""

    def __str__(self):
        outcome = "met" if self.met else "**missed**"
        cells = self.work, self.figure, self.baseline, self.ratio, self.target, outcome
        return f"| {' | '.join(cells)} |"


def race(ours, theirs, same, rounds=15):
    """Median times of two calls that take turns, so that a busy moment slows both.

    A first, untimed round warms each up and hands both results to `same`, which raises if they
    differ.
    """
    same(ours(), theirs())
    laps = [(timed(ours), timed(theirs)) for _ in range(rounds)]
    return Times(*map(median, zip(*laps, strict=True)))


def timed(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def faster(work, times, at_least=1):
    return Row(
        work,
        duration(times.ours),
        f"≥ {at_least:g}×",
        times.speedup >= at_least,
        duration(times.theirs),
        f"{times.speedup:.1f}×",
    )


def faster_overall(work, all_times, at_least):
    mean = geometric_mean(times.speedup for times in all_times)
    return Row(f"**{work}**", "", f"≥ {at_least:g}×", mean >= at_least, ratio=f"{mean:.1f}×")


def under(work, seconds, limit):
    return Row(work, duration(seconds), f"< {duration(limit)}", seconds < limit)


def datasets():
    """The folder with the real data. Practice data would give figures that nobody could compare."""
    folder = Path(os.environ.get("MARGIN_DATASETS", ROOT.parent / "shared" / "data")).resolve()
    if missing(folder):
        sys.exit("Set MARGIN_DATASETS to a folder that holds the USPS digits and the ORL faces.")
    return folder


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"
