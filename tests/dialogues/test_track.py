"""The built-in tracks in full, and how their state feeds the loop."""

import pytest

from content.sections import Blank, Bookmarks, Checklist, Pages, Series, Table
from content.track import load_tracks

pytestmark = pytest.mark.on("terminal")
TRACKS = {track.id: track for track in load_tracks()}
YOUTUBE, GRAD = TRACKS["youtube"], TRACKS["grad"]


def test_the_built_in_tracks_are_whole():
    videos, programs = YOUTUBE.section(Series, "videos"), GRAD.section(Table, "programs")
    assert len(YOUTUBE.section(Checklist, "ladder").entries) == 7
    assert (len(videos.entries), len(videos.stages)) == (10, 5)
    assert all("Lab" in video.detail for video in videos.entries)
    assert len(YOUTUBE.section(Pages, "voice").entries[0].detail.splitlines()) == 4
    assert [blank.id for blank in YOUTUBE.all(Blank)] == ["positioning", "reviewer"]
    assert len(GRAD.section(Bookmarks, "pillars").entries) == 5
    assert len({mark for subject in GRAD.cadence for mark in subject.bookmarks}) == 5
    assert [len(group.rows) for group in programs.suggestions] == [9, 13]
    fields = [c.id for c in programs.columns if c.type == "text" and c.id not in programs.key]
    assert fields == ["faculty", "admissions", "fit", "contact", "warnings"]
    assert GRAD.section(Pages, "sources").entries[0].detail.count("•") == 5


def words_of(value):
    if isinstance(value, dict):
        for key, each in value.items():
            if key not in ("id", "kind", "type", "aliases", "days", "bookmarks", "shape", "key"):
                yield from words_of(each)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from words_of(each)
    elif isinstance(value, str):
        yield value.replace("{reviewer}", "your reviewer")


@pytest.mark.parametrize("track", [YOUTUBE, GRAD], ids=lambda track: track.id)
async def test_every_word_of_a_track_is_reachable_by_buttons(me, track):
    await me.say("/track grad papers")
    await me.tap("Add a paper")
    await me.say("A paper")
    # Buttons that only change something lead to no new words.
    acts = ("Undo", "Remove", "Edit", "Share", "Work now", "Count", "Back", "☐", "On to", "Reach")
    rows = [row.key[0] for t in track.all(Table) for group in t.suggestions for row in group.rows]
    acts += ("Match", "Safety", "MS\n", "PhD\n", *(f"{row}\n" for row in rows[1:]), "Hook")
    waiting, seen, said = [await me.say(f"/track {track.id}")], set(), []
    while waiting:
        heard = waiting.pop()
        said += [heard.text, *heard.labels]
        assert len(heard.labels) <= (8 if "Tap to tick" in heard else 6)
        assert len(heard.text) < 1000
        for button in heard[-1].buttons:
            key = (button.label, *heard.labels) if button.label == "More" else button.label
            if key not in seen and not f"{button.label}\n".startswith(acts):
                seen.add(key)
                waiting.append(await me.press(button))
    said = "\n".join(said)
    assert [each for each in words_of(track.model_dump()) if each not in said] == []


async def test_the_labs_track_leads_to_the_labs(me):
    heard = await me.say("/track labs")
    assert "Eigenfaces 1/4" in heard
    assert heard.labels[0] == "Open the labs"


async def test_the_nudge_names_the_script_and_done_moves_its_beat(me):
    await me.say("/plan youtube daily 8pm")
    assert "Hook (1/5).\nScript: “Where the row-by-column rule" in await me.until("20:00")
    await me.tap("Start")
    button = (await me.tap("Done")).button("Hook finished")
    await me.press(button)
    await me.press(button)
    assert "Wrong intuition (2/5)" in await me.until("20:00")


async def test_each_script_keeps_its_own_beat(me):
    await me.say("/track youtube script")
    await me.tap("Hook finished")
    await me.tap("Back")
    await me.tap("Another topic")
    assert "“Heaps”, beat 1/5" in await me.say("Heaps")
    assert "beat 2/5" in await me.tap("Undo")


async def test_a_written_script_leads_on_to_its_scene(me):
    await me.say("/track youtube script")
    await me.tap("Set the beat")
    await me.tap("Artifact")
    await me.tap("Back")
    assert "Next script" in (await me.tap("Artifact finished")).labels
    assert "Manim scene for the script.\nScript: “Where the" in await me.say("/now youtube")


async def test_the_reviewer_is_named_where_shipping_is_described(me):
    await me.say("/track youtube reviewer Ana {x}")
    assert "unlisted to Ana {x}" in await me.say("/track youtube ladder")
    await me.say("/now youtube")
    for _ in range(4):
        heard = await me.tap("Something else")
    assert "unlisted to Ana {x}" in heard


