"""A linear classifier seen two ways: its rows as images, and its boundaries in a plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from compute.datasets.dataset import Dataset
from compute.maths import Array
from compute.plots.sheet import Sheet
from compute.plots.style import BLUE, GREEN, INK, MUTED, ORANGE, RED, canvas, picture
from compute.plots.tones import signed
from compute.results import Picture

REACH = 4


def templates(data: Dataset, rows: Array, captions: Sequence[str], title: str) -> Picture:
    sheet = Sheet(title, data.name)
    sheet.note("Ink on red raises the score; on blue, lowers it.")
    sheet.tiles(signed(data.images(rows)), min(len(rows), 5), captions)
    alt = f"{title}, as red and blue images that trace the digits' strokes: {', '.join(captions)}."
    return sheet.picture("templates", alt)


def hyperplanes(w: Array, biases: Sequence[float]) -> Picture:
    """The lines w·x + b = 0 for one w."""
    figure = canvas(4.4)
    axes = _plane(figure.add_axes((0.13, 0.11, 0.84, 0.86)))
    across = np.array([-w[1], w[0]]) / np.hypot(*w)
    for b in biases:
        foot = -b * w / (w @ w)
        axes.axline(tuple(foot), tuple(foot + across), color=BLUE, lw=2, ls="--" if b else "-")
        _label(axes, foot + 2.2 * across, f"b = {b:g}".replace("-", "−"))
    axes.annotate("", tuple(w), (0, 0), arrowprops={"arrowstyle": "-|>", "color": RED, "lw": 2.5})
    _label(axes, w + 0.35 * w / np.hypot(*w), "w")
    alt = "Parallel lines, one for each bias, all square to the arrow w. b = 0 meets the origin."
    return picture(figure, "hyperplanes", alt)


def regions(W: Array, b: Array, names: Sequence[str]) -> Picture:
    """Where each class has the top score, without the bias and with it."""
    figure = canvas(2.7)
    figure.subplots_adjust(left=0.02, right=0.98, bottom=0.03, top=0.88, wspace=0.06)
    ticks = np.linspace(-REACH, REACH, 300)
    points = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    shades = ListedColormap([BLUE, ORANGE, GREEN])
    panels = {"no bias": np.zeros_like(b), "with the bias": b}
    for axes, (title, bias) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        winners = (points @ W.T + bias).argmax(axis=-1)
        for index, name in enumerate(names):
            if (won := winners == index).any():
                axes.contourf(ticks, ticks, won, [0.5, 1], colors=[shades(index, alpha=0.4)])
                axes.contour(ticks, ticks, won, [0.5], colors=INK, linewidths=1)
                axes.text(*points[won].mean(axis=0), name, ha="center", va="center", size=13)
        axes.plot(0, 0, "+", color=INK, ms=12, mew=2)
        axes.set(title=title, aspect="equal")
        axes.axis("off")
    alt = "Three regions with straight borders. They meet at the origin only if there is no bias."
    return picture(figure, "regions", alt)


def clumps(sizes: Sequence[int], cut: float | None = None, lost: int | None = None) -> Picture:
    """Horses, deer and horses again along one axis; after the lock, with the best boundary."""
    figure = canvas(2.3)
    axes = figure.add_axes((0.03, 0.05, 0.94, 0.9))
    axes.set(xlim=(-1.55, 1.55), ylim=(-1, 1))
    axes.axis("off")
    axes.axhline(0, color=MUTED, lw=1, zorder=0)
    kinds = [("horses", "o", BLUE), ("deer", "s", ORANGE), ("horses", "o", BLUE)]
    for index, (size, (name, marker, colour)) in enumerate(zip(sizes, kinds, strict=True)):
        axes.plot(index - 1, 0, marker, color=colour, ms=30)
        axes.text(index - 1, 0.35, f"{size} {name}", ha="center", size=13)
        if lost is not None:
            verdict, weight = ("all wrong", "bold") if index == lost else ("correct", "normal")
            axes.text(index - 1, -0.5, verdict, ha="center", size=13, weight=weight)
    alt = "On a line: {} horses, then {} deer, then {} horses.".format(*sizes)
    if cut is not None:
        axes.axvline(cut, color=INK, lw=2, ls="--")
        alt += " One boundary leaves a clump on the wrong side."
    return picture(figure, "clumps", alt)


def _plane(axes: Axes) -> Axes:
    limits = (-REACH, REACH)
    axes.set(xlim=limits, ylim=limits, xlabel="x₁", ylabel="x₂", aspect="equal")
    axes.grid()
    return axes


def _label(axes: Axes, at: Array, text: str) -> None:
    box = {"facecolor": "white", "edgecolor": "none", "pad": 2}
    axes.text(at[0], at[1], text, ha="center", va="center", size=13, bbox=box)
