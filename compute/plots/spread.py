"""A group's predictions against the answer. No mark says whose it is."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from compute.plots.style import BLUE, GREEN, MUTED, canvas, picture
from compute.results import Picture

_COLUMNS = 24
# A prediction this many times further out than the usual one would squash all the others.
_FAR = 8
_LONGEST_LABEL = 42


def on_a_line(said: Sequence[float], truth: float, band: float | None, as_share: bool) -> Picture:
    usual = median_low(abs(each - truth) for each in said)
    reach = min(_FAR * max(usual, band or 0, abs(truth) / 4 or 1), 1e100)
    near = [each for each in said if abs(each - truth) <= reach]
    low, high = min([truth - (band or 0), *near]), max([truth + (band or 0), *near])
    margin = 0.15 * ((high - low) or abs(truth) or 1)
    # A share's scale stops just past the whole, unless a prediction does not.
    ceiling = 1.02 if as_share and max([truth, *near]) <= 1 else math.inf
    low, high = low - margin, min(high + margin, ceiling)

    # Dots keep their true places, and stack where they would overlap.
    stacks, dots = Counter[int](), []
    for each in said:
        x = min(max(each, low), high)
        column = round(_COLUMNS * (x - truth) / (high - low))
        stacks[column] += 1
        dots.append((x, stacks[column], "o" if x == each else "<" if each < x else ">"))

    figure = _titled(2.7)
    axes = figure.add_axes((0.07, 0.2, 0.86, 0.52))
    tallest = max(*stacks.values(), 4)
    if band:
        axes.axvspan(truth - band, truth + band, color=GREEN, alpha=0.15, lw=0)
    axes.axvline(truth, color=GREEN, lw=2)
    for x, height, marker in dots:
        size = min(12, 90 / tallest)
        axes.plot(x, height, marker, color=BLUE, ms=size, mec="white", clip_on=False)
    answer = f"{truth:.1%}" if as_share else f"{truth:,.6g}".replace("-", "−")
    side = ("left", "center", "right")[round(2 * (truth - low) / (high - low))]
    axes.text(truth, tallest + 0.8, f"Answer {answer}", ha=side, color=GREEN, weight="bold")
    axes.set(xlim=(low, high), ylim=(0.3, tallest + 0.6), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(5))
    if as_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    legend = "A dot is one prediction." + (" Shaded is right." if band else "")
    if any(marker != "o" for _, _, marker in dots):
        legend += " Arrows are off the scale."
    figure.text(0.04, 0.03, legend, color=MUTED, size=9)
    alt = f"Predictions from {min(said):g} to {max(said):g}, against the answer, {answer}."
    return picture(figure, "spread", alt)


def as_bars(right: tuple[str, int], others: Sequence[tuple[str, int]]) -> Picture:
    rows = [(f"Answer: {right[0]}", right[1]), *others]
    height = 0.75 + 0.58 * len(rows)
    figure = _titled(height)
    axes = figure.add_axes((0.04, 0.1 / height, 0.92, 1 - 0.65 / height))
    for row, (label, number) in enumerate(rows):
        line = " ".join(label.split())
        line = line if len(line) <= _LONGEST_LABEL else line[: _LONGEST_LABEL - 1] + "…"
        axes.barh(row, number, height=0.36, color=BLUE if row else GREEN)
        axes.text(0, row - 0.28, line, weight="normal" if row else "bold")
        axes.text(number, row, f" {number}", va="center")
    axes.set(xlim=(0, 1.12 * max(number for _, number in rows)), ylim=(len(rows) - 0.6, -0.65))
    axes.set_axis_off()
    said = "; ".join(f"{label}: {number}" for label, number in rows)
    return picture(figure, "spread", f"How many predicted what. {said}.")


def _titled(height: float) -> Figure:
    figure = canvas(height)
    figure.text(0.04, 1 - 0.34 / height, "What the group predicted", size=14, weight="bold")
    return figure
