import pytest


@pytest.fixture
async def nudged(me):
    await me.say("/plan labs daily 8pm")
    await me.until("20:00")
    return me


async def test_later_nudges_again(nudged):
    assert (await nudged.tap("Later")).labels == ["15 minutes", "An hour", "Ten minutes now"]
    await nudged.tap("15 minutes")
    await nudged.tap("An hour")
    assert not await nudged.until("20:59")
    assert (await nudged.until("21:00")).labels == ["Start", "Later", "Skip"]


async def test_ten_minutes_now(nudged):
    await nudged.tap("Later")
    assert "Until 20:10" in await nudged.tap("Ten minutes")


async def test_starting_cancels_a_snooze(nudged):
    await nudged.tap("Later")
    await nudged.tap("15 minutes")
    await nudged.tap("Start")
    assert not await nudged.until("20:44")


async def test_a_block_snoozed_past_the_days_turn_keeps_its_day(me):
    await me.say("/settings day midnight")
    await me.say("/plan labs mon 23:30")
    await me.until("23:30")
    await me.tap("Later")
    await me.tap("An hour")
    await me.until("00:30")
    await me.tap("Start")
    await me.wait(minutes=45)
    assert "Mon 1 Mar" in await me.tap("Done")


async def test_start_pressed_twice_is_one_block(nudged):
    await nudged.tap("Start")
    await nudged.until("20:05")
    assert "Until 20:45" in await nudged.tap("Start")
    assert len(await nudged.until("21:30")) == 1


async def test_fifteen_more_minutes_are_added_once(nudged):
    await nudged.tap("Start")
    more = (await nudged.until("20:50")).button("+15")
    assert "Until 21:05" in await nudged.press(more)
    assert "Until 21:05" in await nudged.press(more)
    await nudged.until("21:20")
    assert "Saved: 60 min" in await nudged.tap("Done")


async def test_done_survives_a_restart(nudged, bot):
    await nudged.tap("Start")
    await bot.restart()
    await nudged.until("20:45")
    await bot.restart()
    assert "Saved: 45 min" in await nudged.tap("Done")
    await bot.restart()
    assert "Noted" in await nudged.say("mean face next")


async def test_done_by_command_and_then_by_button_is_one_win(nudged):
    await nudged.tap("Start")
    await nudged.until("20:45")
    await nudged.say("/done")
    assert "Already saved" in await nudged.tap("Done")
    assert "Already saved" in await nudged.say("/done")
    assert "1 win on" in await nudged.say("/week")


async def test_done_early_counts_the_minutes_worked_and_ends_quietly(nudged):
    await nudged.tap("Start")
    await nudged.until("20:20")
    assert "Saved: 20 min" in await nudged.tap("Done")
    assert not await nudged.until("23:00")


async def test_undoing_done_lets_the_block_run_on(nudged):
    await nudged.tap("Start")
    await nudged.until("20:20")
    await nudged.tap("Done")
    await nudged.tap("Undo")
    await nudged.until("20:45")
    assert "Saved: 45 min" in await nudged.tap("Done")
    assert "Already saved" in await nudged.tap("Bring it back")


async def test_done_on_a_block_never_started_invents_no_minutes(nudged):
    await nudged.until("20:50")
    assert "Saved: Labs, Mon 1 Mar." in await nudged.say("/done did it on paper")
    assert "1 of 1 planned" in await nudged.say("/week")


async def test_a_forgotten_block_is_asked_about_once(nudged):
    await nudged.tap("Start")
    assert len(await nudged.until("Tue 19:00")) == 1
    assert "Does it count?" in await nudged.until("20:00")
    assert "Does it count?" not in await nudged.say("/week")
    assert "Saved: 45 min, Labs, Mon 1 Mar" in await nudged.tap("It counts")


async def test_a_forgotten_block_can_be_let_go(me):
    await me.say("/now labs")
    await me.until("Tue 09:00")
    assert "Does it count?" in await me.say("/week")
    await me.tap("Let it go")
    assert "No wins yet" in await me.say("/week")


async def test_no_nudge_while_any_block_runs(me):
    await me.say("/plan labs mon 8pm")
    await me.until("19:50")
    await me.say("/now grad")
    assert not (await me.until("23:00")).offering("Start")


