"""What unasked messages say, and that they do not say it day after day."""

import pytest

pytestmark = pytest.mark.on("terminal")


@pytest.mark.parametrize("track", ["grad", "youtube", "labs"])
async def test_every_headline_is_one_short_sentence(me, track):
    await me.say("/settings summary off")
    await me.say(f"/plan {track} daily 8pm")
    nudges = await me.wait(days=7)
    assert len(nudges) == 7
    for nudge in nudges:
        headline = nudge.text.splitlines()[0]
        assert len(headline) <= 70
        assert headline.count(": ") == headline.count(".") == 1


async def test_the_last_note_stands_above_the_bookmarks(me):
    await me.say("/plan grad tue 8pm")
    await me.say("/now grad")
    await me.say("/done up to 1.2")
    assert "“up to 1.2”\nLinear algebra: Strang, chapter 1\nProb" in await me.until("Tue 20:00")


async def test_the_nudge_after_an_ignored_one_offers_less_once(me):
    await me.say("/plan labs daily 8pm")
    nudges = await me.wait(days=3)
    assert ["ten-minute" in each.text for each in nudges] == [False, True, False]


async def test_tracks_take_turns_on_days_without_a_block(me):
    await me.say("/plan labs sat 8pm")
    await me.say("/plan youtube sun 8pm")
    await me.say("/settings daily 8am")
    dailies = await me.wait(days=2)
    assert len(dailies.having("Eigenfaces")) == len(dailies.having("Hook")) == 1
    assert "Your next block is Sat 6 Mar at 20:00" in dailies


async def test_the_daily_nudge_counts_the_week(me):
    await me.say("/settings daily 8am")
    await me.say("/now labs 20m")
    await me.wait(minutes=20)
    await me.say("/done one")
    await me.say("/done two")
    assert "This week: 2 wins, 20 min." in await me.until("08:00")


@pytest.mark.parametrize("summary", ["Sun 18:00", "Mon 08:00"])
async def test_each_tick_is_in_exactly_one_summary(me, summary):
    await me.say(f"/settings summary {summary}")
    heard = await me.until("Sun 17:00")
    await me.say("/track youtube ladder")
    await me.tap("Identity")
    heard += await me.until("Sun 21:00")
    await me.tap("Tools")
    heard += await me.wait(days=8)
    await me.say("/help")
    heard += await me.wait(days=7)
    assert heard.text.count("Identity") == heard.text.count("Tools") == 1


@pytest.mark.parametrize("zone", ["America/New_York", "Asia/Tokyo"])
async def test_a_journey_neither_loses_nor_repeats_a_tick(me, zone):
    await me.until("Sun 17:00")
    await me.say("/track youtube ladder")
    await me.tap("Identity")
    await me.until("Sun 21:00")
    await me.tap("Tools")
    await me.until("Tue 12:00")
    await me.move_to(zone)
    assert "Ticked: Tools." in await me.until("Sun 18:00")
