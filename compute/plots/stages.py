"""What a low rank keeps of an image, and the numbers that flow through a small network."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes

from compute.maths import Array
from compute.plots.style import BLUE, FAINT, INK, MUTED, canvas, picture
from compute.results import Picture

SHOWN_VALUES = 8


def low_rank(image: Array, rebuilt: Array, shares: Array, k: int) -> Picture:
    figure = canvas(5.0)
    figure.subplots_adjust(left=0.17, right=0.97, bottom=0.1, top=0.94, hspace=0.25, wspace=0.08)
    panels = figure.subplot_mosaic([["image", "rebuilt"], ["bars", "bars"]])
    for name, pixels, title in ("image", image, "original"), ("rebuilt", rebuilt, f"rank {k}"):
        panels[name].imshow(pixels, cmap="gray", vmin=image.min(), vmax=image.max())
        panels[name].set_title(title)
        panels[name].axis("off")
    axes, percent = panels["bars"], 100 * shares[:SHOWN_VALUES]
    ranks = np.arange(1, len(percent) + 1)
    kept = axes.bar(ranks[:k], percent[:k], color=BLUE, label="kept")
    dropped = axes.bar(ranks[k:], percent[k:], color=FAINT, edgecolor=MUTED, label="dropped")
    for bars in kept, dropped:
        axes.bar_label(bars, fmt=lambda share: f"{share:.1f}" if share > 1e-9 else "0", padding=2)
    axes.set(xlabel="singular value, largest first", ylabel="share of Σσ² (%)", ylim=(0, 112))
    axes.set_xticks(ranks)
    axes.legend()
    alt = (
        f"The image beside its rank-{k} copy, and a bar for each singular value's share of the "
        f"energy. The first holds {percent[0]:.1f}%."
    )
    return picture(figure, "low-rank", alt)


def network(layers: Sequence[Array], weights: Sequence[Array]) -> Picture:
    figure = canvas(3.2)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-0.35, 2.35), ylim=(-0.85, 1.05))
    axes.axis("off")
    heights = [(len(layer) - 1) / 2 - np.arange(len(layer)) for layer in layers]
    for column, W in enumerate(weights):
        for (row, end), (source, start) in product(
            enumerate(heights[column + 1]), enumerate(heights[column])
        ):
            _edge(axes, column, start, end, W[row, source])
    disc = {"boxstyle": "circle", "facecolor": "white", "edgecolor": INK}
    for column, title in enumerate(["input x", "hidden h", "output ŷ"]):
        axes.text(column, 0.9, title, ha="center", size=12)
        for value, height in zip(layers[column], heights[column], strict=True):
            label = _signed(f"{value:.4f}" if column else f"{value:g}".center(7))
            axes.text(column, height, label, ha="center", va="center", size=12, bbox=disc)
    alt = f"The network with a weight on each edge, ending in {layers[-1][0]:.4f}."
    return picture(figure, "network", alt)


def _edge(axes: Axes, column: int, start: float, end: float, weight: float) -> None:
    colour, dashes, width = (BLUE, "-", 2.5) if weight else (MUTED, ":", 1)
    axes.plot([column, column + 1], [start, end], color=colour, ls=dashes, lw=width)
    # Off the middle, where two edges cross.
    along = 0.33
    axes.text(
        column + along,
        start + along * (end - start),
        _signed(f"{weight:g}"),
        ha="center",
        va="center",
        size=12,
        bbox={"facecolor": "white", "edgecolor": "none", "pad": 2},
    )


def _signed(number: str) -> str:
    return number.replace("-", "−")