@pytest.mark.parametrize(
    ("track", "done_at", "nudges"),
    [("labs", "21:45", 0), ("labs", "18:55", 1), ("grad", "21:45", 1)],
)
async def test_no_nudge_for_a_block_done_in_the_three_hours_before(me, track, done_at, nudges):
    await me.say("/plan labs mon 22:00")
    await me.until(done_at)
    await me.say(f"/now {track}")
    await me.say("/done")
    assert len(await me.until("22:00")) == nudges


@pytest.mark.on("terminal")
async def test_a_win_for_yesterday_does_not_silence_today(me):
    await me.say("/plan labs mon 13:00")
    await me.say("/done yesterday read")
    assert len(await me.until("13:00")) == 1


@pytest.mark.on("terminal")
async def test_a_single_block_planned_after_a_win_is_nudged(me):
    await me.say("/now labs")
    await me.say("/done")
    await me.wait(minutes=1)
    await me.say("/plan labs in 2 minutes")
    assert len(await me.wait(minutes=2)) == 1


async def test_removing_a_plan_ends_its_snooze(nudged):
    await nudged.tap("Later")
    await nudged.tap("15 minutes")
    await nudged.say("/plan")
    await nudged.tap("Remove")
    await nudged.tap("Labs:")
    assert not await nudged.until("Wed 23:00")


@pytest.mark.on("terminal")
async def test_an_old_nudges_start_begins_a_block_of_today(me):
    await me.say("/plan labs mon 8pm")
    await me.until("Thu 09:00")
    assert "in the past" in await me.tap("Later")
    assert "Until 09:45" in await me.tap("Start")
    assert "Thu 4 Mar" in await me.tap("Done")


@pytest.mark.on("terminal")
async def test_skip_can_be_undone(nudged):
    assert "Next nudge: Tue 2 Mar" in await nudged.tap("Skip")
    assert (await nudged.tap("Undo")).labels == ["Start", "Later", "Skip"]
    assert "skipped" not in await nudged.say("/week")


@pytest.fixture
async def two_tracks(me):
    await me.say("/plan labs daily 8pm for 1h")
    await me.say("/plan grad daily 8pm")
    return me


@pytest.mark.on("terminal")
async def test_now_takes_up_its_own_tracks_nudge_among_several(two_tracks):
    await two_tracks.until("20:00")
    await two_tracks.say("/now labs")
    await two_tracks.until("21:00")
    assert "Saved: 60 min, Labs" in await two_tracks.say("/done")
    assert "Already saved" in await two_tracks.say("/done")


@pytest.mark.on("terminal")
async def test_nudges_for_one_time_count_as_one_and_ask_once(two_tracks):
    nudges = await two_tracks.wait(days=5)
    assert [len(each.buttons) for each in nudges] == [3, 3, 3, 3, 3, 3, 6, 3, 3, 3]


@pytest.mark.on("terminal")
async def test_another_tracks_nudge_does_not_take_the_win(me):
    await me.say("/plan grad mon 13:00")
    await me.say("/now labs")
    await me.until("13:05")
    assert "Saved: 45 min, Labs" in await me.say("/done mean face")
    assert "Grad school" in await me.say("/now")


@pytest.mark.on("terminal")
async def test_undoing_a_win_never_leaves_two_blocks_running(me):
    await me.say("/now labs")
    await me.wait(minutes=10)
    undo = (await me.say("/done")).button("Undo")
    await me.say("/now grad")
    await me.press(undo)
    (end,) = await me.wait(hours=1)
    assert "Grad school" in end.text


@pytest.mark.on("terminal")
async def test_undoing_an_earlier_start_leaves_the_running_block_alone(me):
    await me.say("/now labs")
    undo = (await me.say("/now grad")).button("Undo")
    await me.say("/now youtube")
    await me.press(undo)
    (end,) = await me.wait(hours=2)
    assert "YouTube" in end.text


@pytest.mark.on("terminal")
async def test_undoing_a_short_start_gives_the_block_its_length_back(nudged):
    start = nudged.history.button("Start")
    await nudged.say("/now labs 10m")
    await nudged.tap("Undo")
    assert "Until 20:45" in await nudged.press(start)


@pytest.mark.on("terminal")
async def test_undoing_a_pause_brings_back_a_snooze(nudged):
    await nudged.tap("Later")
    await nudged.tap("An hour")
    await nudged.say("stop")
    await nudged.tap("Undo")
    assert (await nudged.until("21:00")).offering("Start")


@pytest.mark.on("terminal")
async def test_done_after_several_nudges_at_once_is_on_the_last_track(two_tracks):
    await two_tracks.until("20:30")
    assert "Saved: Labs" in await two_tracks.say("/done on paper")
