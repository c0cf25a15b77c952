import pytest

from content.track import load_tracks

TRACKS = {track.id: track for track in load_tracks()}


async def test_now_asks_for_a_track_once_and_then_remembers_it(me):
    await me.say("/now")
    await me.tap("YouTube")
    await me.say("/done")
    await me.wait(days=1)
    assert "YouTube, 45 min" in await me.say("/now")


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    ("typed", "until"),
    [
        ("45", "12:45"),
        ("20m", "12:20"),
        *((each, "13:30") for each in ("1h30", "1,5h", "1½ hours", "an hour and a half")),
    ],
)
async def test_now_takes_a_length(me, typed, until):
    assert f"Until {until}" in await me.say(f"/now grad {typed}")


@pytest.mark.on("terminal")
@pytest.mark.parametrize("typed", ["guitar 20m", "labs 20m quickly", "labs 0", "labs 99h"])
async def test_now_starts_nothing_on_words_it_cannot_read(me, bot, typed):
    await me.say(f"/now {typed}")
    assert await bot.query("SELECT * FROM blocks") == []


async def test_a_pick_one_track_offers_its_fallbacks_in_order(me):
    first, *fallbacks = TRACKS["youtube"].actions
    assert first.title in await me.say("/now youtube")
    for action in (*fallbacks, first):
        assert action.title in await me.tap("Something else")


async def test_a_sequence_walks_its_steps(me):
    first, *steps = TRACKS["labs"].actions
    assert first.detail in await me.say("/now labs")
    for action in steps:
        heard = await me.tap("Next step")
        assert action.detail in heard
    assert "Next step" not in heard.labels


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    ("when", "subject"),
    [
        ("Tue 20:00", "Linear algebra"),
        ("Wed 20:00", "Algorithms"),
        ("Fri 01:00", "Systems"),
        ("Sat 20:00", "ML and a paper"),
        ("Sun 12:00", "Free day"),
    ],
)
async def test_a_track_varies_by_study_day(me, when, subject):
    await me.until(when)
    assert subject in await me.say("/now grad")


async def test_another_track_starts_at_once_and_the_first_can_still_count(me):
    await me.say("/now labs")
    await me.wait(minutes=20)
    assert "Until 13:05. Grad school" in await me.say("/now grad")
    assert "Saved: 20 min, Labs" in await me.tap("It counts")
    assert "45 min of Grad school" in await me.until("13:05")


async def test_undoing_a_start_resumes_the_block_it_cut_short(me):
    await me.say("/now labs")
    await me.wait(minutes=20)
    await me.say("/now grad")
    assert "Until 12:45. Labs, 45 min" in await me.tap("Undo")
    assert (await me.until("14:00")).text == "Time. That is 45 min of Labs."


async def test_each_lab_keeps_its_week_until_told(me):
    assert "Eigenfaces 1/4" in await me.say("/now labs")
    await me.say("/done")
    assert "Eigenfaces 1/4" in await me.say("/now labs")
    await me.say("/done")
    await me.tap("Week 1 finished")
    assert "Eigenfaces 2/4" in await me.tap("Week 1 finished")
    assert "USPS digits 1/4" in await me.say("/now lab 3")
    assert "Eigenfaces 2/4" in await me.say("/now faces")


@pytest.mark.on("terminal")
async def test_every_lab_week_is_reachable_by_buttons(me):
    await me.say("/now labs")
    await me.tap("Open lab")
    await me.tap("Change week")
    for lab in TRACKS["labs"].labs:
        for number, week in enumerate(lab.weeks, 1):
            await me.tap("Change lab")
            await me.tap(lab.name)
            assert week.task in await me.tap(f"Week {number}")


@pytest.mark.on("terminal")
async def test_a_finished_lab_leads_to_the_next(me):
    await me.say("/now labs")
    for label in ("Open lab", "Change week", "Week 4", "Done"):
        await me.tap(label)
    assert "Eigenfaces is finished" in await me.tap("Week 4 finished")
    assert "Morphs 1/4" in await me.tap("Morphs")


@pytest.mark.parametrize("track", TRACKS.values(), ids=TRACKS)
async def test_stuck_gives_one_tip_at_a_time(me, track):
    assert (await me.say(f"/stuck {track.id}")).labels == [tip.symptom for tip in track.tips]
    heard = await me.tap(track.tips[0].symptom)
    for tip in track.tips:
        assert [each for each in track.tips if each.advice in heard] == [tip]
        checks = ["Check my work", "Compare two arrays"] if tip.offers_check else []
        assert heard.labels == [*checks, "Another", "Count this and stop"]
        heard = await me.tap("Another")


async def test_count_this_and_stop_saves_the_minutes_so_far(me):
    await me.say("/now grad")
    await me.wait(minutes=12)
    await me.say("/stuck")
    await me.tap("behind")
    assert "Saved: 12 min, Grad school" in await me.tap("Count this")


async def test_count_this_and_stop_with_no_block_saves_once(me):
    await me.say("/stuck youtube")
    await me.tap("Manim")
    assert "Saved: YouTube" in await me.tap("Count this")
    assert "Already saved" in await me.tap("Count this")
