import pytest

pytestmark = pytest.mark.on("terminal")


async def win_on_days(me, days):
    for _ in range(days):
        await me.until("20:30")
        heard = await me.say("/done")
    return heard


@pytest.fixture
async def on_a_streak(me):
    await me.say("/plan labs daily 8pm")
    assert "Streak: 3 days" in await win_on_days(me, 3)
    return me


@pytest.mark.on("terminal", "telegram", "discord")
async def test_a_pause_keeps_the_streak_and_sends_nothing(me):
    await me.say("/plan labs daily 8pm")
    await me.say("/settings daily 8am")
    await win_on_days(me, 10)
    await me.say("/pause until 2027-03-18")
    assert not await me.until("2027-03-18 07:59")
    assert "Streak: 11 days" in await win_on_days(me, 1)


async def test_an_unplanned_day_does_not_break_it(me):
    await me.say("/plan labs mon thu 8pm")
    await win_on_days(me, 1)
    await me.until("Thu 12:00")
    assert "Streak: 2 days" in await win_on_days(me, 1)


@pytest.mark.parametrize("answer", ["Skip", "stop"])
async def test_a_nudge_answered_by_skip_or_a_pause_does_not_break_it(on_a_streak, answer):
    me = on_a_streak
    await me.until("20:30")
    await (me.tap(answer) if answer == "Skip" else me.say(answer))
    await me.until("12:00")
    await me.say("/pause resume")
    assert "Streak: 4 days" in await win_on_days(me, 1)


async def test_a_break_is_never_announced_but_a_comeback_is(on_a_streak):
    me = on_a_streak
    assert "treak" not in await me.wait(days=2)
    back = await win_on_days(me, 1)
    assert "Good to have you back" in back
    assert "treak" not in back
    assert "back" not in await me.say("/done another")


async def test_a_win_filed_late_mends_it(on_a_streak):
    me = on_a_streak
    await me.until("Fri 12:00")
    assert "Streak: 4 days" in await me.say("/done yesterday did it on paper")


async def test_a_win_on_any_track_keeps_it(on_a_streak):
    me = on_a_streak
    await me.until("09:00")
    await me.say("/now grad")
    await me.say("/done")
    await me.until("Fri 12:00")
    assert "Streak: 5 days" in await win_on_days(me, 1)


async def test_downtime_does_not_break_it(on_a_streak):
    await on_a_streak.down_until("Sat 12:00")
    assert "Streak: 4 days" in await win_on_days(on_a_streak, 1)


async def test_a_pause_just_after_the_days_turn_still_answers_the_nudge(on_a_streak):
    me = on_a_streak
    await me.say("/settings day midnight")
    await me.until("20:30")
    await me.tap("Later")
    await me.until("23:30")
    await me.tap("An hour")
    await me.until("00:35")
    await me.say("/pause 3 hours")
    assert "Streak: 4 days" in await win_on_days(me, 1)


async def test_a_pause_in_the_middle_of_a_block_keeps_it(on_a_streak):
    me = on_a_streak
    await me.until("20:00")
    await me.tap("Start")
    await me.say("/pause until friday")
    await me.until("Fri 12:00")
    assert "Streak: 4 days" in await win_on_days(me, 1)
