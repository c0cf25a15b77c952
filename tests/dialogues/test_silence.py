import pytest


@pytest.fixture
async def daily(me):
    await me.say("/plan labs daily 8pm")
    await me.say("/settings summary off")
    return me


async def test_after_three_ignored_nudges_comes_one_question(daily):
    nudges = await daily.wait(days=8)
    assert [len(each.buttons) for each in nudges] == [3, 3, 3, 6, 3, 3, 3, 3]
    await daily.tap("Fewer days")
    assert "Mon–Sat at 20:00" in await daily.tap("Drop Sunday")
    await daily.tap("Fewer still")
    assert "Mon–Fri at 20:00" in await daily.tap("Drop Saturday")


@pytest.mark.on("terminal")
async def test_answering_a_nudge_starts_the_count_again(daily):
    await daily.wait(days=3)
    await daily.tap("Skip")
    assert not (await daily.wait(days=3)).offering("Pause")
    await daily.wait(days=1)
    await daily.tap("Move the time")
    assert "every day at 07:00" in await daily.tap("07:00")


@pytest.mark.on("terminal")
async def test_a_single_day_can_be_thinned_to_every_other_week(me):
    await me.say("/plan labs mon 8pm")
    for _ in range(4):
        await me.until("Mon 20:00")
        await me.say("/help")
    await me.tap("Fewer days")
    assert "every other Mon at 20:00 from Mon 29 Mar" in await me.tap("Every other week")


async def test_after_two_silent_weeks_the_bot_says_once_that_it_goes_quiet(daily):
    heard = await daily.wait(days=60)
    assert len(heard) == 15
    assert "going quiet" in heard[-1].text
    assert "back on" in await daily.say("/help")
    assert len(await daily.wait(days=1)) == 1


@pytest.mark.on("terminal")
async def test_two_tracks_at_one_time_go_quiet_with_one_notice(daily):
    await daily.say("/plan grad daily 8pm")
    assert len((await daily.wait(days=20)).having("going quiet")) == 1


@pytest.mark.on("terminal")
async def test_waiting_for_a_distant_block_is_not_silence(me):
    await me.say("/plan labs 12 april 8pm")
    assert (await me.until("2027-04-12 20:00"))[-1].text.startswith("Eigenfaces")


@pytest.mark.on("terminal")
async def test_a_long_pause_is_not_silence(daily):
    await daily.say("/pause 4 weeks")
    assert (await daily.wait(days=30))[0].text.startswith("Eigenfaces")


async def test_the_word_stop_pauses_even_at_a_prompt(daily):
    await daily.say("/done")
    assert "Paused until you resume" in await daily.say("Stop.")
    assert not await daily.wait(days=20)
    await daily.say("/pause")
    assert "Next nudge: today at 20:00" in await daily.tap("Resume")
    assert len(await daily.until("20:00")) == 1


async def test_a_pause_ends_on_the_day_that_it_echoes(daily):
    await daily.until("Wed 12:00")
    assert "resume Mon 8 Mar" in await daily.say("/pause till monday")
    assert not await daily.until("Mon 19:59")
    assert len(await daily.until("20:00")) == 1


@pytest.mark.on("terminal")
@pytest.mark.parametrize("typed", ["until 3/4", "1m"])
async def test_an_ambiguous_pause_asks(daily, bot, typed):
    asked = await daily.say(f"/pause {typed}")
    assert len(asked.labels) == 2
    assert await bot.query("SELECT paused_at FROM people") == [(None,)]
    assert "Paused" in await daily.press(asked[0].buttons[0])


@pytest.mark.on("terminal")
async def test_undo_brings_back_the_earlier_pause(daily):
    await daily.say("/pause")
    await daily.tap("3 days")
    assert "Shall I keep that" in await daily.say("1 week")
    await daily.say("/pause 2 weeks")
    assert "resume Thu 4 Mar" in await daily.tap("Undo")


@pytest.mark.on("terminal")
async def test_a_pause_silences_a_running_timer_but_not_one_started_during_it(me):
    await me.say("/now labs")
    await me.wait(minutes=5)
    await me.say("/pause 1 week")
    assert not await me.wait(hours=1)
    await me.say("/now grad")
    assert "Time." in await me.wait(hours=1)


async def test_the_daily_nudge_names_todays_blocks_and_the_latest_win(daily):
    await daily.say("/done loaded the faces")
    await daily.until("Tue 07:00")
    await daily.say("/settings daily 8am")
    heard = await daily.until("08:00")
    assert "Today at 20:00 · Eigenfaces 1/4" in heard
    assert "Latest win, Mon 1 Mar: “loaded the faces”" in heard
    await daily.tap("Skip")
    assert not await daily.until("23:00")


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    ("at", "messages"), [("17:59", 2), ("18:00", 1), ("20:00", 1), ("22:00", 1), ("22:01", 2)]
)
async def test_the_daily_nudge_stays_away_from_a_block_nudge(daily, at, messages):
    await daily.say(f"/settings daily {at}")
    assert len(await daily.until("23:30")) == messages


@pytest.mark.on("terminal")
async def test_the_daily_nudge_comes_once_a_day_and_can_be_turned_off(me):
    await me.say("/settings daily 1pm")
    assert len(await me.until("14:00")) == 1
    await me.say("/settings daily 3pm")
    assert not await me.until("Tue 14:59")
    await me.say("/settings daily off")
    assert not await me.until("Sat 12:00")
    assert "Daily nudge: 15:00" in await me.tap("Undo")


@pytest.mark.on("terminal")
async def test_the_daily_nudge_stays_away_from_a_nudge_that_was_skipped(daily):
    await daily.say("/settings daily 21:00")
    await daily.until("20:00")
    await daily.tap("Skip")
    assert not await daily.until("23:00")


@pytest.mark.on("terminal")
async def test_fewer_still_stays_with_its_plan_when_two_become_one(daily):
    await daily.say("/plan labs mon-sat 8pm")
    await daily.say("/plan grad 12 june 7am")
    await daily.wait(days=4)
    await daily.tap("Fewer days")
    await daily.tap("Drop Sunday")
    assert "Labs: Mon–Sat" in await daily.tap("Fewer still")
