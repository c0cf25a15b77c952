"""Line charts on a sheet. Lines differ in dashes as well as in colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from compute.maths import Array
from compute.plots.sheet import LINE, MARGIN, WIDTH, Sheet
from compute.plots.style import BLUE, FAINT, GREEN, INK, MUTED, ORANGE

CURVES = ((BLUE, "-", "o"), (ORANGE, "--", "s"))
LEVELS = ((MUTED, ":"), (GREEN, "-."))
# Past this many points, markers would merge into a thick line.
MOST_MARKERS = 15
LEFT, RIGHT, HEIGHT, TICK, SAMPLE = 124, WIDTH - 2 * MARGIN, 480, 10, 56
ROUND_STEPS = (1, 2, 5, 10)


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    x: ArrayLike
    y: ArrayLike


@dataclass(frozen=True, slots=True)
class _Frame:
    """Where values lie on the sheet. Matplotlib's Axes would cost more than the whole picture."""

    x_range: Array
    highest: float
    floor: int
    log_x: bool

    def across(self, x: ArrayLike) -> Array:
        scale = np.log10 if self.log_x else np.asarray
        low, high = scale(self.x_range)
        share: Array = (scale(x) - low) / (high - low)
        return LEFT + (RIGHT - LEFT) * (0.045 + 0.91 * share)

    def down(self, y: ArrayLike) -> Array:
        return self.floor - np.multiply(y, HEIGHT / self.highest)

    def x_ticks(self) -> Array:
        if self.log_x:
            low, high = np.floor(np.log10(self.x_range))
            decades = np.arange(low, high + 1)
            ticks = 10 ** decades[:: 2 if len(decades) > 4 else 1]
        else:
            locator = MaxNLocator(6, steps=ROUND_STEPS, integer=True)
            ticks = np.asarray(locator.tick_values(*self.x_range))
        return ticks[(self.across(ticks) >= LEFT) & (self.across(ticks) <= RIGHT)]

    def y_ticks(self) -> Array:
        ticks = np.asarray(MaxNLocator(6, steps=ROUND_STEPS).tick_values(0, self.highest))
        return ticks[ticks <= self.highest]


def curves(
    sheet: Sheet,
    lines: Sequence[Curve],
    x_label: str,
    y_label: str,
    *,
    chosen: float | None = None,
    levels: Mapping[str, float] | None = None,
    log_x: bool = False,
) -> None:
    """Up to two curves and two flat levels, with a ring on each curve at the chosen x."""
    levels = levels or {}
    sheet.note(y_label)
    labels = [*(line.label for line in lines), *levels]
    samples = sheet.legend(labels, SAMPLE, size=10) if len(labels) > 1 else []
    xs, ys = np.hstack([np.array([line.x, line.y]) for line in lines])
    highest = 1.06 * max([ys.max(), *levels.values()]) or 1
    floor = sheet.reserve(12 + HEIGHT) + 12 + HEIGHT
    frame = _Frame(np.array([xs.min(), xs.max()]), highest, floor, log_x)
    _scales(sheet, frame, x_label if chosen is None else f"{x_label} (ring at {chosen:,g})")

    strokes = []
    for line, (colour, dashes, marker) in zip(lines, CURVES[: len(lines)], strict=True):
        x, y = frame.across(line.x), frame.down(line.y)
        dots = marker if len(x) <= MOST_MARKERS else ""
        strokes.append(Line2D(x, y, color=colour, ls=dashes, marker=dots, ms=4, lw=2))
        if (ring := np.asarray(line.x) == chosen).any():
            sheet.add(
                Line2D(x[ring], y[ring], marker="o", ms=10, mfc="none", mec=INK, mew=1.3, zorder=3)
            )
    for level, (colour, dashes) in zip(levels.values(), LEVELS, strict=False):
        y = frame.down([level, level])
        strokes.append(Line2D([LEFT, RIGHT], y, color=colour, ls=dashes, lw=1.5, zorder=1))
    for stroke in strokes:
        sheet.add(stroke)
    for stroke, (left, middle) in zip(strokes, samples, strict=False):
        sample = Line2D(left + SAMPLE * np.array([0, 0.5, 1]), [middle] * 3, markevery=[1])
        sample.update_from(stroke)
        sheet.add(sample)


def _scales(sheet: Sheet, frame: _Frame, x_label: str) -> None:
    for tick in frame.y_ticks():
        y = round(float(frame.down(tick)))
        sheet.rule(LEFT, y, RIGHT, FAINT if tick else MUTED)
        sheet.rule(LEFT - TICK, y, LEFT)
        sheet.text(LEFT - 2 * TICK, y, f"{tick:,g}", "right", size=10)
    sheet.upright(LEFT, frame.floor - HEIGHT, frame.floor)
    middle = sheet.reserve(TICK + LINE + 8) + TICK + LINE / 2 + 4
    for tick in frame.x_ticks():
        x = round(float(frame.across(tick)))
        sheet.upright(x, frame.floor, frame.floor + TICK)
        sheet.text(x, middle, f"{tick:,g}", "middle", size=10)
    sheet.text(
        (LEFT + RIGHT) / 2, sheet.reserve(LINE + 18) + LINE / 2, x_label, "middle", size=10.5
    )
