"""Merging into a history that is already there, and files that must be refused."""

import asyncio
import json
from io import BytesIO
from pathlib import Path
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.archive import document
from content.own import EXAMPLE

pytestmark = pytest.mark.on("terminal")
EXPORT = (Path(__file__).parents[2] / "fixtures" / "export-1.json").read_bytes()


def changed(table, **values):
    data = json.loads(EXPORT)
    (data[table] if table == "settings" else data[table][0]).update(values)
    return json.dumps(data).encode()


async def test_my_own_choices_stay(me, bot):
    await me.say("/settings daily off")
    await me.say("/track youtube reviewer Ben")
    assert "Yours stays" in await me.send("margin.json", changed("settings", zone="Asia/Tokyo"))
    await me.tap("Import")
    chosen = await bot.query("SELECT zone, daily_at, day_turns FROM people")
    assert chosen == [("Europe/Berlin", None, "05:00:00")]
    assert await bot.query("SELECT value FROM marks") == [("Ben",)]


async def test_clashing_tracks_are_both_kept_with_their_own_wins(me, bot):
    await me.say("/track new guitar")
    await me.say("/done guitar mine")
    assert "My Guitar" in await me.send("margin.json", EXPORT)
    await me.tap("Import")
    assert "nothing to add" in await me.send("margin.json", EXPORT)
    tracks = await bot.query("SELECT track FROM wins WHERE track LIKE '%guitar' ORDER BY id")
    assert tracks == [("guitar",), *[("my-guitar",)] * 3]


async def test_a_track_that_comes_without_wins_does_not_inherit_any(me, bot):
    await me.say("/track new guitar")
    await me.send("wins.csv", b"day,track,note\n2027-02-01,my-guitar,long ago\n")
    await me.tap("Import")
    only_tracks = {"margin_format": 1, "tracks": json.loads(EXPORT)["tracks"]}
    await me.send("margin.json", json.dumps(only_tracks).encode())
    assert "My Guitar" in await me.tap("Import")
    assert await bot.query("SELECT note FROM wins JOIN tracks USING (track)") == []


async def test_an_older_version_of_my_track_does_not_double_its_wins(me, bot):
    await me.send("margin.json", EXPORT)
    await me.tap("Import")
    older = EXAMPLE.read_text().replace("Five open", "Four open")
    assert "New to you: 1 track." in await me.send("a.json", changed("tracks", definition=older))


async def test_a_file_carries_no_role_command_or_experiment(me, bot):
    data = json.loads(changed("answers", onward="/pause", results=None, parameters={"A": 10**9}))
    data["settings"]["owner"] = True
    data["wins"][0] |= {"person_id": 2, "block_id": -1}
    await bot.person("ana").say("/help")
    await me.send("margin.json", json.dumps(data).encode())
    await me.tap("Import")
    assert await bot.query("SELECT DISTINCT onward FROM answers") == [("/quiz",)]
    assert await bot.query("SELECT DISTINCT person_id FROM wins") == [(1,)]
    assert await bot.query("SELECT id FROM people WHERE owner") == []
    assert "det A" in await me.say("/quiz determinant")


async def test_a_bad_export_is_refused_whole_with_its_cause(me, bot):
    many = json.loads(EXPORT)
    many["plans"] = [many["plans"][0] | {"at": f"07:{minute:02}"} for minute in range(41)]
    for data, cause in [
        (changed("wins", note="x" * 4001), "wins, row 1, note"),
        (changed("wins", track="labs 3"), "wins, row 1, track"),
        (changed("answers", givens=[1]), "answers, row 1, givens"),
        (changed("answers", results={"A": [1] * 2**16}), "too large"),
        (changed("answers", prediction=json.loads("[" * 220 + "]" * 220)), "nested too deeply"),
        (changed("steps", record={"a": "\ud800"}), "steps, row 1, record"),
        (changed("steps", record={"a": many["wins"][0]}), "steps, row 1, record"),
        (json.dumps(many | {"blocks": many["wins"]}).encode(), "blocks, row 1"),
        (changed("settings", zone="Mars/Base"), "not a time zone"),
        (changed("tracks", definition="id = "), "Guitar"),
        (json.dumps(many).encode(), "41 plans"),
        (b'{"margin_format": 2}', "format 2"),
        (EXPORT[:900], "damaged at line"),
        (b"[" * 100_000, "damaged"),
    ]:
        refusal = await me.send("margin.json", data)
        assert cause in refusal
        assert "Import" not in refusal.labels
    assert await bot.query("SELECT * FROM wins") == []


async def test_an_archive_that_unpacks_past_the_limit_is_refused(me, monkeypatch):
    monkeypatch.setattr(document, "MAX_BYTES", 2**20)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr("margin.json", EXPORT + b" " * 2**20)
    assert "up to 1 MB" in await me.send("margin.json.zip", packed.getvalue())


async def test_a_pause_comes_back_but_never_silences_a_running_plan(me, bot):
    paused = changed("settings", paused_at="2027-03-01T10:00:00Z")
    await me.say("/plan grad tue 7pm")
    for person in (me, bot.person("ana")):
        await person.send("margin.json", paused)
        await person.tap("Import")
    assert await bot.query("SELECT id FROM people WHERE paused_at IS NOT NULL") == [(2,)]


@pytest.mark.logs_errors
async def test_an_import_that_fails_at_its_end_keeps_nothing(me, bot):
    await me.send("wins.csv", b"day,note\n2026-05-01,one\n2026-05-02,two\n2026-05-03,three\n")
    with patch("bot.commands.settings.data.merging._arm", side_effect=OSError):
        assert "it was not saved" in await me.tap("Import")
    assert await bot.query("SELECT * FROM wins") == []


