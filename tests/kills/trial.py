"""Kills the real process again and again under traffic, then holds it to its promises."""

import asyncio
import itertools
import re
import signal
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from random import Random
from unittest.mock import AsyncMock

from bot.app import open_app, real_clock
from bot.chat.message import Address, Message
from bot.settings import Settings
from tests.doubles.discord import TOKEN as DISCORD_TOKEN
from tests.doubles.loopback import on_loopback
from tests.doubles.process import eventually, process
from tests.doubles.telegram_api import TOKEN
from tests.doubles.telegram_transport import serve
from tests.doubles.worker import ThreadWorker
from tests.kills.services import SlowDiscord, SlowTelegram

_PLATFORMS = ("telegram", "discord")
_WRITERS = ("ana", "ben", "cy")
_NUDGES_A_LIFE = 4
_LONGEST_LIFE = 1.5
_NOTE = re.compile(r"Saved.*“(\w+)”", re.DOTALL)
TRAFFIC = {"Telegram notes": 6, "Discord notes": 6, "presses": 3, "uploads": 3, "charts": 1}
# A worker whose parent is killed while starting it says so, and leaves.
_CUT_SHORT = re.compile(rb"Traceback.*\n(?: .*\n)*?.*\.load\(from_parent\)\n(?: .*\n)*EOFError")


class Trial:
    def __init__(self, folder, seed):
        self.folder, self.random = folder, Random(seed)
        self.settings = Settings(_env_file=None, home=folder / "home", access="open")
        self.telegram, self.discord = SlowTelegram(self.random), SlowDiscord(self.random)
        self.counts, self.faults = Counter(), []
        self._numbers = itertools.count()
        # People who only wait for one nudge, as pairs of a platform and a user.
        self._sleepers, self._woken, self._in_flight = [], [], set()
        self._notes, self._undone = [], set()

    async def run(self, kills):
        await self._enrol(kills)
        async with (
            serve(self.telegram) as self._url,
            on_loopback(self.discord.answer) as self.discord.url,
        ):
            for _ in range(kills):
                async with self._life():
                    traffic = asyncio.create_task(self._traffic())
                    await asyncio.sleep(self.random.uniform(0, _LONGEST_LIFE))
                    traffic.cancel()
                self.counts["kills"] += 1
                self._in_flight |= set(self._nudges("claimed_at IS NOT NULL"))
            async with self._life():
                await eventually(lambda: not self.telegram.updates)
                await eventually(lambda: not self._sql("SELECT 1 FROM parked"))
                await eventually(lambda: not self._nudges("wake_at <= unixepoch() + 60"))
        self._check_wins()
        self._check_nudges()

    async def _enrol(self, kills):
        """Each sleeper's nudge is due already, and is held back until `_wake`."""
        earlier = real_clock() - timedelta(minutes=2)
        async with open_app(self.settings, lambda: earlier, ThreadWorker()) as app:
            for number in range(-len(_WRITERS), kills * _NUDGES_A_LIFE // 2):
                name = _WRITERS[number] if number < 0 else f"sleeper {number}"
                user = self.telegram.message(name)["chat"]["id"]
                lines = ["/settings zone UTC", "/settings summary off"]
                if number >= 0:
                    lines.append("/plan labs in 1 minute for 8h")
                    self._sleepers += [(platform, user) for platform in _PLATFORMS]
                for platform, line in itertools.product(_PLATFORMS, lines):
                    sender = Address(platform, str(user), str(user))
                    await app.router.receive(Message(sender, line), AsyncMock())
        self._sql("UPDATE alarms SET wake_at = wake_at + 86400")

    @asynccontextmanager
    async def _life(self):
        self.discord.socket, polls = None, self.telegram._polls
        async with process(
            self.folder,
            "run",
            prelude=self.discord.prelude,
            telegram_api_url=self._url,
            telegram_token=TOKEN,
            discord_token=DISCORD_TOKEN,
            access="open",
            download="false",
        ) as run:
            await eventually(lambda: self.discord.socket and self.telegram._polls > polls)
            yield
            run.kill()
            # The worker shares this pipe, so it ends only when no process is left.
            printed = await asyncio.wait_for(run.stdout.read(), 20)
            ending = await run.wait()
        if b"Traceback" in _CUT_SHORT.sub(b"", printed) or ending != -signal.SIGKILL:
            self.faults.append(printed.decode())
        if self._sql("PRAGMA integrity_check") != [("ok",)] or self._sql(
            "PRAGMA foreign_key_check"
        ):
            self.faults.append("The database is not sound.")

    async def _traffic(self):
        for _ in range(_NUDGES_A_LIFE):
            self._wake(self._sleepers.pop())
        while True:
            await self._act(self.random.choice(_WRITERS), f"n{next(self._numbers)}")
            await asyncio.sleep(self.random.expovariate(20))

    def _wake(self, sleeper):
        self._woken.append(sleeper)
        self._sql(
            """UPDATE alarms SET wake_at = 0 WHERE person_id =
               (SELECT person_id FROM accounts WHERE platform = ? AND user = ?)""",
            *map(str, sleeper),
        )

    async def _act(self, name, note):
        api = self.telegram
        user = api.user(name)["id"]
        (kind,) = self.random.choices(list(TRAFFIC), TRAFFIC.values())
        saved = [each for each in api.shown[user][-9:] if _NOTE.search(each.text)]
        match kind:
            case "Telegram notes":
                self._notes.append(note)
                api.push(message=api.message(name, text=f"/done {note}"))
            case "uploads":
                self._notes.append(note)
                file = api.store(b"\0\1") | {"file_name": "sketch.bin"}
                api.push(message=api.message(name, document=file, caption=f"/done {note}"))
            case "presses" if saved:
                shown = self.random.choice(saved)
                undo = next(each for each in shown.buttons if each.label == "Undo")
                self._undone.add(_NOTE.search(shown.text)[1])
                api.push(callback_query=api.press(name, undo.payload))
            case "charts":
                api.push(message=api.message(name, text="/week"))
            case "Discord notes":
                await self.discord.write(user, f"/done {note}")
            case _:
                return
        self.counts[kind] += 1

    def _check_wins(self):
        stored = Counter(note for (note,) in self._sql("SELECT note FROM wins"))
        texts = itertools.chain(*self.discord.shown.values())
        answered = [found[1] for found in map(_NOTE.search, texts) if found]
        self.counts["Discord notes answered"] = len(answered)
        for note in {*self._notes, *answered, *stored}:
            if stored[note] != 1:
                self.faults.append(f"The win {note} is stored {stored[note]} times.")
        removed = {note for (note,) in self._sql("SELECT note FROM wins WHERE removed_at")}
        self.faults += [f"Undo went wrong for {note}." for note in removed ^ self._undone]

    def _check_nudges(self):
        for platform, user in self._woken:
            arrived = len(getattr(self, platform).shown[user])
            in_flight = (platform, user) in self._in_flight
            self.counts[f"{platform} nudges"] += 1
            self.counts[f"{platform} nudges in flight at a kill"] += in_flight
            self.counts[f"{platform} nudges lost"] += not arrived
            if arrived > 1 or not (arrived or (in_flight and platform == "telegram")):
                self.faults.append(f"The nudge of {user} on {platform} came {arrived} times.")

    def _nudges(self, condition):
        sql = "SELECT accounts.platform, user FROM alarms JOIN accounts USING (person_id) WHERE "
        return [(platform, int(user)) for platform, user in self._sql(sql + condition)]

    def _sql(self, sql, *values):
        with closing(sqlite3.connect(self.settings.database)) as db, db:
            return db.execute(sql, values).fetchall()
