import asyncio
import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot import backups
from bot.errors import OperatorError
from bot.store import backups as files
from bot.store import schema
from bot.store.database import open_database

pytestmark = pytest.mark.on("terminal")


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def kept(settings):
    return sorted(path.name for path in files.folder(settings.database).iterdir())


async def restore(bot, source):
    await bot.stop()
    replaced = await files.restore(source, bot.settings.database, bot.clock.now)
    await bot.start()
    return replaced


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "a copy? #1.db"


async def test_a_restore_brings_the_data_back_and_keeps_what_it_replaces(me, bot, copy):
    await me.say("/done early")
    await backups.back_up(bot.settings, copy)
    await me.say("/done late")
    replaced = await restore(bot, copy)
    assert await bot.query("SELECT note FROM wins") == [("early",)]
    assert sql(replaced, "SELECT note FROM wins") == [("early",), ("late",)]


@pytest.mark.parametrize("until", ["20:10", "Wed 20:10", "Sun 18:10"])
async def test_a_restore_repeats_nothing_and_the_schedule_goes_on(me, bot, copy, until):
    await me.say("/plan labs daily 8pm")
    await backups.back_up(bot.settings, copy)
    assert await me.until(until)
    await restore(bot, copy)
    assert not await me.wait(minutes=30)
    assert len((await me.until("20:00")).offering("Start")) == 1


async def test_a_button_newer_than_the_backup_meets_no_other_row(me, bot, copy):
    await backups.back_up(bot.settings, copy)
    undo = (await me.say("/done lost")).button("Undo")
    await restore(bot, copy)
    await me.say("/done kept")
    await me.press(undo)
    assert await bot.query("SELECT note FROM kept_wins") == [("kept",)]
    await me.tap("Undo")
    assert await bot.query("SELECT note FROM kept_wins") == []


async def test_a_damaged_database_can_be_replaced_and_is_kept_too(me, bot, copy, margin):
    await backups.back_up(bot.settings, copy)
    await bot.stop()
    bot.settings.database.write_text("ruined")
    assert (await asyncio.to_thread(margin, "restore", str(copy))).exit_code == 0
    assert await files.check(bot.settings.database)
    assert [p.read_text() for p in files.folder(bot.settings.database).iterdir()] == ["ruined"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("notes\n" * 99), "not a database"),
        (lambda path: os.truncate(path, 9000), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "format 999"),
        (lambda path: (path.unlink(), sql(path, "CREATE TABLE t (a)")), "another program's"),
    ],
)
async def test_an_unfit_file_is_neither_restored_nor_opened_nor_changed(bot, copy, spoil, cause):
    await backups.back_up(bot.settings, copy)
    await bot.stop()
    spoil(copy)
    before = copy.read_bytes(), bot.settings.database.read_bytes()
    with pytest.raises(OperatorError, match=cause):
        await backups.restore(bot.settings, copy)
    with pytest.raises(OperatorError, match=cause):
        async with open_database(copy):
            pass
    assert (copy.read_bytes(), bot.settings.database.read_bytes()) == before


async def test_a_backup_overwrites_nothing_and_names_a_missing_folder(bot, copy):
    with pytest.raises(OperatorError, match="exists already"):
        await backups.back_up(bot.settings, bot.settings.database)
    with pytest.raises(OperatorError, match="No such file"):
        await backups.back_up(bot.settings, copy / "copy.db")


async def test_a_backup_neither_waits_for_a_writer_nor_holds_erased_text(me, bot, copy):
    await me.say("/done erased words")
    await bot.query("DELETE FROM wins")
    async with bot.app.resources.database.transaction() as db:
        await db.run("UPDATE people SET zone = 'uncommitted'")
        await backups.back_up(bot.settings, copy)
    assert sql(copy, "SELECT zone FROM people") == [("Europe/Berlin",)]
    assert b"erased words" not in copy.read_bytes()


async def test_a_failed_backup_leaves_no_file_and_costs_no_older_one(bot, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    settings = bot.settings.model_copy(update={"backups": 1})
    await backups.rotate(settings, bot.clock.now)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OperatorError, match="No space"):
        await backups.rotate(settings, bot.clock.now + timedelta(days=1))
    assert kept(settings) == ["daily-2027-03-01.db"]


async def test_seven_days_are_kept_and_a_safety_copy_goes_after_thirty(bot):
    safety = files.safety_copy(bot.settings.database, "restore", bot.clock.now)
    safety.touch()
    os.utime(safety, (0, bot.clock.now.timestamp()))
    for day in range(22, 32):
        assert safety.exists()
        await backups.rotate(bot.settings, bot.clock.now + timedelta(days=day - 1, hours=1))
    assert kept(bot.settings) == [f"daily-2027-03-{day}.db" for day in range(25, 32)]


async def test_a_migration_is_preceded_by_a_backup(me, bot, tmp_path, monkeypatch):
    await me.say("/done before")
    (step := tmp_path / "next.sql").write_text("DELETE FROM wins;")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, step])
    await bot.restart()
    await bot.restart()
    (safety,) = files.folder(bot.settings.database).iterdir()
    assert sql(safety, "SELECT note FROM wins") == [("before",)]
    assert await bot.query("SELECT note FROM wins") == []
