"""What the bot asks of the worker. A job imports NumPy and matplotlib only once it runs there."""

import json
from collections.abc import Mapping, Sequence
from datetime import date

from compute import experiments
from compute.experiments import Parameters
from compute.results import Picture, Series

_MOST_DRAWS = 20


def week_chart(dates: str, series: Sequence[Series], wins: Sequence[int]) -> Picture:
    from compute.plots.week import draw

    return draw(dates, series, wins)


def year_calendar(title: str, first: date, last: date, wins: Mapping[date, int]) -> Picture:
    from compute.plots.year import draw

    return draw(title, first, last, wins)


def calibration_chart(tallies: Sequence[tuple[str, int, int]]) -> Picture:
    from compute.plots.calibration import draw

    return draw(tallies)


def spread_chart(
    said: Sequence[float], truth: float, band: float | None, *, as_share: bool
) -> Picture:
    from compute.plots.spread import on_a_line

    return on_a_line(said, truth, band, as_share)


def tally_chart(right: tuple[str, int], others: Sequence[tuple[str, int]]) -> Picture:
    from compute.plots.spread import as_bars

    return as_bars(right, others)


def fresh_numbers(
    name: str, parameters: Parameters, seed: int, seen: Sequence[Parameters]
) -> Parameters:
    """A draw that is not among those seen, if the experiment has one, as JSON would give it."""
    for attempt in range(_MOST_DRAWS):
        drawn: Parameters = json.loads(
            json.dumps(experiments.draw(name, parameters, seed * _MOST_DRAWS + attempt))
        )
        if drawn not in seen:
            break
    return drawn
