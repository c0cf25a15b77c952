"""An outage is waited out in good health. A zombie is not."""

import asyncio
import socket
import time
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from tempfile import TemporaryDirectory

import aiohttp
import pytest
from apscheduler.events import EVENT_JOB_EXECUTED

from bot import serve as serving
from bot import ticker
from bot.health import Health, Pulse, State
from bot.nudges.dispatcher import Dispatcher
from bot.platforms.discord import Discord, client
from bot.platforms.telegram import Telegram, polling
from bot.store import schema
from tests.doubles.discord import TOKEN as DISCORD_TOKEN
from tests.doubles.inbox import RecordingInbox
from tests.doubles.process import eventually
from tests.doubles.telegram_api import TOKEN, BotApi, Fault
from tests.doubles.telegram_transport import DirectRequest


@asynccontextmanager
async def running(work):
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


@asynccontextmanager
async def listening(platform, inbox=None):
    await platform.connect(inbox or RecordingInbox())
    try:
        async with running(platform.listen()):
            yield
    finally:
        await platform.close()


async def becomes(pulse, state):
    await eventually(lambda: pulse.take()[0] is state)


async def briefly(_seconds):
    await asyncio.sleep(0.005)


@pytest.mark.parametrize("shift", [60, -60], ids=["silent", "from before a reboot"])
def test_an_old_report_fails_the_check(margin, settings, monkeypatch, shift):
    settings.home.mkdir()
    Health(settings.home).report()
    assert margin("health").exit_code == 0
    later = time.monotonic() + shift
    monkeypatch.setattr(time, "monotonic", lambda: later)
    result = margin("health")
    assert (result.exit_code, "stopped reporting" in result.stdout) == (1, True)


@pytest.fixture
def systemd(monkeypatch):
    with TemporaryDirectory() as short, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"{short}/notify")
        line.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{short}/notify")
        yield line


def test_systemd_is_reassured_unless_a_restart_could_help(tmp_path, systemd):
    health = Health(tmp_path)
    health.pulses["discord"].fail("Refused.")
    health.report()
    assert systemd.recv(99) == b"WATCHDOG=1"
    health.pulses["telegram"].beat("Polling.", within=-1)
    health.report()
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


async def test_systemd_is_reassured_all_through_a_long_upgrade(settings, systemd, monkeypatch):
    monkeypatch.setattr(schema, "migrate", lambda *_: asyncio.Future())
    monkeypatch.setattr(serving, "REPORT_SECONDS", 0.01)
    loop = asyncio.get_running_loop()
    async with running(serving.serve(settings, [], Health(settings.home), print)):
        for _ in range(5):
            assert await asyncio.wait_for(loop.sock_recv(systemd, 99), 10) == b"WATCHDOG=1"


async def test_a_telegram_outage_is_waiting_and_an_update_that_never_ends_is_stuck(monkeypatch):
    for name in ("STUCK_SECONDS", "PATIENCE_SECONDS", "DRAIN_SECONDS"):
        monkeypatch.setattr(polling, name, 0.05)
    api, pulse, inbox = BotApi(), Pulse(), RecordingInbox()
    inbox.before = lambda *_: asyncio.Future()
    api.faults.append(outage := Fault("getUpdates", aiohttp.ConnectionTimeoutError(), times=10**6))
    telegram = Telegram(TOKEN, pulse=pulse, request=DirectRequest(api), sleep=briefly)
    assert telegram.link("code") is None
    async with listening(telegram, inbox):
        await eventually(lambda: "No answer from Telegram" in pulse.take()[1])
        assert pulse.take()[0] is State.WAITING
        outage.times = 0
        api.push(message=api.message("ana", text="hello"))
        await becomes(pulse, State.STUCK)


async def test_a_lost_gateway_is_waiting_and_a_silent_one_is_stuck(gateway, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0.01)
    pulse = Pulse()
    async with listening(Discord(DISCORD_TOKEN, pulse=pulse)):
        await eventually(lambda: gateway.socket)
        await becomes(pulse, State.OK)
        gateway.down = True
        await gateway.socket.close(code=4000)
        await becomes(pulse, State.WAITING)
        monkeypatch.setattr(client, "SILENT_SECONDS", 0.02)
        gateway.down = False
        await becomes(pulse, State.STUCK)


