"""Tracks that people make, edit, hide and pass on, and those that an operator adds."""

from unittest.mock import patch

import pytest

from bot.commands.track.making import MAX_TRACKS
from bot.errors import OperatorError
from content import own
from content.own import EXAMPLE

terminal = pytest.mark.on("terminal")
GUITAR = EXAMPLE.read_bytes()


async def test_a_track_is_built_in_chat_and_passed_to_a_friend(me, bot):
    await me.say("/track new guitar")
    await me.say("Scales: ten slow minutes\nLearn four bars")
    await me.tap("Tips")
    await me.say("Sore fingers: strum muted strings")
    await me.tap("Ladder")
    await me.say("Open chords, One whole song")
    await me.say("/track guitar")
    await me.tap("Share")
    data = (await me.tap("Download")).files["guitar.toml"]

    ana = bot.person("ana")
    assert "2 actions, 1 tip, 2 rungs" in await ana.send("guitar.toml", data)
    assert "Guitar" not in (await ana.say("/track")).labels
    await bot.restart()
    await ana.tap("Import")
    assert "already have" in await ana.tap("Import")
    await ana.say("/stuck guitar")
    assert "strum muted strings" in await ana.tap("Sore fingers")


@terminal
@pytest.mark.parametrize(
    "name", ["吉他", "Learn To Sail A Very Small Boat", "Monday", "Video", "🎸", "C++"]
)
async def test_a_track_works_like_any_other_whatever_its_name(me, name):
    await me.say(f"/track new {name}")
    await me.say("Practise, Listen")
    heard = await me.say(f"/plan {name} tue 8pm")
    if name == "Monday":
        assert heard.labels == ["Monday: tue 8pm", "Pick a track for Monday tue 8pm"]
        heard = await me.tap("Monday: tue")
    assert f"{name}: Tue at 20:00" in heard
    assert f"Practise.\n{name}, 45 min." in await me.until("Tue 20:00")
    await me.tap("Start")
    assert "Count this and stop" in (await me.tap("Stuck")).labels
    await me.wait(minutes=20)
    await me.say("/done a good one")
    assert f"{name}, 10 min" in await me.say(f"/now {name} 10m")
    week = await me.say("/week")
    assert f"{name} 20 min" in week
    assert "Eigenfaces" not in me.history


@terminal
async def test_a_name_does_not_swallow_a_weekday_or_a_built_in_track(me):
    await me.say("/track new Wedding speech")
    assert "My Labs" in await me.say("/track new labs")
    await me.say("/now labs")
    assert "• Labs: Wed at 20:00" in await me.say("/plan wed 8pm")
    assert "• My Labs: Fri" in await me.say("/plan my labs fri 8pm")


@terminal
async def test_set_up_can_begin_with_a_track_of_ones_own(newcomer):
    await newcomer.say("/start")
    await newcomer.tap("Make my own")
    await newcomer.say("Guitar")
    await newcomer.say("Scales")
    await newcomer.tap("Plan it")
    await newcomer.say("Berlin")
    assert "Guitar: Mon–Fri at 20:00" in await newcomer.tap("Weeknights")


@terminal
async def test_cards_that_would_make_a_track_too_large_to_read_again_are_refused(me, bot):
    await me.say("/track new sets")
    await me.say("Read")
    await me.tap("Cards")
    # The last lot fits as typed, but not with the hint and explanation that each card gets.
    for numbers in (range(30), range(30, 60)):
        assert "Saved" in await me.say("\n".join(f"Why {n}? {'x' * 590}" for n in numbers))
    refusal = await me.say("\n".join(f"Why {n}? {'x' * 400}" for n in range(60, 95)))
    assert "up to 64 KB. Nothing has changed" in refusal
    await bot.restart()
    await me.say("/track sets")
    assert "60 cards" in await me.tap("Edit")


@terminal
async def test_cards_are_asked_as_written_and_come_back_for_review(me, bot):
    await me.say("/track new sets")
    await me.say("Read")
    await me.tap("Cards")
    await me.say("What is {x} ∪ {{}}? {x, {}}\nWhat is ∅? Nothing")
    await me.say("/settings daily 8am")
    assert "What is {x} ∪ {{}}?" in await me.say("/quiz")
    assert "{x, {}}" in await me.tap("Show me")
    await me.tap("Missed")
    assert "What is ∅?" in await me.say("/quiz sets")
    assert "One question · Sets\nWhat is {x}" in await me.until("Wed 08:00")
    assert "Quiz: 0 of 1 right" in await me.until("Sun 18:00")
    assert "no lesson" in await bot.person("ana").say("/quiz sets-cards")


async def option(me, track, label):
    heard = await me.say(f"/track {track}")
    while not heard.offering("Share, copy or hide"):
        heard = await me.tap("More")
    await me.tap("Share")
    return await me.tap(label)


@terminal
async def test_a_hidden_track_sleeps_and_keeps_its_history(me, bot):
    await me.say("/plan youtube daily 8pm")
    await me.say("/done wrote a hook")
    undo = (await option(me, "youtube", "Hide")).button("Undo")
    assert await me.until("Tue 21:00") == []
    assert "YouTube" not in (await me.say("/plan")).labels
    assert "wrote a hook (YouTube)" in await me.say("/week")
    assert "YouTube" in (await bot.person("ana").say("/track")).labels
    await me.press(undo)
    assert "YouTube, 45 min" in await me.until("20:00")


@terminal
async def test_a_removed_track_keeps_its_name_and_lends_its_wins_to_no_other(me):
    await me.say("/track new guitar")
    await me.say("/done old note")
    await option(me, "guitar", "Remove")
    assert "old note (Guitar)" in await me.say("/week")
    await me.say("/track new guitar")
    assert "old note" not in await me.say("/now guitar")


