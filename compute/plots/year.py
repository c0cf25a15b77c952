"""A year of wins: twelve small months, each day shaded by how many it had."""

from calendar import month_abbr
from collections.abc import Mapping
from datetime import date, timedelta

from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle

from compute.plots.style import BLUE, FAINT, MUTED, WIDTH_INCHES, canvas, picture
from compute.results import Picture

# By the day's wins. They differ in lightness, so they need no eye for colour.
_SHADES = {"none": FAINT, "1 win": "#7fbfe6", "2": BLUE, "3 or more": "#00304d"}
# In cells: a month is 7 by 6, with its name above it and a gap beside it.
_ACROSS, _MONTH_WIDTH, _MONTH_HEIGHT = 4, 8, 8.4
_LEFT, _TOP, _WIDTH, _HEIGHT = 1.5, 5.2, 34, 31.6
_SIDE = 0.86


def draw(title: str, first: date, last: date, wins: Mapping[date, int]) -> Picture:
    """`first` opens a month, and `last` is less than a year after it."""
    figure = canvas(WIDTH_INCHES * _HEIGHT / _WIDTH)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(_HEIGHT, 0))
    axes.set_axis_off()
    axes.text(_LEFT, 2.3, title, size=14, weight="bold")

    shades, squares, colours = list(_SHADES.values()), [], []
    totals: dict[str, int] = {}
    for day in (first + timedelta(days=n) for n in range((last - first).days + 1)):
        row, column = divmod((day.month - first.month) % 12, _ACROSS)
        left, top = _LEFT + column * _MONTH_WIDTH, _TOP + row * _MONTH_HEIGHT
        week, weekday = divmod(day.replace(day=1).weekday() + day.day - 1, 7)
        squares.append(Rectangle((left + weekday, top + week), _SIDE, _SIDE))
        colours.append(shades[min(wins.get(day, 0), len(shades) - 1)])
        month = month_abbr[day.month]
        totals[month] = totals.get(month, 0) + wins.get(day, 0)
        if day.day == 1:
            axes.text(left, top - 0.45, month)
    axes.add_collection(PatchCollection(squares, facecolors=colours, linewidths=0))

    for left, (label, shade) in zip((0, 6.5, 13, 16.5), _SHADES.items(), strict=True):
        axes.add_patch(Rectangle((_LEFT + left, _HEIGHT - 2), _SIDE, _SIDE, color=shade, lw=0))
        axes.text(_LEFT + left + 1.3, _HEIGHT - 1.15, label, color=MUTED)
    months = ", ".join(f"{month} {total}" for month, total in totals.items())
    return picture(figure, "year", f"A calendar of wins, {title}. By month: {months}.")
