"""Line charts on a sheet. Lines differ in dashes as well as in colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from compute.plots.sheet import Sheet
from compute.plots.style import BLUE, GREEN, INK, MUTED, ORANGE

CURVES = ((BLUE, "-", "o"), (ORANGE, "--", "s"))
LEVELS = ((MUTED, ":"), (GREEN, "-."))
# Past this many points, markers would merge into a thick line.
MOST_MARKERS = 15


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    x: ArrayLike
    y: ArrayLike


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
    sheet.note(y_label)
    sheet.reserve(12)
    axes = sheet.axes(height=480, left=124, below=112)
    for line, (colour, dashes, marker) in zip(lines, CURVES[: len(lines)], strict=True):
        x, y = np.asarray(line.x), np.asarray(line.y)
        dots = marker if len(x) <= MOST_MARKERS else ""
        axes.plot(x, y, color=colour, ls=dashes, marker=dots, ms=4, lw=2, label=line.label)
        if chosen is not None:
            ring = y[x == chosen]
            axes.plot([chosen], ring, "o", ms=10, mfc="none", mec=INK, mew=1.3, clip_on=False)
    for (label, level), (colour, dashes) in zip((levels or {}).items(), LEVELS, strict=False):
        axes.axhline(level, color=colour, ls=dashes, lw=1.5, label=label, zorder=1.8)
    _scales(axes, log_x=log_x)
    axes.set_xlabel(x_label if chosen is None else f"{x_label} (ring at {chosen:,g})", size=10.5)
    axes.xaxis.set_label_coords(0.5, -0.125)
    if len(lines) + len(levels or ()) > 1:
        axes.legend(
            fontsize=10, labelspacing=0.3, borderaxespad=0.2, frameon=True, edgecolor="none"
        )


def _scales(axes: Axes, *, log_x: bool) -> None:
    if log_x:
        axes.set_xscale("log")
        axes.xaxis.set_minor_locator(NullLocator())
        low, high = np.log10(axes.dataLim.intervalx)
        decades = np.arange(np.floor(low), np.floor(high) + 1)
        axes.set_xticks(10 ** decades[:: 2 if len(decades) > 4 else 1])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.set_ylim(0, 1.06 * axes.dataLim.y1)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axes.tick_params(labelsize=10)
    axes.grid(axis="y")
