"""The running bot with 100,000 people, against servers that enforce the platforms' limits."""

import asyncio
import itertools
import random
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from bot.chat.pacer import Pacer
from tests.benchmarks import population
from tests.benchmarks.harness import Row, datasets, under
from tests.benchmarks.population import PLATFORMS, on
from tests.benchmarks.services import running

BACKLOG, TRICKLE = range(10_001, 20_001), range(30_001, 30_321)
TALKERS, SUMMED_UP = range(40_001, 40_401), range(50_001, 52_001)
PLOTTERS, WAITERS = range(60_001, 61_001), range(70_001, 70_601)
LINES = ("/now", "/done read chapter 3", "/plan", "/stuck", "/track", "/plan labs mon 8pm")
# On each platform. With the plots, the replies alone then take half of Telegram's limit.
TRICKLE_A_SECOND, TALKERS_A_SECOND = 20, 5
WINDOW = 8


def arrivals(service, people):
    return sorted(each.at for person in people for each in service.arrivals.get(person, ()))


def percentile_99(seconds):
    return quantiles(seconds, n=100, method="inclusive")[-1]


async def rate_rows(work, services, people):
    """After a start in which the worker may have to wake."""
    await asyncio.sleep(3 + WINDOW)
    end = time.time()
    for service in services:
        rate = sum(end - WINDOW < at <= end for at in arrivals(service, people)) / WINDOW
        yield rate_row(service, work, rate)


def rate_row(service, work, rate):
    return Row(
        f"{service.name.title()}: {work} a second",
        f"{rate:.1f}, {service.refusals} refused",
        "≥ 90%, no 429",
        rate >= 0.9 * service.limit and not service.refusals,
        str(service.limit),
        f"{rate / service.limit:.0%}",
    )


async def trickle(home, services):
    start = int(time.time()) + 2
    due = {
        person: start + place // TRICKLE_A_SECOND
        for platform in PLATFORMS
        for place, person in enumerate(on(platform, TRICKLE))
    }
    population.make_due(home, due)
    await asyncio.sleep(max(due.values()) + 3 - time.time())
    for name, service in services.items():
        late = [service.arrivals[person][0].at - due[person] for person in on(name, TRICKLE)]
        work = f"{name.title()}: 99th percentile of lateness, at {TRICKLE_A_SECOND} a second"
        yield under(work, percentile_99(late), 1)


async def crowd_in(service):
    """As when the bot comes back to the messages that waited for it."""
    people, start = on(service.name, WAITERS), time.time()
    await asyncio.gather(*(service.ask(person, "a note") for person in people))
    # The last of them have their second too.
    return rate_row(service, "replies to a backlog", len(people) / (time.time() - start + 1))


async def talk(service):
    """People write at random moments, whether or not the others have their answers yet."""
    dice, asked = random.Random(service.name), []
    for person, line in zip(on(service.name, TALKERS), itertools.cycle(LINES)):
        await asyncio.sleep(dice.expovariate(TALKERS_A_SECOND))
        asked.append(asyncio.create_task(service.ask(person, line)))
    return await asyncio.gather(*asked)


async def keep_plotting(service, lines):
    """No two requests are alike, so each is drawn."""
    for person, line in zip(on(service.name, PLOTTERS), lines, strict=False):
        await service.ask(person, line)
        assert service.arrivals[person][0].has_file, service.arrivals[person][0].text


async def under_load(services):
    weeks = ("4", *(f"3 person={number}" for number in range(1, 5)))
    plots = (f"/lab eigenfaces {week} k={k}" for week in weeks for k in range(2, 199))
    plotting = asyncio.gather(*(keep_plotting(service, plots) for service in services.values()))
    waits = await asyncio.gather(*map(talk, services.values()))
    assert plotting.cancel(), plotting.result()
    await asyncio.gather(plotting, return_exceptions=True)
    for (name, service), seconds in zip(services.items(), waits, strict=True):
        assert len(arrivals(service, BACKLOG)) < len(on(name, BACKLOG)), "nudges are still due"
        work = f"{name.title()}: 99th percentile of replies, beside plots and nudges"
        yield under(work, percentile_99(seconds), 0.05)
        work = "… requests refused meanwhile"
        yield Row(work, str(service.refusals), "no 429", not service.refusals)


async def measure(folder):
    home = folder / "home"
    async with running(folder, limited=True, datasets=str(datasets())) as bot:
        found = [row async for row in trickle(home, bot.services)]
        found += await asyncio.gather(*map(crowd_in, bot.services.values()))
        await asyncio.sleep(Pacer._WARY_SECONDS)
        for name, service in bot.services.items():
            people = on(name, SUMMED_UP)[: service.limit * (WINDOW + 4)]
            population.make_due(home, dict.fromkeys(people, int(time.time())), "summary")
            # On Telegram, one that is too long for a caption takes two.
            work = "messages of summaries"
            found += [row async for row in rate_rows(work, [service], people)]
            while not all(service.arrivals[person] for person in people):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            assert all(service.arrivals[person][0].has_file for person in people)
        population.make_due(home, dict.fromkeys(BACKLOG, int(time.time())))
        found += [row async for row in rate_rows("nudges", bot.services.values(), BACKLOG)]
        return found + [row async for row in under_load(bot.services)]


def rows():
    with TemporaryDirectory() as folder:
        population.crowd(Path(folder) / "home")
        return asyncio.run(measure(Path(folder)))
