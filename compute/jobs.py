"""What the bot asks of the worker. A job imports NumPy and matplotlib only once it runs there."""

from collections.abc import Sequence

from compute.results import Picture, Series


def week_chart(dates: str, series: Sequence[Series], wins: Sequence[int]) -> Picture:
    from compute.plots.week import draw

    return draw(dates, series, wins)