@pytest.mark.parametrize(("left", "pauses"), [(500, []), (499, [180])])
async def test_logins_are_rationed_before_discord_would_reset_the_token(gateway, left, pauses):
    async def sleep(seconds):
        asked.append(seconds)

    asked, gateway.logins_left = [], left
    async with listening(Discord(DISCORD_TOKEN, sleep=sleep)):
        await eventually(lambda: gateway.socket)
    assert asked == pauses


@pytest.mark.on("telegram")
async def test_a_queue_is_stuck_when_what_is_due_stays_due(me, bot, monkeypatch):
    await me.say("/plan labs mon 8pm")
    await bot.query("UPDATE alarms SET wake_at = iif(name = 'nudge', 0, 1e11)")
    await bot.stop()
    monkeypatch.setattr(Dispatcher, "drain", lambda *_: asyncio.Future())
    monkeypatch.setattr(serving, "QUEUE_STUCK_SECONDS", 0.1)
    monkeypatch.setattr(serving, "REPORT_SECONDS", 0.005)
    health = Health(bot.settings.home)
    async with running(serving.serve(bot.settings, [me.chat.new_platform()], health, id)):
        await eventually(
            lambda: [f.part for f in health.read() or () if f.faulty] == ["telegram nudges"]
        )
    assert health.read() is None


@pytest.mark.on("telegram")
async def test_a_queue_that_was_asked_to_slow_down_is_waiting(me, bot, monkeypatch):
    await me.say("/plan labs mon 8pm")
    await bot.query("UPDATE alarms SET wake_at = iif(name = 'nudge', 0, 1e11)")
    await bot.stop()

    async def told_to_wait(dispatcher, slow):
        dispatcher._pacer.hold(3600)
        await asyncio.Future()

    monkeypatch.setattr(Dispatcher, "drain", told_to_wait)
    monkeypatch.setattr(serving, "QUEUE_STUCK_SECONDS", 0.1)
    monkeypatch.setattr(serving, "REPORT_SECONDS", 0.005)
    health = Health(bot.settings.home)
    async with running(serving.serve(bot.settings, [me.chat.new_platform()], health, id)):
        await asyncio.sleep(0.25)
        await eventually(lambda: "Asked to wait" in health.pulses["telegram nudges"].take()[1])


@pytest.mark.parametrize("days", [-365, 365])
async def test_the_scheduler_ticks_on_after_the_clock_jumps(monkeypatch, days):
    class Jumping(datetime):
        shift = timedelta(0)

        @classmethod
        def now(cls, zone=None):
            # Always near the end of a second, so that the next tick is never far.
            cls.shift += timedelta(seconds=1)
            return datetime.now(zone).replace(microsecond=990_000) + cls.shift

    monkeypatch.setattr("apscheduler.schedulers.base.datetime", Jumping)
    monkeypatch.setattr(
        "apscheduler.schedulers.base.BaseScheduler._dispatch_event", count := Runs()
    )
    monkeypatch.setattr(ticker, "LATE_SECONDS", 0.05)
    async with running(ticker.Ticker().run()):
        await eventually(lambda: count.runs)
        Jumping.shift, count.runs = timedelta(days=days), 0
        await eventually(lambda: count.runs >= 3)


class Runs:
    runs = 0

    def __call__(self, event):
        self.runs += event.code == EVENT_JOB_EXECUTED


async def test_stopping_as_a_tick_falls_due_logs_no_error(monkeypatch, caplog):
    def at_once(_self, _previous, now):
        return now + timedelta(microseconds=1)

    monkeypatch.setattr(ticker._NextSecond, "get_next_fire_time", at_once)
    for steps in range(1, 12):
        async with running(ticker.Ticker().run()):
            for _ in range(steps):
                await asyncio.sleep(0)
    await asyncio.sleep(0.01)
    assert [each.msg for each in caplog.records if each.levelname == "ERROR"] == []
