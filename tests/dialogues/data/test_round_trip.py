"""Export, delete and import."""

import os
from dataclasses import fields
from pathlib import Path

import pytest

from bot.archive.snapshot import Preferences
from bot.commands.settings.data import export
from bot.store.snapshots import COLUMNS

terminal = pytest.mark.on("terminal")
FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "export-1.json"
SCREENS = ("/week", "/plan", "/settings preferences", "/quiz stats", "/track grad programs")

# A new table or column belongs in the snapshot, or here.
NOT_EXPORTED = {
    "who gets in, and where they are reached": "accounts codes requests removals guesses seal "
    "people.id people.joined_at people.platform people.owner",
    "ties to other people": "buddies news buddy_shares notices",
    "study groups": "study_groups members shared_wins shared_plots meetings seats rounds "
    "predictions pairs",
    "work in hand": "alarms prompts long_lines held_lines held_files receipts lab_focus failures",
    "messages in hand": "parked",
    "deletions in hand": "erasures",
    "derived from other rows": "tallies wins.plain wins.sieve0 wins.sieve1 wins.sieve2 wins.sieve3",
    "how nudges have fared here": "people.ignored people.unanswered people.silent_since "
    "people.quiet people.summed_up_at wins.told records.mention_on records.carrier",
    "meaningless elsewhere": "people.set_by_hand people.tracks_stamp "
    "wins.source wins.moved answers.id records.id",
    "only for Undo": "wins.removed_at plans.removed_at",
    "a command line": "answers.onward",
}
NAMES_NOBODY = {"seal", "receipts", "failures", "tallies", "study_groups", "meetings", "rounds"}


async def tables(bot):
    sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return [name for (name,) in await bot.query(sql)]


async def exported(person):
    return (await person.say("/settings export")).files


async def bring(person, name, data):
    await person.send(name, data)
    return await person.tap("Import")


async def leave(person):
    await person.say("/settings delete")
    return await person.tap("Delete everything")


@terminal
async def test_export_delete_and_two_imports_give_the_same_life_once(veteran):
    before = [(await veteran.say(line)).text for line in SCREENS]
    files = await exported(veteran)
    await leave(veteran)
    assert "Imported" in await bring(veteran, "margin.json", files["margin.json"])
    assert "nothing to add" in await veteran.tap("Import")
    for name in ("margin.json", "wins.csv", "programs.csv"):
        assert "nothing to add" in await veteran.send(name, files[name])
    assert [(await veteran.say(line)).text for line in SCREENS] == before
    assert await exported(veteran) == files

    heard = await veteran.until("Mon 20:01")
    assert "det A" in heard
    assert "UC Davis" in heard
    assert "also:" not in heard
    assert len(heard.having("Your week")) == 1
    assert "Start" in heard[-1].buttons[0].label


@pytest.mark.on("telegram", "discord")
async def test_an_export_travels_through_the_chat(me, bot):
    await me.say("/done read")
    files = await exported(me)
    assert list(files) == ["margin.json", "wins.csv", "journal.md", "blocks.ics"]
    assert "is deleted" in await leave(me)
    assert await bot.query("SELECT * FROM accounts") == []
    await me.send("margin.json", files["margin.json"])
    await bot.restart()
    assert "1 win" in await me.tap("Import")


@terminal
async def test_the_spreadsheet_first_then_the_export_adds_nothing_twice(veteran, bot):
    files, ana = await exported(veteran), bot.person("ana")
    assert "Which city" in await ana.send("wins.csv", files["wins.csv"])
    await ana.say("Berlin")
    assert "4 wins" in await ana.tap("Import")
    await bring(ana, "margin.json", files["margin.json"])
    assert await exported(ana) == files


@terminal
async def test_format_1_comes_back_byte_for_byte(newcomer, monkeypatch):
    monkeypatch.setattr("bot.store.snapshots._ROWS_AT_ONCE", 2)
    await bring(newcomer, "margin.json", FORMAT_1.read_bytes())
    assert (await exported(newcomer))["margin.json"] == FORMAT_1.read_bytes()