async def test_two_presses_at_once_import_once(me, bot):
    await me.send("wins.csv", b"day,note\n2027-02-01,read\n2027-02-01,read\n")
    await asyncio.gather(me.tap("Import"), me.tap("Import"))
    assert await bot.query("SELECT note, told FROM wins") == [("read", 1)] * 2


async def test_an_open_order_of_day_and_month_is_asked_about(me, bot):
    asked = await me.send("log.csv", b"Date;Minutes\n01/02/2027;45,0\n")
    assert asked.labels == ["1 February 2027 (day first)", "2 January 2027 (month first)"]
    await me.tap("January")
    await me.tap("Import")
    assert await bot.query("SELECT day, minutes FROM wins") == [("2027-01-02", 45)]


async def test_a_spreadsheet_fills_empty_cells_and_changes_no_other(me, bot):
    for row in (b"UC Davis,MS,Reach,", b"uc davis,M.S.,Safety,31 March 2027"):
        await me.send("list.csv", b"School,Degree,Tier,Deadline\n" + row)
        await me.tap("Import")
    ((cells,),) = await bot.query("SELECT cells FROM records")
    assert json.loads(cells) == {
        "school": "UC Davis",
        "degree": "MS",
        "tier": "Reach",
        "deadline": "2027-03-31",
    }
    assert "UC Davis" in await me.wait(days=1)


async def test_a_spreadsheet_that_fits_nothing_is_told_what_it_lacks(me):
    for name, data, cause in [
        ("list.csv", b"Uni,Degree,Tier\nDavis,MS,Reach\n", "a column headed “School”"),
        ("log.csv", b"Minutes;Note\n20;scales\n", "a column headed “day”"),
        ("log.xlsx", b"PK\x03\x04\xff", "CSV UTF-8"),
    ]:
        assert cause in await me.send(name, data)


@pytest.mark.on("telegram")
async def test_the_caption_of_a_spreadsheet_that_fits_nothing_is_not_lost(me):
    assert "Save as a win" in (await me.send("log.csv", b"a,b\n", "sorted my log")).labels


async def test_notes_are_not_left_behind_unannounced(me, bot):
    assert "head it “note”" in await me.send("a.csv", b"Date,Mins,Piece\n2027-02-01,20,Blues\n")
    await me.send("a.csv", b"Date,Time spent,What I did\n2027-02-01,20,Blues\n")
    await me.tap("Import")
    assert await bot.query("SELECT minutes, note FROM wins") == [(20, "Blues")]


async def test_a_win_edited_since_the_export_does_not_come_back(me, bot):
    await me.say("/done labs frist try")
    files = (await me.say("/settings export")).files
    assert b"former" not in files["margin.json"]
    for part, text in (("Note", "first try"), ("Day", "yesterday"), ("Minutes", "20")):
        await me.tap("Edit")
        await me.tap(part)
        await me.say(text)
    for name in ("margin.json", "wins.csv"):
        assert "nothing to add" in await me.send(name, files[name])

    # Another win of the very same second is still another win.
    other = files["margin.json"].replace(b"frist try", b"something else")
    await me.send("margin.json", other)
    assert "New to you: 1 win" in await me.tap("Keep both")


async def away(me, bot):
    """Somebody with a copy of my data, who stands for me on another Margin."""
    ana = bot.person("ana")
    await ana.send("margin.json", await export_of(me))
    await ana.tap("Import")
    return ana


async def export_of(person):
    return (await person.say("/settings export")).files["margin.json"]


async def edit(person, words, part, text):
    await person.say("/week")
    for label in ("Edit", words, part):
        await person.tap(label)
    await person.say(text)


async def notes_of_mine(bot):
    return [note for (note,) in await bot.query("SELECT note FROM wins WHERE person_id = 1")]


@pytest.mark.parametrize(
    ("part", "text"), [("Note", "first try"), ("Day", "yesterday"), ("Minutes", "20")]
)
async def test_a_win_edited_elsewhere_does_not_come_home_as_a_second(me, bot, part, text):
    await me.say("/done frist try")
    await me.say("/done of the same second")
    ana = await away(me, bot)
    await edit(ana, "frist", part, text)
    await ana.wait(minutes=1)
    await ana.say("/done new")

    asked = await me.send("margin.json", await export_of(ana))
    assert "Yours: Mon 1 Mar, “frist try”" in asked
    assert asked.labels == ["The same", "Keep both"]
    assert "New to you: 1 win." in await me.tap("The same")
    await me.tap("Import")
    assert await notes_of_mine(bot) == ["frist try", "of the same second", "new"]


async def test_a_win_edited_in_both_places_stays_one(me, bot):
    await me.say("/done frist try")
    ana = await away(me, bot)
    await edit(ana, "frist", "Note", "first try")
    await edit(me, "frist", "Minutes", "20")
    await me.send("margin.json", await export_of(ana))
    assert "nothing to add" in await me.tap("The same")


async def test_two_wins_that_only_share_a_second_are_both_kept_and_asked_about_once(me, bot):
    ana = await away(me, bot)
    await me.say("/done mine")
    await ana.say("/done hers")
    await me.send("margin.json", await export_of(ana))
    await me.tap("Keep both")
    await me.tap("Import")
    assert await notes_of_mine(bot) == ["mine", "hers"]
    assert "nothing to add" in await me.send("margin.json", await export_of(ana))
