"""The weekly summary's chart for 1,000 people, through the worker, against a pyplot figure each."""

import asyncio
import random
import re
from calendar import day_abbr
from contextlib import closing
from functools import partial
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from bot.worker import Worker
from compute.jobs import week_chart
from compute.results import Series
from tests.benchmarks.baselines.figures import saved
from tests.benchmarks.harness import Row, Times, faster, timed

PEOPLE = 1000
# Discord's limit; Telegram's is 30.
SENT_PER_SECOND = 50


def rows():
    with asyncio.Runner() as loop, closing(Worker()) as worker:

        def ours(*week):
            return loop.run(worker.run(partial(week_chart, *week)))

        same_chart(ours(*week_of(0)), by_pyplot(*week_of(0)))
        weeks = map(week_of, range(PEOPLE))
        laps = [[timed(partial(side, *week)) for side in (ours, by_pyplot)] for week in weeks]
    times = Times(*np.sum(laps, axis=0))
    yield faster(f"Weekly charts for {PEOPLE:,} people", times, at_least=3)
    rate = PEOPLE / times.ours
    yield Row(
        "Charts a second",
        f"{rate:.0f}",
        f"≥ {SENT_PER_SECOND}",
        rate >= SENT_PER_SECOND,
        baseline=f"{PEOPLE / times.theirs:.0f}",
    )


def week_of(person):
    """No two people share their minutes or their tracks' names."""
    dice = random.Random(person)
    series = [
        Series(
            f"Track {person}.{colour}",
            colour,
            [dice.choice((0, dice.randint(5, 90))) for _ in day_abbr],
        )
        for colour in range(dice.randint(1, 3))
    ]
    return "1 Mar – 7 Mar", series, [dice.randint(1, 3) for _ in day_abbr]


def by_pyplot(dates, series, wins):
    figure, axes = plt.subplots(figsize=(4.5, 3.2), dpi=200)
    figure.subplots_adjust(left=0.13, right=0.97, bottom=0.25, top=0.78)
    figure.suptitle(dates, x=0.03, ha="left", size=13, weight="bold")
    totals = np.zeros(7, int)
    for each in series:
        bars = axes.bar(list(day_abbr), each.minutes, 0.7, totals, label=each.name)
        totals = totals + each.minutes
    axes.bar_label(bars, [total or "" for total in totals])
    axes.set(yticks=[], ylabel="min")
    axes.spines[["left", "top", "right"]].set_visible(False)
    figure.legend(loc="upper left", bbox_to_anchor=(0, 0.92), ncols=3, frameon=False)
    disc = {"boxstyle": "circle", "color": "black"}
    for day, count in enumerate(wins):
        axes.text(
            day, -0.3, count, c="w", ha="center", bbox=disc, transform=axes.get_xaxis_transform()
        )
    return totals, saved()


def same_chart(picture, theirs):
    totals, png = theirs
    assert re.findall(r"(\d+) min", picture.alt) == list(map(str, totals))
    np.testing.assert_allclose(
        *(Image.open(BytesIO(each)).size for each in (picture.data, png)), rtol=0.02
    )
