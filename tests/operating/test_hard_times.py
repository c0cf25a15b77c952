"""One real process, with its memory capped, through a flood, a full disk, a lock and an outage."""

import resource
import sqlite3
from contextlib import closing

import pytest

from bot.chat import flood
from tests.doubles.process import eventually, process
from tests.doubles.telegram_api import TOKEN, BotApi, Fault
from tests.doubles.telegram_rules import ApiError
from tests.doubles.telegram_transport import serve

MEMORY = 400 * 2**20
PRELUDE = f"""
import resource, bot.store.database, bot.platforms.telegram.errors
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))
bot.store.database.BUSY_MILLISECONDS = 50
bot.platforms.telegram.errors.LONGEST_PAUSE = 0.02
"""


class People:
    def __init__(self):
        self.api = BotApi()

    def heard(self, name):
        return [each.text for each in self.api.shown[self.api.user(name)["id"]]]

    def write(self, name, **fields):
        self.api.push(message=self.api.message(name, **fields))

    async def say(self, name, text):
        before = len(self.heard(name))
        self.write(name, text=text)
        await eventually(lambda: self.heard(name)[before:])
        return self.heard(name)[before]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit a process")
async def test_the_process_tells_the_truth_and_recovers_by_itself(tmp_path, settings):
    people = People()
    options = {"telegram_token": TOKEN, "access": "open", "prelude": PRELUDE}
    async with (
        serve(people.api) as url,
        process(tmp_path, "run", telegram_api_url=url, **options) as run,
    ):
        for name in ("ana", "eve"):
            await people.say(name, "/settings zone UTC")

        large = people.api.store(b"\xff" * 10 * 2**20) | {"file_name": "large.bin"}
        for _ in range(50):
            people.write("eve", document=large)
        for _ in range(450):
            people.write("eve", text="/help")
        assert "Saved" in await people.say("ana", "/done in a flood")
        await eventually(lambda: sum("no use for" in each for each in people.heard("eve")) == 10)
        assert sum("too many" in each for each in people.heard("eve")) == 2
        assert len(people.heard("eve")) < flood.MESSAGES.most

        limits = resource.prlimit(run.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        assert "not saved" in await people.say("ana", "/done on a full disk")
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, limits)
        assert "Saved" in await people.say("ana", "/done with room again")

        with closing(sqlite3.connect(settings.database)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert "not saved" in await people.say("ana", "/done under a lock")

        people.api.faults.append(Fault("getUpdates", ApiError(502, "Bad Gateway"), 3))
        assert "Saved" in await people.say("ana", "/done before an outage")
        assert "Saved" in await people.say("ana", "/done after it")
        run.terminate()
        assert b"Traceback" not in await run.stdout.read()

    with closing(sqlite3.connect(settings.database)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        notes = [note for (note,) in db.execute("SELECT note FROM wins")]
    assert notes == ["in a flood", "with room again", "before an outage", "after it"]
