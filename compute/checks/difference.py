"""The size and a picture of a difference that nothing known explains."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from compute.checks.agreement import Pair
from compute.maths import Array
from compute.plots.style import BLUE, MUTED, ORANGE, RED, canvas, picture
from compute.results import Picture

OURS = ("Yours", "Mine")
PLATE = {"facecolor": "white", "linewidth": 0, "pad": 1}


def figures(value: float, digits: int = 4) -> str:
    whole = 10 ** min(digits, 3) <= abs(value) < 1e9 and (digits <= 4 or value % 1 == 0)
    return (f"{value:,.0f}" if whole else f"{value + 0.0:.{digits}g}").replace("-", "−")


def describe(pair: Pair, sides: tuple[str, str] = OURS) -> str:
    gap = np.abs(pair.yours - pair.mine)
    if not np.any(pair.slack):
        place = np.argwhere(gap)[0]
        extent = f"{np.count_nonzero(gap):,} of {gap.size:,} entries differ. The first"
    else:
        place = np.array(np.unravel_index(gap.argmax(), gap.shape))
        share = f"{figures(100 * pair.distance, 2)}% of" if pair.distance < 0.99 else "at least"
        extent = (
            f"The difference is {share} the array's size. The largest gap, {figures(gap.max(), 3)},"
        )
    yours, mine = float(pair.yours[*place]), float(pair.mine[*place])
    digits = next(n for n in range(4, 18) if figures(yours, n) != figures(mine, n))
    return (
        f"{extent} is at {place.tolist()}: {sides[0].lower()} {figures(yours, digits)}, "
        f"{sides[1].lower()} {figures(mine, digits)}."
    )


def draw(pair: Pair, title: str, source: str, sides: tuple[str, str] = OURS) -> Picture:
    yours, mine = pair.yours, pair.mine
    if pair.image or yours.ndim > 2:
        yours, mine = (side.reshape(-1, *(pair.image or side.shape[-2:])) for side in (yours, mine))
        worst = int(np.square(yours - mine).sum(axis=(1, 2)).argmax())
        title += f" [{worst}]" if len(yours) > 1 else ""
        yours, mine = yours[worst], mine[worst]
    if yours.ndim == 1 or (not pair.image and max(yours.shape) > 30):
        figure = _curves(yours.ravel(), mine.ravel(), sides)
    else:
        figure = _panels(yours, mine, sides, square=bool(pair.image) or len(set(yours.shape)) == 1)
    figure.suptitle(title, x=0.03, y=0.97, ha="left", fontweight="bold")
    figure.text(0.03, 0.02, source, color=MUTED, fontsize=9)
    alt = f"{title}. {sides[0]}, {sides[1].lower()} and their difference. {describe(pair, sides)}"
    return picture(figure, "difference", alt)


def _curves(yours: Array, mine: Array, sides: tuple[str, str]) -> Figure:
    figure = canvas(3.8)
    both, gap = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    figure.subplots_adjust(left=0.24, right=0.94, top=0.8, bottom=0.19, hspace=0.3)
    places = np.arange(len(yours))
    if len(places) > 60:
        # In a long list, the few entries that differ would be lost among the rest.
        places = np.sort(np.argsort(-np.abs(yours - mine), kind="stable")[:60])
        places = places[yours[places] != mine[places]]
    both.plot(places, yours[places], "x", color=ORANGE, markeredgewidth=1.6, label=sides[0])
    both.plot(places, mine[places], "o", color=BLUE, fillstyle="none", label=sides[1])
    both.legend(
        ncols=2, loc="lower right", bbox_to_anchor=(1, 1.03), borderaxespad=0, handletextpad=0
    )
    gap.axhline(0, color=MUTED, linewidth=0.8)
    gap.vlines(places, 0, (yours - mine)[places], color=RED, linewidth=2)
    gap.set_ylabel("Difference")
    gap.set_xlabel("Index" if len(places) == len(yours) else f"Index ({len(places)} largest gaps)")
    gap.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    return figure


def _panels(yours: Array, mine: Array, sides: tuple[str, str], *, square: bool) -> Figure:
    figure = canvas(2.9)
    panels = figure.subplots(1, 3)
    figure.subplots_adjust(left=0.03, right=0.97, top=0.77, bottom=0.2, wspace=0.08)
    low, high = min(yours.min(), mine.min()), max(yours.max(), mine.max())
    reach = np.abs(yours - mine).max()
    for axes, title, values, colours, limits in zip(
        panels,
        (*sides, "Difference"),
        (yours, mine, yours - mine),
        ("gray", "gray", "RdBu_r"),
        ((low, high), (low, high), (-reach, reach)),
        strict=True,
    ):
        shown = axes.imshow(values, colours, clim=limits, aspect="equal" if square else "auto")
        axes.set_title(title, fontsize=11)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(True)
        for (row, column), value in np.ndenumerate(values) if max(values.shape) <= 4 else ():
            axes.text(
                column, row, figures(value, 2), fontsize=7, ha="center", va="center", bbox=PLATE
            )
    bar = figure.colorbar(shown, panels[2].inset_axes((0.2, -0.11, 0.6, 0.06)), location="bottom")
    bar.set_ticks([-reach, reach], labels=[figures(-reach, 2), figures(reach, 2)], fontsize=9)
    return figure