@terminal
async def test_an_edited_built_in_track_keeps_its_labs_and_is_ones_own(me, bot):
    await me.say("/track labs")
    await me.tap("Edit")
    await me.tap("Actions")
    await me.say("Tidy up")
    heard = await me.say("/now labs")
    assert "Eigenfaces 1/4" in heard
    assert "Commit › Tidy up" in heard
    ana = bot.person("ana")
    await ana.say("/settings zone Berlin")
    assert "Tidy" not in await ana.say("/now labs")
    undo = (await option(me, "labs", "Drop my edits")).button("Undo")
    assert "Tidy" not in await me.say("/now labs")
    await me.press(undo)
    assert "Tidy" in await me.say("/now labs")


@terminal
async def test_a_copy_begins_afresh_and_is_made_once(me):
    await me.say("/track youtube ladder")
    await me.tap("Identity")
    await option(me, "youtube", "Copy")
    await option(me, "youtube", "Copy")
    assert "Ladder: 0 of 7" in await me.say("/track my youtube")
    assert (await me.say("/track")).text.count("YouTube") == 2


@terminal
async def test_retyping_a_ladder_keeps_its_ticks(me):
    await me.say("/track new")
    await me.tap("example")
    await me.tap("Import")
    await me.say("/track guitar ladder")
    await me.tap("Five open")
    await me.say("/track guitar")
    await me.tap("Edit")
    await me.tap("Ladder")
    await me.tap("Replace all")
    await me.say("1. Tune up\n2. five open chords")
    assert "☑ 2. Five open chords" in await me.say("/track guitar ladder")


@terminal
async def test_a_file_never_overwrites(me):
    await me.say("/track new guitar")
    assert "would be My Guitar" in await me.send("from ana.txt", GUITAR)
    await me.tap("Import")
    assert "Work on Guitar" in await me.say("/now guitar")
    assert "two chords" in await me.say("/now my guitar")


@terminal
async def test_a_faulty_file_is_refused_with_its_name_key_and_cause(me):
    heard = await me.send("g.toml", GUITAR.replace(b"minutes = 20", b"minutes = 0"))
    assert "g.toml: minutes: Input should be greater than or equal to 1" in heard


@terminal
async def test_there_is_a_limit_to_tracks(me):
    for number in range(MAX_TRACKS):
        await me.say(f"/track new Song {number}")
    assert f"up to {MAX_TRACKS} tracks" in await me.say("/track new one more")


@terminal
async def test_a_broken_stored_track_is_named_and_stops_nothing_else(me, bot):
    await me.say("/track new guitar")
    await me.say("/plan guitar mon 7pm")
    await me.say("/plan labs mon 8pm")
    await bot.query("UPDATE tracks SET definition = 'id = 1'")
    assert "no longer read Guitar: id:" in await me.say("/track")
    assert "no longer" not in await bot.person("ana").say("/track")
    assert len(await me.until("20:00")) == 1
    await me.tap("Drop Guitar")
    assert "no longer" not in await me.say("/track")


@terminal
async def test_tracks_are_read_once_and_not_for_each_message(me, bot):
    await me.say("/track new guitar")
    statements = []
    await bot.app.resources.database.connection.set_trace_callback(statements.append)
    await me.say("/now guitar")
    await bot.person("ana").say("/now labs")
    assert statements
    assert [each for each in statements if "FROM tracks" in each] == []


@terminal
async def test_a_change_to_a_track_parses_none_again_and_leaves_no_old_copy(me, bot):
    await me.say("/track new guitar")
    with patch.object(own, "stored", wraps=own.stored) as parse:
        await me.say("/track new chess")
    assert not parse.called
    assert len(bot.app.resources.catalogues) == 1
    assert "Guitar" in await me.say("/now guitar")


@terminal
@pytest.mark.parametrize("place", ["guitar.toml", "tracks/guitar.toml"])
async def test_an_operators_folder_adds_tracks_for_everybody(me, bot, tmp_path, place):
    for folder in ("tracks", "lessons"):
        (tmp_path / folder).mkdir()
    (tmp_path / place).write_bytes(GUITAR)
    await bot.restart(content=tmp_path)
    assert "two chords" in await me.say("/now guitar")
    (tmp_path / place).write_bytes(GUITAR.replace(b'id = "guitar"', b'id = "labs"'))
    with pytest.raises(OperatorError, match=r"guitar\.toml: id: there is already a track labs"):
        await bot.restart()


@terminal
async def test_a_list_can_be_sent_a_line_at_a_time_until_work_begins(me):
    await me.say("/track new guitar")
    await me.say("scales")
    assert "2 actions" in await me.say("learn a song")
    assert "Scales" in await me.tap("Work now")
    assert "Save as a win" in (await me.say("got through G major")).labels
    assert "Guitar · First action: Scales" in await me.say("/track")


@terminal
async def test_many_tracks_are_offered_a_screen_at_a_time(me):
    for number in range(MAX_TRACKS):
        await me.say(f"/track new Song {chr(65 + number)}")
    await me.say("/done one")
    await me.tap("Edit")
    screens = [await me.tap("Track")]
    while "More tracks" in screens[-1].labels:
        screens.append(await me.tap("More tracks"))
    assert [len(each.labels) for each in screens] == [5, 5, 5, 5, 3]
    assert "YouTube" in await me.tap("YouTube")


@terminal
async def test_quiz_offers_cards_to_somebody_with_only_a_track_of_their_own(me):
    await me.say("/track new guitar")
    assert "Guitar has no question cards yet" in await me.say("/quiz")
    await me.tap("Add cards")
    await me.say("Lowest string? E")
    assert "Lowest string?" in await me.say("/quiz")
