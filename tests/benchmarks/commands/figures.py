"""What was measured of each step, and the two ways to show it."""

from dataclasses import dataclass, field
from statistics import median

from tests.benchmarks.commands.rehearsal import Work
from tests.benchmarks.commands.script import Step
from tests.benchmarks.harness import Row, duration

TEXT, WORKER, FILE = "text steps", "text steps through the worker", "pictures and files"
SWEEP = "sweeps"
# For each side, what it is set against, and the most that the ratio may be.
TARGETS = {"empty": ("echo", 3), "large": ("empty", 1.5), "veteran": ("empty", 1.5)}
_CROWDS = {"large": "100,000 people against none", "veteran": "Ten years of wins against none"}


@dataclass
class Figure:
    step: Step
    work: Work
    # For each play, the answers by side.
    laps: list = field(default_factory=list)

    @property
    def group(self):
        if self._has_file("empty"):
            return FILE
        return SWEEP if self.work.sweeps else WORKER if self.work.worker else TEXT

    def times(self, side):
        """Its median and that of its baseline, over the plays that had both."""
        laps = [lap for lap in self.laps if side in lap]
        return [median(lap[each].seconds for lap in laps) for each in (side, TARGETS[side][0])]

    def ratio(self, side):
        """None unless both answer in text, or both with a file."""
        if side not in self.laps[0] or self._has_file(side) != self._has_file(TARGETS[side][0]):
            return None
        ours, theirs = self.times(side)
        return ours / theirs

    def excess(self, side):
        return (self.ratio(side) or 0) / TARGETS[side][1]

    def in_doubt(self):
        """The sides that are over their target, unless so far that no noise would explain it."""
        return {side for side in TARGETS if 1 < self.excess(side) < 4}

    def _has_file(self, side):
        return self.laps[0][side].has_file


def summary(platform, figures):
    """The rows of the manual's table."""
    for group in (TEXT, WORKER, SWEEP):
        if among := [each for each in figures if each.group == group]:
            yield _row(f"{platform} against the echo: {{}} {group}", among, "empty")
    texts = [each for each in figures if each.group != FILE]
    for side, work in _CROWDS.items():
        for sweeps, kind in ((False, "text steps"), (True, SWEEP)):
            among = [each for each in texts if each.work.sweeps == sweeps and each.ratio(side)]
            if among:
                yield _row(f"{work}: {{}} {kind}", among, side)


def listing(platform, figures):
    """Every step, the one furthest over a target first. Times are in milliseconds."""
    sides = [side for side in TARGETS if side in figures[0].laps[0]]
    for group in (TEXT, WORKER, SWEEP, FILE):
        among = [each for each in figures if each.group == group]
        if not among:
            continue
        yield f"\n{platform}: {len(among)} {group}"
        yield f"{'echo':>6}{''.join(f'{side:>9}{chr(215):>7}' for side in sides)} plays"
        among.sort(key=lambda each: (max(map(each.excess, sides)), each.times("empty")))
        for each in reversed(among):
            echo = "" if group == FILE else f"{each.times('empty')[1] * 1000:.2f}"
            cells = "".join(_cells(each, side) for side in sides)
            step = f"{each.work.action:17}{each.step!s:.50}{' (cached)' * each.work.cached}"
            yield f"{echo:>6}{cells}{len(each.laps):6}  {step}"


def _cells(figure, side):
    ratio = figure.ratio(side)
    shown = f"{ratio:.2f}{'!' if figure.excess(side) > 1 else ' '}" if ratio else "file "
    return f"{figure.times(side)[0] * 1000:9.2f}{shown:>7}"


def _row(work, figures, side):
    """The times of the middle step. The target holds for every step, so the worst decides."""
    ranked = sorted((each for each in figures if each.ratio(side)), key=lambda it: it.ratio(side))
    middle, worst = ranked[len(ranked) // 2], ranked[-1]
    over = sum(each.excess(side) > 1 for each in ranked)
    ours, theirs = map(duration, middle.times(side))
    ratio = f"{middle.ratio(side):.1f}×; `{worst.work.action}` {worst.ratio(side):.1f}×"
    target = f"≤ {TARGETS[side][1]:g}×" + (f" ({over} over)" if over else "")
    return Row(work.format(len(ranked)), ours, target, not over, theirs, ratio)
