"""Plays the scripts to the echo and to Margin on each database, each a process of its own."""

import asyncio
import os
import signal
from collections import defaultdict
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

ROUNDS, SLOW_ROUNDS = 7, 3
ECHO = "import asyncio, tests.benchmarks.baselines.echo as echo; asyncio.run(echo.serve())"
# The cast types faster than the flood limits allow, which still do their counting. Unasked
# messages leave at a signal and unpaced, so that no script waits for one or takes it for an answer.
HURRIED = """
import asyncio, signal, bot.chat.flood as flood, bot.ticker
from bot.platforms import discord, telegram
flood.MESSAGES = flood.FILES = flood.Rate(10**6, flood.MESSAGES.period)
for platform in (discord.Discord, telegram.Telegram):
    platform.rate = platform.room_rate = 10**3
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
    await asyncio.to_thread(_populate, folder, sides)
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


async def time_script(script, works, echo, stages, rounds=None):
    """A step that is over a target gets twice as many plays again, and keeps its first ones."""
    rounds = rounds or (SLOW_ROUNDS if script.slow else ROUNDS)
    figures = {step: Figure(step, works[step]) for step in script.steps if step.timed}

    async def repeat(times, steps, sides):
        for _ in range(times):
            for step, lap in (await _play(steps, echo, sides)).items():
                figures[step].laps.append(lap)

    await _play(script.steps, echo, stages)  # to warm the code, and to start the worker
    await repeat(rounds, script.steps, stages)
    if doubts := {step: sides for step, each in figures.items() if (sides := each.in_doubt())}:
        needed = {"empty"}.union(*doubts.values())
        steps = script.steps[: script.steps.index([*doubts][-1]) + 1]
        await repeat(2 * rounds, steps, {side: stages[side] for side in stages if side in needed})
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


def _populate(folder, sides):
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
