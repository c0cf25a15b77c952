"""The weekly chart: minutes by day and track, and the day's wins beneath."""

from calendar import day_abbr
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font

from compute.plots.style import FAINT, INK, MUTED, PALETTE, canvas, picture
from compute.results import Picture, Series

_DAYS = np.arange(7)
_LONGEST_LABEL = 13
# Past the palette's end, a pattern tells tracks apart.
_HATCHES = ("", "//", "..")


def draw(dates: str, series: Sequence[Series], wins: Sequence[int]) -> Picture:
    legend_rows = -(-len(series) // 3)
    height = (3.1 if series else 1.35) + 0.25 * legend_rows
    figure = canvas(height)
    figure.text(0.04, 1 - 0.32 / height, dates, size=14, weight="bold")
    # With nothing timed there are no bars, and the axes are only a ruler for the wins.
    axes = figure.add_axes((0.14, 0.8 / height, 0.83, (1.75 if series else 0.01) / height))
    axes.set(xlim=(-0.5, 6.5), xticks=_DAYS, xticklabels=list(day_abbr), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.tick_params(length=0, pad=5)

    totals = _stack(axes, series)
    if series:
        figure.legend(
            [bars[0] for bars in axes.containers],
            [_label(each.name, number) for number, each in enumerate(series, 1)],
            loc="upper left",
            bbox_to_anchor=(0.02, 1 - 0.38 / height),
            ncols=3,
            handlelength=1,
            columnspacing=1.2,
            handletextpad=0.4,
        )
        figure.text(0.04, 1.2 / height, "min", color=MUTED, va="center")
    figure.text(0.04, 0.27 / height, "wins", color=MUTED, va="center")
    for day, count in enumerate(wins):
        figure.text(
            0.14 + 0.83 * (day + 0.5) / 7,
            0.27 / height,
            str(count) if count else "·",
            ha="center",
            va="center_baseline",
            weight="bold",
            color="white" if count else MUTED,
            bbox={"boxstyle": "circle,pad=0.3", "facecolor": INK if count else FAINT, "lw": 0},
        )

    days = (
        f"{day_abbr[day]}: {wins[day]} won, {totals[day]} min"
        for day in _DAYS.tolist()
        if wins[day]
    )
    return picture(figure, "week", f"Minutes and wins by day, {dates}. {'; '.join(days)}.")


def _label(name: str, number: int) -> str:
    """The font has no emoji or CJK. The message lists the same tracks in the same order."""
    font = get_font(findfont(FontProperties()))
    drawable = "".join(char for char in name if font.get_char_index(ord(char))).strip()
    if len(drawable) > _LONGEST_LABEL:
        return drawable[: _LONGEST_LABEL - 1] + "…"
    return drawable or f"Track {number}"


def _stack(axes: Axes, series: Sequence[Series]) -> list[int]:
    totals = np.zeros(7, dtype=int)
    for each in series:
        minutes = np.array(each.minutes)
        worked = minutes > 0
        pattern, colour = divmod(each.colour, len(PALETTE))
        axes.bar(
            _DAYS[worked],
            minutes[worked],
            bottom=totals[worked],
            width=0.7,
            color=PALETTE[colour],
            hatch=_HATCHES[pattern % len(_HATCHES)],
            edgecolor="white",
        )
        totals += minutes
    top = max(int(totals.max()), 45)
    axes.set_ylim(0, 1.15 * top)
    for day in np.flatnonzero(totals).tolist():
        axes.text(day, totals[day] + 0.02 * top, str(totals[day]), ha="center", va="bottom")
    return list(totals.tolist())
