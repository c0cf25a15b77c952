"""`margin run` as a real process, with real signals. Starting one is slow, so each does a lot."""

import asyncio
import os
import re
import signal
import sqlite3
from contextlib import closing

from bot.health import Health
from tests.doubles.discord import TOKEN as DISCORD_TOKEN
from tests.doubles.process import eventually, process
from tests.doubles.telegram_api import TOKEN, BotApi
from tests.doubles.telegram_transport import serve

# A thread that never ends, as in a download, and a shorter wait for it.
ENDLESS_THREAD = """
import threading, bot.stopping
bot.stopping.DEADLINE_SECONDS = 0.2
threading.Thread(target=threading.Event().wait).start()
"""
# As a crash just after “deleted” leaves it.
ERASED = """INSERT INTO people (id, joined_at, platform) VALUES (9, 0, 'telegram');
            INSERT INTO erasures (person_id) VALUES (9)"""


class HangingApi(BotApi):
    hanging = 0

    async def request(self, path, form, files):
        if "That is" in form.get("text", ""):
            self.hanging += 1
            await asyncio.Future()
        return await super().request(path, form, files)


async def test_a_run_outlives_one_platform_is_operated_from_outside_and_stops_cleanly(
    tmp_path, settings, margin, gateway
):
    api = HangingApi()

    async def say(text):
        await api.confirmed(api.push(message=api.message("ana", text=text)))

    async def command(*arguments):
        return await asyncio.to_thread(margin, *arguments)

    tokens = {"telegram_token": TOKEN, "discord_token": DISCORD_TOKEN}
    async with (
        serve(api) as url,
        process(tmp_path, prelude=gateway.prelude, telegram_api_url=url, **tokens) as run,
    ):
        printed = await run.stdout.readuntil(b"?start=")
        await say(f"/start {(await run.stdout.readline()).decode().strip()}")
        await say("/settings zone Berlin")
        assert "makes you the owner" in api.shown[api.user("ana")["id"]][0].text
        assert (await command("health")).exit_code == 0

        await eventually(lambda: gateway.socket)
        await gateway.revoke()
        printed += await run.stdout.readuntil(b"No longer serving discord. Discord refused")
        await eventually(lambda: any(each.faulty for each in Health(settings.home).read()))
        health = await command("health")
        assert health.exit_code == 1
        assert "failed  discord: Discord refused the token" in health.stdout
        assert "ok      telegram: Polling." in health.stdout

        await say("/done private words 🔥")
        assert (await command("backup", "copy.db")).exit_code == 0
        with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
            assert copy.execute("SELECT note FROM wins").fetchall() == [("private words 🔥",)]
        assert "Another Margin is using" in (await command("restore", "copy.db")).stderr
        assert "ok      database: Sound" in (await command("doctor")).stdout
        made = [settings.home, *settings.home.rglob("*")]
        assert any(path.name.startswith("daily-") for path in made)
        assert [path for path in made if path.stat().st_mode & 0o077] == []

        with closing(sqlite3.connect(settings.database)) as db:
            db.executescript(ERASED)
            await eventually(lambda: not db.execute("SELECT * FROM people WHERE id = 9").fetchall())

        await say("/now grad 1m")
        with closing(sqlite3.connect(settings.database)) as db, db:
            db.execute("UPDATE alarms SET wake_at = 0 WHERE name = 'block_end'")
        await eventually(lambda: api.hanging)
        await say("/week")
        run.send_signal(signal.SIGTERM)
        # The worker shares this pipe, so it ends only when no process is left.
        printed += await run.stdout.read()
        assert await run.wait() == 0
    assert gateway.logins_left == 999
    assert not re.search(f"{TOKEN}|{DISCORD_TOKEN}|private words|Traceback", printed.decode())
    assert "No Margin is serving" in (await command("health")).stderr


async def test_a_refused_token_ends_the_run_unless_it_is_told_to_stay(tmp_path):
    async def refused(name, *options):
        (folder := tmp_path / name).mkdir()
        wrong = {"telegram_token": "999:not-the-token", "telegram_api_url": url}
        async with process(folder, "run", *options, **wrong) as run:
            printed = await run.stdout.readuntil(b"MARGIN_TELEGRAM_TOKEN")
            if options:
                await asyncio.sleep(0.3)
                os.kill(run.pid, signal.SIGTERM)
            assert not re.search(b"not-the-token|Traceback", printed + await run.stdout.read())
            return await run.wait()

    async with serve(BotApi()) as url:
        assert await asyncio.gather(refused("ends"), refused("stays", "--stay")) == [78, 0]


async def test_sigterm_while_connecting_does_not_wait_for_a_thread(tmp_path, gateway):
    gateway.down = True
    prelude = gateway.prelude + ENDLESS_THREAD
    async with process(tmp_path, prelude=prelude, discord_token=DISCORD_TOKEN) as run:
        await run.stdout.readuntil(b"No answer from Discord")
        run.send_signal(signal.SIGTERM)
        assert await run.wait() == 0
