"""Four weeks of a working adult on all three tracks."""

import pytest

pytestmark = pytest.mark.on("terminal")


async def test_four_weeks_around_a_job(newcomer):
    me = newcomer
    await set_up(me)
    await a_week_of_late_nights(me)
    await a_week_in_new_york(me)
    await a_week_off(me)
    await the_week_back(me)


async def set_up(me):
    await me.say("/start")
    await me.tap("Grad school")
    await me.say("im in berlin")
    assert "First nudge: today at 20:00" in await me.say("mon and thurs 8pm")
    await me.say("/plan labs wed 11:30pm")
    await me.say("/plan yt sat 10am")

    await me.say("/track grad programs")
    await me.tap("PhD suggestions")
    await me.tap("UW")
    await me.tap("Deadline")
    assert "Sat 20 Mar" in await me.say("march 20")


async def block(me, at):
    """Two taps. Returns the nudge and the receipt."""
    nudge = (await me.until(at)).offering("Start")[-1]
    await me.tap("Start")
    await me.wait(minutes=45)
    return nudge.text, await me.tap("Done")


async def a_week_of_late_nights(me):
    nudge, _ = await block(me, "Mon 20:00")
    assert "Strang, chapter 1" in nudge
    await me.say("dot products done; next, elimination")
    await me.tap("Bookmark: Linear algebra")
    await me.tap("On to")

    _, saved = await block(me, "Wed 23:30")
    assert "Saved: 45 min, Labs, Wed 3 Mar" in saved
    await me.say("thanks")
    await me.tap("Week 1 finished")

    # Thursday's nudge goes unanswered.
    nudge, saved = await block(me, "Sat 10:00")
    assert "Hook (1/5)" in nudge
    assert "Good to have you back" in saved
    await me.tap("Hook finished")

    summary = await me.until("Sun 18:00")
    assert "Blocks done: 3 of 4 planned" in summary
    assert "Finished: Eigenfaces week 1" in summary
    assert "thanks" not in summary


async def a_week_in_new_york(me):
    await me.until("Mon 12:00")
    await me.move_to("America/New_York")
    nudge, _ = await block(me, "Mon 20:00")
    assert "next, elimination" in nudge
    assert "Strang, chapter 2" in nudge
    assert "Skipped: Labs" in await me.say("/plan skip wed")

    await me.until("Thu 20:00")
    assert "Skipped" in await me.say("not tonight")
    await me.until("Fri 12:00")
    assert "Saved: YouTube" in await me.say("/done youtube: wrong intuition drafted on the train")
    await me.tap("Wrong intuition finished")
    await me.tap("Ladder")
    await me.tap("Identity")

    assert "UW, PhD · Sat 20 Mar, in 7 days" in await me.until("Sat 10:00")
    await me.tap("Skip")
    summary = await me.until("Sun 18:00")
    assert "Ticked: Identity" in summary
    assert "Streak: 3 days" in summary


async def a_week_off(me):
    assert "resume Mon 22 Mar" in await me.say("/pause on holiday until 22 march")
    await me.move_to("Europe/Berlin")
    assert not await me.until("2027-03-22 03:59")


async def the_week_back(me):
    _, saved = await block(me, "Mon 20:00")
    assert "Streak: 4 days" in saved

    assert "Eigenfaces 2/4" in await me.until("Wed 23:30")
    await me.say("start")
    assert "Does it count?" in await me.until("Thu 20:00")
    await me.tap("It counts")

    nudge, _ = await block(me, "Sat 10:00")
    assert "Derivation (3/5)" in nudge
    assert "3 wins on 3 days" in await me.say("/week")
    assert "8 Mar – 14 Mar" in await me.tap("Older")
    assert "Mon 1 Mar" in await me.say("/week search elimination")
