"""People type what a button says, and say more than a command asks for."""

import pytest

pytestmark = pytest.mark.on("terminal")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("Start", "Until 20:45"), ("later", "nudge you again"), ("Not today.", "Skipped")],
)
async def test_a_nudge_can_be_answered_in_words(me, typed, answer):
    await me.say("/plan labs mon 8pm")
    await me.until("20:00")
    assert answer in await me.say(typed)


async def test_a_block_can_be_worked_in_words(me):
    await me.say("/now labs")
    assert "What is in the way" in await me.say("I’m stuck")
    await me.wait(minutes=45)
    assert "Saved: 45 min" in await me.say("done!")


async def test_the_word_that_pauses_has_one_that_resumes(me):
    await me.say("stop")
    assert "Paused" in await me.say("week")
    assert "Nudges are back on" in await me.say("resume")


async def test_a_greeting_leads_to_set_up(newcomer):
    assert (await newcomer.say("Hi")).labels[0] == "Set up"


@pytest.mark.parametrize("typed", ["thanks", "ok", "no", "skip"])
async def test_a_courtesy_is_a_note_only_on_request(me, typed):
    await me.say("/done")
    await me.say(typed)
    assert f"• {typed}" not in await me.say("/week")
    await me.tap("Keep as my note")
    assert f"• {typed}" in await me.say("/week")


async def test_news_of_a_journey_offers_its_time_zone(me):
    assert "Shall I keep that" in await me.say("I'm in chapter 3 now")
    await me.say("I'm in Tokyo this week")
    assert "Asia/Tokyo" in await me.tap("Change time zone")


@pytest.mark.parametrize(
    ("note", "track"),
    [
        ("YouTube: wrote the hook", "YouTube"),
        ("yesterday grad school reading", "Grad school"),
        ("video of the morph", "Labs"),
        ("gradient checked", "Labs"),
    ],
)
async def test_a_win_goes_to_the_track_that_opens_its_note(me, note, track):
    await me.say("/plan labs sat 8pm")
    assert f"Saved: {track}," in await me.say(f"/done {note}")


async def test_a_running_block_keeps_its_win(me):
    await me.say("/now labs")
    assert "Saved: Labs" in await me.say("/done youtube lecture on PCA")


async def test_a_guessed_track_can_be_put_right(me):
    await me.say("/plan labs sat 8pm")
    await me.say("/done read OSTEP")
    await me.tap("Wrong track")
    assert "Saved: Grad school" in await me.tap("Grad")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("skip", "Skipped: Grad school, today"),
        ("skip tomorrow", "Skipped: Grad school, Tue 2 Mar"),
        ("skip labs", "Skipped: Labs, Wed 3 Mar"),
        ("skip grad wed", "Skipped: Grad school, Wed 3 Mar"),
        ("skip wed", "Which shall I skip?"),
        ("skip sunday", "Which shall I skip?"),
        ("move grad to 7am", "Grad school: Mon–Wed at 07:00"),
        ("move labs", "When instead?"),
        ("move to 7am", "Which shall I move?"),
        ("Remove labs", "Removed\n• Labs"),
        ("remove grad tue", "Which shall I remove?"),
        ("remove youtube", "nothing to remove"),
    ],
)
async def test_a_plan_can_be_changed_in_one_line(me, typed, answer):
    await me.say("/plan grad mon tue wed 8pm")
    await me.say("/plan labs wed 7am")
    assert answer in await me.say(f"/plan {typed}")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/now youtube ship 20m", "20 min.\n\nShip the video"),
        ("/stuck can't focus", "yesterday's chapter"),
        ("/help ladder", "part of a track"),
        ("/pause on holiday until the 9th", "resume Tue 9 Mar"),
        ("/pause from today until friday", "resume Fri 5 Mar"),
        ("/pause from 15 march to 22 march", "begins at once"),
    ],
)
async def test_a_shortcut_may_say_more(me, typed, answer):
    assert answer in await me.say(typed)
