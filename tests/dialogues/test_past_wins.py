"""Searching past wins, and the year's calendar."""

import re

import pytest

pytestmark = pytest.mark.on("terminal")


async def test_search_takes_signs_as_text_and_ignores_case_in_any_script(me):
    for note in ("100% of a_b", "1000 of acb", "ÜBUNG Straße", "Ana’s proof"):
        await me.say(f"/done {note}")
    for query in ("%", "a_b", "übung STRASSE", "ana's"):
        assert "1 win with" in await me.say(f"/week search {query}")
    assert "No win mentions" in await me.say("/week search ' OR 1=1 --")
    assert "Straße" in await me.say("/week übung")


async def test_search_pages_from_the_newest_and_only_through_my_wins(me, bot):
    rows = "".join(f"2026-05-{day:02},proof no. {day}.\n" for day in range(1, 11))
    await me.send("wins.csv", f"day,note\n{rows}".encode())
    await me.tap("Import")
    await me.say("/week")
    await me.tap("Search")
    first = await me.say("proof")
    assert "no. 10." in first
    assert "no. 2." not in first
    assert "no. 2." in await me.tap("Older")
    assert "No win" in await bot.person("ana").say("/week search proof")


@pytest.mark.on("telegram")
async def test_search_follows_edits_and_takes_words_from_a_tracks_name(me):
    await me.send("wins.csv", b"day,track,note\n2026-05-01,piano,scales\n")
    await me.tap("Import")
    await me.say("/track new Guitar")
    await me.say("/done guitar scales")
    await me.edit("/done guitar ÉTUDES")
    for query in ("études guit", "PIANO scales", "scales"):
        assert "1 win with" in await me.say(f"/week search {query}")
    assert "No win" in await me.say("/week search guitar scales")
    await me.tap("Undo")
    assert "No win" in await me.say("/week search études")


async def test_search_counts_and_pages_within_a_day(me):
    rows = "".join(f"2026-05-0{1 + n % 2},proof no. {n}.\n2026-05-01,other\n" for n in range(12))
    await me.send("wins.csv", f"day,note\n{rows}".encode())
    await me.tap("Import")
    assert "12 wins with “proof”, 1–8" in await me.say("/week search proof")
    assert re.findall(r"no\. (\d+)", (await me.tap("Older")).text) == ["6", "4", "2", "0"]


async def test_search_stops_counting_at_500_and_still_pages_to_the_end(me):
    rows = "2026-05-01,first\n" + "2026-05-02,a proof\n" * 500 + "2026-05-03,the rest\n" * 16
    await me.send("wins.csv", f"day,note\n{rows}".encode())
    await me.tap("Import")
    assert (await me.say("/week search proof")).text.startswith("500 wins with “proof”, 1–8")
    page = await me.say("/week search r")
    while "‹ Older" in page.labels:
        page = await me.tap("Older")
    assert page.text.startswith("Over 500 wins with “r”, 513–517")
    assert page.text.endswith("first")


async def test_the_calendar_shows_twelve_months_and_leads_to_earlier_years(me):
    await me.send("wins.csv", b"day,minutes\n2024-02-29,30\n2026-04-01,45\n2026-04-01,15\n")
    await me.tap("Import")
    shown = await me.say("/week year")
    assert shown.text == "Apr 2026 – Mar 2027\n2 wins on 1 day, 60 min in all."
    assert list(shown.files) == ["year.png"]
    assert "1 win on 1 day" in await me.tap("2024")