async def test_text_typed_after_leaving_a_blank_does_not_fill_it(me):
    await me.say("/track youtube positioning")
    await me.tap("Back")
    assert "Save as a win" in (await me.say("read chapter 3")).labels


async def test_the_nudge_names_the_days_bookmark_and_done_moves_it(me):
    await me.say("/settings summary off")
    await me.say("/plan grad wed 8pm")
    assert "Bookmark: CLRS, chapter 1\n" in await me.until("Wed 20:00")
    await me.tap("Start")
    await me.tap("Done")
    await me.tap("Move the bookmark")
    assert "CLRS, chapter 2" in await me.tap("On to")
    await me.say("/track grad pillars")
    await me.tap("Algorithms")
    await me.say("14")
    assert "Bookmark: CLRS, chapter 14\n" in await me.until("Wed 20:00")


async def test_the_summary_shows_only_that_weeks_rungs_and_lab_weeks(me):
    await me.say("/track youtube ladder")
    await me.tap("Identity")
    await me.tap("Tools")
    await me.tap("Undo")
    for _ in range(2):
        await me.say("/now labs")
        await me.tap("Done")
        await me.tap("finished")
    await me.tap("Undo")
    summary = await me.until("Sun 18:00")
    assert "Ladder, 1 of 7. Ticked: Identity." in summary
    assert "Finished: Eigenfaces week 1." in summary
    following = await me.until("Sun 18:00")
    assert "Your week" in following
    assert "Ticked" not in following
    assert "Finished" not in following


async def add_program(me, typed, deadline=None):
    await me.say("/track grad programs")
    await me.tap("Add a program")
    heard = await me.say(typed)
    if deadline:
        await me.tap("Deadline")
        heard = await me.say(deadline)
    return heard


async def test_a_program_is_keyed_by_school_and_degree(me):
    assert "Added" in await add_program(me, "UC Davis, MS")
    assert "already" in await add_program(me, "uc davis m.s.")
    assert "Added" in await add_program(me, "UC Davis - Ph.D.")
    assert "Which degree at UC, Irvine?" in await add_program(me, "UC, Irvine")
    assert "UC, Irvine, MEng" in await me.say("MEng")
    await me.tap("Tier")
    await me.tap("Reach")
    assert "3 programs.\nReach 1/3 · Match 0/5 · Safety 0/3" in await me.say("/track programs")


async def test_a_removed_program_comes_back_whole(me):
    await add_program(me, "SJSU, MS", "15 dec")
    while "Remove" not in (await me.tap("More")).labels:
        pass
    await me.tap("Remove")
    assert "Wed 15 Dec" in await me.tap("Undo")


async def test_a_deadline_with_no_other_message_gets_three_daytime_notices(me, bot):
    await me.say("/settings summary off")
    await add_program(me, "SJSU, MS", "April 1st")
    for day, words in [("03-02", "in 30 days"), ("03-25", "in 7 days"), ("03-31", "tomorrow")]:
        assert await me.until(f"2027-{day} 09:59") == []
        (notice,) = await me.until("10:00")
        assert notice.text == f"Deadline: SJSU, MS · Thu 1 Apr, {words}."
    assert await me.until("2027-05-01 12:00") == []
    assert await bot.query("SELECT * FROM alarms") == []


async def test_a_deadline_rides_in_one_of_the_days_nudges(me):
    await add_program(me, "SJSU, MS", "9 march")
    await me.say("/plan grad tue 8pm")
    await me.say("/plan labs tue 8pm")
    heard = await me.until("Wed 20:00")
    assert len(heard) == 2
    assert len(heard.having("Tue 9 Mar, in 7 days").offering("Start")) == 1


async def test_a_deadline_waits_out_a_pause_and_downtime(me):
    await add_program(me, "SJSU, MS", "9 march")
    await me.say("/pause until thursday")
    assert await me.until("Wed 23:00") == []
    assert await me.down_until("Thu 23:00") == []
    assert "in 4 days" in await me.until("Fri 10:00")
    assert "Deadline" not in await me.until("Sun 23:00")


async def test_an_ambiguous_deadline_is_asked_about(me):
    assert (await add_program(me, "SJSU, MS", "4/5")).labels == ["Mon 5 Apr", "Tue 4 May"]
    assert "Tue 4 May, in 64 days" in await me.tap("4 May")


async def test_the_whole_ladder_is_ticked_from_one_screen(me):
    rungs = (await me.say("/track youtube ladder"))[-1].buttons[:-1]
    for rung in rungs:
        heard = await me.press(rung)
    assert "7 of 7" in heard


async def test_the_list_of_tracks_details_only_those_that_were_taken_up(me):
    assert "Grad school · Today: " in await me.say("/track")
    await me.say("/plan youtube tue 8pm")
    heard = await me.say("/track")
    assert "Also here: Grad school, Labs." in heard
    assert heard.labels[0] == "YouTube"
