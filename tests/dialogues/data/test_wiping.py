"""What happens between “deleted” and the overwriting of a history."""

import asyncio
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from tests.doubles.people import befriend

pytestmark = pytest.mark.on("telegram")


@pytest.fixture
async def gone(me):
    """Has just been told that their data is deleted."""
    await me.say("/plan labs daily 8pm")
    await me.say("/done zebra one")
    await me.say("/done zebra two")
    await me.say("/settings delete")
    assert "is deleted" in await me.tap("Delete everything")
    return me


def on_disk(bot):
    return any(b"zebra" in path.read_bytes() for path in bot.settings.home.glob("margin.db*"))


async def test_nothing_reaches_the_history_before_it_is_wiped(gone, bot):
    for table in ("accounts", "alarms", "plans"):
        assert await bot.query(f"SELECT * FROM {table}") == []
    assert "No win mentions" in await gone.say("/week search zebra")
    assert "zebra" not in await gone.tap("Undo")
    assert on_disk(bot)
    await gone.wait()
    assert not on_disk(bot)


async def test_a_buddy_hears_no_more_from_the_moment_of_deletion(me):
    ana = await befriend(me, "ana")
    await me.say("/settings delete")
    await me.tap("Delete everything")
    assert "Your buddy me" not in await ana.say("/settings buddy")


async def test_a_stop_finishes_the_wipe(gone, bot):
    await bot.stop()
    assert not on_disk(bot)


async def test_others_are_served_during_a_wipe_and_one_cut_short_goes_on(gone, bot):
    with patch("bot.store.erasure._ROWS_AT_ONCE", 1):
        wiping = asyncio.create_task(bot.app.wipe())
        await asyncio.sleep(0)
        assert await bot.query("SELECT count(*) FROM wins") == [(1,)]
        wiping.cancel()
        await asyncio.wait([wiping])
    assert on_disk(bot)
    assert await bot.app.wipe()
    assert not on_disk(bot)


async def test_a_wipe_is_not_over_while_a_backup_holds_the_log(gone, bot):
    log = bot.settings.database.with_name("margin.db-wal")
    with closing(sqlite3.connect(bot.settings.database)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM wins").fetchall()
        assert not await bot.app.wipe()
        size = log.stat().st_size
        assert not await bot.app.wipe()
        assert log.stat().st_size == size
    assert await bot.app.wipe()
    assert not on_disk(bot)


async def test_a_large_file_is_rebuilt_a_day_after_a_deletion(gone, bot, monkeypatch):
    monkeypatch.setattr("bot.store.erasure._REBUILT_UP_TO", 0)
    # A stray copy, as a row leaves behind when SQLite moves it.
    for sql in ("PRAGMA secure_delete = OFF", "CREATE TABLE moved AS SELECT * FROM wins"):
        await bot.query(sql)
    await bot.query("UPDATE moved SET note = note || hex(zeroblob(9000)) || note || hex(id)")
    for sql in ("DROP TABLE moved", "PRAGMA secure_delete = ON"):
        await bot.query(sql)
    for hours, left in ((0, True), (23, True), (1, False)):
        await gone.wait(hours=hours)
        await bot.app.sweep()
        assert on_disk(bot) == left
    assert await bot.query("SELECT * FROM erasures") == []


@pytest.mark.logs_errors
async def test_a_rebuild_that_fails_lets_upkeep_go_on_and_is_tried_again(gone, bot, monkeypatch):
    monkeypatch.setattr("bot.store.erasure._REBUILT_UP_TO", 0)
    await gone.wait(days=1)
    with patch("bot.store.erasure._empty_the_log", side_effect=sqlite3.OperationalError):
        await bot.app.sweep()
    assert await bot.query("SELECT person_id FROM erasures") == [(1,)]
    await bot.app.sweep()
    assert await bot.query("SELECT person_id FROM erasures") == []
