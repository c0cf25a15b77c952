"""Plays the scripts to the echo and to Margin on each database, each a process of its own."""

import asyncio
import os
import signal
from collections import defaultdict, deque
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from statistics import median

from bot.app import real_clock
from bot.chat.message import Gesture
from tests.benchmarks import population
from tests.benchmarks.commands.cast import ORDINARY, ROOMS, Cast
from tests.benchmarks.commands.figures import Figure
from tests.benchmarks.commands.stage import Answer, Stage
from tests.benchmarks.harness import datasets
from tests.benchmarks.service import Event
from tests.benchmarks.services import running

# Plays of a script at first, and further ones if it has a step in doubt.
ROUNDS, SLOW_ROUNDS = (5, 6), (3, 6)
ECHO = "import asyncio, tests.benchmarks.baselines.echo as echo; asyncio.run(echo.serve())"
# The cast types faster than the flood limits allow, which still do their counting. Unasked
# messages leave at a signal and unpaced, so that no script waits for one or takes it for an answer.
HURRIED = """
import asyncio, signal, bot.chat.flood as flood, bot.ticker
from bot.platforms import discord, telegram
flood.MESSAGES = flood.FILES = flood.Rate(10**6, flood.MESSAGES.period)
for platform in (discord.Discord, telegram.Telegram):
    platform.rate = platform.room_rate = None
rung = asyncio.Event()
async def tick(_):
    asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, rung.set)
    await rung.wait()
    rung.clear()
signal.signal(signal.SIGUSR1, signal.SIG_IGN)
bot.ticker.Ticker.tick = tick
"""
# For what a bot does after it has answered.
REST = 0.001


@asynccontextmanager
async def on_loopback(folder, sides):
    """The echo's services, and a stage for each side."""
    await asyncio.to_thread(populate, folder, sides)
    async with AsyncExitStack() as stack:
        echo, stages = await stack.enter_async_context(running(folder, prelude=ECHO)), {}
        await _open_rooms(echo)
        for side in sides:
            cast = Cast(folder / side / "home", real_clock, veteran=side == "veteran")
            stack.enter_context(closing(cast))
            starting = running(folder / side, prelude=HURRIED, datasets=str(datasets()))
            await _open_rooms(bot := await stack.enter_async_context(starting))
            stages[side] = Stage(cast, bot.services, partial(_ring, bot.pid))
        yield echo.services, stages


async def time_script(script, works, echoes, stages, rounds=None):
    """By platform, the figures of its timed steps. `rounds` fixes the number of plays."""
    if not script.slow:
        await _play(script.steps, echoes[-1], stages)  # to warm the code and the worker
    return {echo.name: await _time(script, works, echo, stages, rounds) for echo in echoes}


async def _time(script, works, echo, stages, rounds):
    """A step that is over a target gets further plays, and keeps its first ones."""
    figures = {step: Figure(step, works[step]) for step in script.steps if step.timed}

    async def repeat(times, steps, sides):
        order = deque(sides.items())
        for _ in range(times):
            # Whoever follows a side that has just drawn a picture finds the processor's cache cold.
            order.rotate()
            for step, lap in (await _play(steps, echo, dict(order))).items():
                figures[step].laps.append(lap)

    first, further = SLOW_ROUNDS if script.slow else ROUNDS
    await repeat(rounds or first, script.steps, stages)
    doubts = {step: sides for step, each in figures.items() if (sides := each.in_doubt())}
    if doubts and not rounds:
        needed = {"empty"}.union(*doubts.values())
        steps = script.steps[: script.steps.index([*doubts][-1]) + 1]
        await repeat(further, steps, {side: stages[side] for side in stages if side in needed})
    return list(figures.values())


async def _play(steps, echo, stages):
    """The sides take turns at each step. A lap's echo is the median for its kind in this play."""
    laps, echoes = defaultdict(dict), defaultdict(list)
    for stage in stages.values():
        stage.begin(echo.name)
    for step in steps:
        for stage in stages.values():
            await stage.prepare(step)
        for side, stage in stages.items():
            laps[step][side] = await stage.take(step)
            await asyncio.sleep(REST)
        echoes[step.kind].append(await echo.time(_to_echo(step)))
        await echo.listening.wait()
        await asyncio.sleep(REST)
    echo.arrivals.clear()
    pooled = {kind: Answer(median(seconds), False) for kind, seconds in echoes.items()}
    return {step: laps[step] | {"echo": pooled[step.kind]} for step in steps if step.timed}


def _to_echo(step):
    """A file or an edit is set against a plain message."""
    (form, _), room = step.kind, ROOMS.get(step.room)
    if form == "button":
        return Event(1, step.line, Gesture.PRESSED, room)
    return Event(1, f"/echo {step.line}" if form == "command" else step.line, room=room)


def populate(folder, sides):
    population.newcomers(folder / "empty" / "home", len(ORDINARY))
    for side in set(sides) - {"empty"}:
        population.crowd(folder / side / "home")


async def _open_rooms(bot):
    for service in bot.services.values():
        for room in ROOMS.values():
            await service.open_room(room)


async def _ring(pid):
    os.kill(pid, signal.SIGUSR1)
    await asyncio.sleep(0.003)
