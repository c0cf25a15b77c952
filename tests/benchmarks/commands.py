"""Every text command and button against an echo bot, each side a process of its own.

`python -m tests.benchmarks.commands` prints each step's times, in milliseconds.
"""

import asyncio
import re
import sys
import time
from collections import Counter, defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bot import commands
from bot.chat.registry import Registry
from tests.benchmarks import population
from tests.benchmarks.harness import Row, datasets, duration
from tests.benchmarks.population import PLATFORMS, VETERANS, on
from tests.benchmarks.services import running

ROUNDS = 11
ECHO = "import asyncio, tests.benchmarks.baselines.echo as echo; asyncio.run(echo.serve())"
# These people type faster than the flood limit allows. It still does its counting.
UNFLOODED = "import bot.chat.flood as f; f.MESSAGES = f.Rate(10_000, f.MESSAGES.period)"
SCOUT, ORDINARY = 2 * ROUNDS + 2, range(1, 2 * ROUNDS + 1)
SIDES = {"empty": ORDINARY, "large": ORDINARY, "veteran": VETERANS}
# An evening as it usually goes, so that these buttons are timed while they still have work to do.
STORY = (
    *("block.later", "block.snooze", "block.skip", "block.unskip", "block.start", "/stuck"),
    *("block.done", "mean face next", "some stray words"),
)
# These reach buttons that the commands' own examples do not.
FURTHER = (
    *("/now grad", "/done a note", "/track youtube", "/track grad", "/track grad programs"),
    *("UC Davis", "/done yesterday", "/plan grad tue thu 7am", "/settings delete"),
)
# After these there would be nobody left to time.
SPARED = ("data.delete", "track.hide", "track.remove")
# Of one action's buttons, so many are tried in case they lead to another action.
VARIANTS = 5
ACTION, TAG = r"[a-z]+\.[a-z]", 8
# Long enough for a second message, and for what a bot does after it has answered.
REST = 0.002


def is_button(step):
    return bool(re.match(ACTION, step))


def kind(step):
    return step.split()[0] if is_button(step) else step


def buttons(service, person):
    """The newest payloads, by their action and its words. Numbers differ from person to person."""
    found = {}
    for arrival in service.arrivals[person]:
        for payload in arrival.payloads:
            if line := re.fullmatch(rf"(?:@\w+ )?({ACTION}.*)", payload[TAG:], re.DOTALL):
                action, *words = line[1].split()
                found[" ".join([action, *filter(str.isalpha, words)])] = payload
    return found


async def take(service, person, step):
    """None if the person has no such button."""
    if not (text := buttons(service, person).get(step) if is_button(step) else step):
        return None
    seconds = await service.ask(person, text, is_button(step))
    await asyncio.sleep(REST)
    assert "went wrong" not in service.arrivals[person][-1].text, step
    return seconds


async def explore(telegram):
    """Each command, its examples, and one of every kind of button that they lead to.

    Maps a step to whether it is timed. The others are there only for the buttons that they bring.
    """
    typed = [
        f"/{command.name} {argument}".strip()
        for command in Registry.of_package(commands).commands.values()
        for argument in ("", *command.examples)
    ]
    taken, tries, source, timed = [], Counter(), {}, {}
    waiting = [*STORY, *FURTHER, *typed]
    while waiting:
        step = waiting.pop(0)
        if step in taken or kind(step) in SPARED or tries[kind(step)] == VARIANTS:
            continue
        telegram.kept_waiting.clear()
        await take(telegram, SCOUT, step)
        await asyncio.sleep(0.02)
        taken.append(step)
        tries[kind(step)] += 1
        if not (telegram.kept_waiting or telegram.arrivals[SCOUT][-1].has_file):
            timed.setdefault(kind(step), step)
        for button in buttons(telegram, SCOUT):
            source.setdefault(button, step)
        if step not in STORY[:-1]:
            waiting[:0] = [each for each in source if each not in taken and each not in waiting]
    needed = set(timed.values())
    for step in reversed(taken):
        if step in needed and step in source:
            needed.add(source[step])
    return {step: step in timed.values() for step in taken if step in needed}


async def take_turns(echo, services, step):
    """Each round has new people, so that every side meets the step in the same state."""
    laps, line = defaultdict(list), f"/echo {step}" if step.startswith("/") else step
    for turn in range(ROUNDS):
        laps["echo"].append(await echo.ask(1, line, is_button(step)))
        await asyncio.sleep(REST)
        for side, service in services.items():
            person = on(service.name, SIDES[side])[turn]
            seconds = await take(service, person, step)
            # A week with wins has a chart, and is then no text command.
            if seconds and not service.arrivals[person][-1].has_file:
                laps[side].append(seconds)
    return laps


async def measure(folder):
    """By platform, step and side, the median seconds."""
    async with AsyncExitStack() as stack:
        echo = (await stack.enter_async_context(running(folder, prelude=ECHO))).services
        bots = {
            side: await stack.enter_async_context(
                running(folder / side, prelude=UNFLOODED, datasets=str(datasets()))
            )
            for side in SIDES
        }
        await asyncio.sleep(3)  # for the nudges
        steps, figures = await explore(bots["empty"].services["telegram"]), defaultdict(dict)
        for platform in PLATFORMS:
            services = {side: bot.services[platform] for side, bot in bots.items()}
            for step, timed in steps.items():
                laps = await take_turns(echo[platform], services, step)
                if timed and len(laps) == 1 + len(SIDES):
                    figures[platform][step] = {side: median(each) for side, each in laps.items()}
    return figures


def times():
    with TemporaryDirectory() as name:
        folder = Path(name)
        population.newcomers(folder / "empty" / "home", SCOUT)
        population.crowd(folder / "large" / "home")
        population.crowd(folder / "veteran" / "home")
        for side, people in SIDES.items():
            due = dict.fromkeys([*people, SCOUT], int(time.time()))
            population.make_due(folder / side / "home", due)
            with population.writing(folder / side / "home") as db:
                # The scout's track, so that all are offered the same buttons.
                db.execute("UPDATE plans SET track = 'labs' WHERE id <= ?", (VETERANS[-1],))
        return asyncio.run(measure(folder))


def rows():
    for platform, steps in times().items():
        for work, side, against, most in (
            (f"{platform.title()} against the echo", "empty", "echo", 3),
            ("100,000 people against none", "large", "empty", 1.5),
            ("Ten years of wins against none", "veteran", "empty", 1.5),
        ):
            ratios = {step: each[side] / each[against] for step, each in steps.items()}
            ranked = sorted(ratios, key=ratios.get)
            over = sum(ratio > most for ratio in ratios.values())
            for label, step in (
                (f"{work}: the middle of {len(steps)} steps", ranked[len(ranked) // 2]),
                (f"… the worst, `{kind(ranked[-1])}` ({over} over the target)", ranked[-1]),
            ):
                ours, theirs, ratio = steps[step][side], steps[step][against], ratios[step]
                target, met = f"≤ {most:g}×", ratio <= most
                yield Row(label, duration(ours), target, met, duration(theirs), f"{ratio:.1f}×")


if __name__ == "__main__":
    for platform, steps in times().items():
        for step, sides in steps.items():
            cells = "".join(f"{side:>9}{seconds * 1000:6.1f}" for side, seconds in sides.items())
            sys.stdout.write(f"{platform:9}{step:36.36}{cells}\n")
