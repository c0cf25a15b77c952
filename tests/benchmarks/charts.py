"""Weekly summaries for 1,000 people, from due to recorded, against a pyplot figure for each."""

import asyncio
import random
import re
import time
from calendar import day_abbr
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from bot.app import open_app
from bot.settings import Settings
from bot.worker import Worker
from compute.results import Series
from tests.benchmarks import population
from tests.benchmarks.baselines.figures import saved
from tests.benchmarks.harness import Times, faster
from tests.benchmarks.nudges import Stub

MONDAY, NOW = date(2027, 3, 1), datetime(2027, 3, 7, 17, tzinfo=UTC)
# The first warms both sides.
WARMING, *PEOPLE = range(2, 2004, 2)
A_TURN = 100


def rows():
    with TemporaryDirectory() as folder, closing(Worker()) as worker:
        population.newcomers(home := Path(folder) / "home", PEOPLE[-1])
        write_weeks(home)
        _, *laps = asyncio.run(take_turns(home, worker))
    work = f"Weekly summaries with charts for {len(PEOPLE):,} people"
    yield faster(work, Times(*np.sum(laps, axis=0)), at_least=3)


async def take_turns(home, worker):
    turns = [[WARMING], *(PEOPLE[at : at + A_TURN] for at in range(0, len(PEOPLE), A_TURN))]
    async with open_app(Settings(_env_file=None, home=home), lambda: NOW, worker) as app:
        dispatcher, laps = await app.attach(stub := Stub()), []
        for people in turns:
            population.make_due(home, dict.fromkeys(people, int(NOW.timestamp())), "summary")
            start = time.perf_counter()
            await dispatcher.drain(slow=True)
            await dispatcher.settle()
            half_way = time.perf_counter()
            theirs = [by_pyplot(*week_of(person)) for person in people]
            laps.append((half_way - start, time.perf_counter() - half_way))
            for person, chart in zip(people, theirs, strict=True):
                same_chart(stub.sent[person], chart)
    return laps


def write_weeks(home):
    wins = [
        (person, MONDAY + timedelta(days=day), series.name, minutes)
        for person in (WARMING, *PEOPLE)
        for series in week_of(person)[1]
        for day, minutes in enumerate(series.minutes)
        if minutes
    ]
    with population.writing(home) as db:
        db.execute("UPDATE alarms SET wake_at = ?", (NOW + timedelta(days=1),))
        db.executemany(
            """INSERT INTO wins (person_id, day, track, minutes, made_at, note)
               VALUES (?, ?, ?, ?, 0, 'Worked through the proof')""",
            wins,
        )


def week_of(person):
    """No two people share their minutes or their tracks' names."""
    dice = random.Random(person)
    series = [
        Series(
            f"Track {person}.{colour}",
            colour,
            [dice.choice((0 if colour else 5, dice.randint(5, 90))) for _ in day_abbr],
        )
        for colour in range(dice.randint(1, 3))
    ]
    return "1 Mar – 7 Mar", series, np.count_nonzero([each.minutes for each in series], axis=0)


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


def same_chart(files, theirs):
    (picture,), (totals, png) = files, theirs
    assert re.findall(r"(\d+) min", picture.alt) == list(map(str, totals))
    np.testing.assert_allclose(
        *(Image.open(BytesIO(each)).size for each in (picture.data, png)), rtol=0.02
    )