@terminal
async def test_a_file_too_large_for_a_chat_is_zipped_and_comes_back(me, bot, monkeypatch):
    monkeypatch.setattr(export, "MAX_FILE_BYTES", 3500)
    await me.say("/done " + "long " * 790)
    packed = (await exported(me))["margin.json.zip"]
    assert "1 win" in await bring(bot.person("ana"), "margin.json.zip", packed)


@terminal
async def test_every_column_is_exported_or_known_not_to_be(bot):
    carried = {**COLUMNS, "people": [each.name for each in fields(Preferences)]}
    left = set(" ".join(NOT_EXPORTED.values()).split())
    forgotten = [
        f"{table}.{column}"
        for table in set(await tables(bot)) - left
        for (column,) in await bot.query("SELECT name FROM pragma_table_info(?)", table)
        if column not in ["person_id", *carried.get(table, [])] and f"{table}.{column}" not in left
    ]
    assert forgotten == []


@terminal
async def test_every_table_follows_its_person_out(bot):
    sql = """SELECT "table" FROM pragma_foreign_key_list(?) WHERE on_delete = 'CASCADE'"""
    parents = {table: await bot.query(sql, table) for table in await tables(bot)}

    def follows(table):
        return table == "people" or any(follows(parent) for (parent,) in parents[table])

    # A removal is the owner's decision, which the removed person cannot undo by leaving.
    # An erasure lasts until the files have been tidied.
    assert {table for table in parents if not follows(table)} == NAMES_NOBODY | {
        "removals",
        "erasures",
    }


@terminal
async def test_delete_leaves_no_row_text_or_picture_even_pressed_twice(veteran, bot):
    saved = bot.settings.home / "files" / "margin-1"
    saved.mkdir(parents=True)
    (saved / "week.png").touch()
    await leave(veteran)
    assert "already deleted" in await veteran.tap("Delete everything")
    await veteran.wait()
    for table in set(await tables(bot)) - NAMES_NOBODY:
        assert await bot.query(f"SELECT * FROM {table}") == [], table
    for path in bot.settings.home.glob("margin.db*"):
        assert b"second line" not in path.read_bytes()
    assert not saved.exists()
    assert not bot.app.resources.catalogues
    assert not await veteran.wait(days=8)


@terminal
async def test_an_old_delete_button_takes_nothing_and_others_keep_theirs(me, bot):
    ana = bot.person("ana")
    await ana.say("/settings zone Berlin")
    await ana.say("/done hers")
    old = (await me.say("/settings delete")).button("Delete everything")
    await me.wait(hours=2)
    assert "Delete all your data?" in await me.press(old)
    await me.tap("Delete everything")
    await bring(me, "margin.json", FORMAT_1.read_bytes())
    assert "already deleted" in await me.press(old)
    assert await bot.query("SELECT count(*) FROM wins") == [(5,)]


@pytest.mark.on("telegram")
async def test_an_owner_is_told_what_leaving_costs_and_is_then_out(me, bot):
    await bot.query("UPDATE people SET owner = 1")
    await bot.restart(access="invite")
    warning = await me.say("/settings delete")
    for words in ("new invite", "You are the owner", "7 more days", "30 days"):
        assert words in warning
    await me.tap("Delete everything")
    assert "invitation" in await me.say("/week")


@terminal
async def test_delete_takes_old_exports_and_leaves_the_fresh_one_and_notebooks(me, bot):
    files = bot.settings.home / "files"
    saved = [
        "margin-1/margin.json",
        "margin-1/wins.csv",
        "margin-2/margin.json",
        "margin-3/a.ipynb",
    ]
    for name in saved:
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        (files / name).touch()
    os.utime(files / saved[0], (0, 0))
    assert f"still in {files / 'margin-2'}" in await leave(me)
    assert sorted(files.glob("*/*")) == [files / name for name in saved[2:]]
