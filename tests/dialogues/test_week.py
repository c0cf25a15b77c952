import pytest

from bot.worker import WorkerError


async def test_a_win_after_midnight_belongs_to_the_evening_before(me):
    await me.say("/plan labs thu fri 8pm")
    await me.until("Thu 20:30")
    await me.say("/done")
    await me.until("Sat 00:30")
    assert "Streak: 2 days" in await me.say("/done late one")
    summary = await me.until("Sun 18:00")
    assert "Fri 5 Mar\n• late one" in summary
    assert "Streak: 2 days" in summary


@pytest.mark.on("terminal")
async def test_the_day_boundary_is_adjustable_and_past_wins_keep_their_days(me):
    await me.until("Tue 05:00")
    await me.say("/done early")
    await me.say("/settings day 6am")
    await me.say("/done late")
    assert "Mon 1 Mar\n• late\nTue 2 Mar\n• early" in await me.say("/week")


@pytest.mark.on("terminal")
async def test_a_week_spans_the_new_year(newcomer, bot):
    me = newcomer
    bot.clock.now = me.moment("2026-12-31 12:00")
    await me.move_to("Europe/Berlin")
    await me.say("/done old year")
    await me.until("2027-01-02 12:00")
    await me.say("/done new year")
    assert "28 Dec – 3 Jan\n2 wins on 2 days" in await me.until("Sun 18:00")


async def test_a_win_after_the_summary_is_mentioned_in_the_next_and_only_there(me):
    await me.say("/done in time")
    await me.until("Sun 21:00")
    await me.say("/done afterwards")
    second = await me.until("Sun 18:00")
    assert "afterwards" in second
    assert "in time" not in second
    await me.say("/help")
    assert "afterwards" not in await me.until("Sun 18:00")


@pytest.mark.on("terminal")
async def test_a_monday_summary_looks_back_and_no_week_is_summed_up_twice(me):
    await me.until("Sun 18:00")
    await me.say("/settings summary mon 8am")
    assert not await me.until("Mon 09:00")
    await me.say("/done second week")
    assert "8 Mar – 14 Mar\n1 win" in await me.until("Mon 08:00")


@pytest.mark.on("terminal")
async def test_the_summary_can_be_turned_off(me):
    await me.say("/settings summary off")
    assert not await me.wait(days=8)


@pytest.mark.on("terminal")
async def test_blocks_are_counted_against_the_plan(me):
    await me.say("/plan labs mon tue wed thu 8pm")
    await me.until("Mon 19:00")
    await me.say("/now labs")
    await me.until("19:45")
    await me.tap("Done")
    await me.until("Tue 20:00")
    await me.tap("Skip")
    await me.until("Sat 10:00")
    await me.say("/now grad 2h")
    await me.until("12:00")
    await me.tap("Done")
    summary = await me.until("Sun 18:00")
    assert "Blocks done: 1 of 4 planned, 1 skipped, 1 unplanned." in summary
    assert "Time: Labs 45 min · Grad school 2 h." in summary


async def test_week_pages_through_all_past_wins(me):
    await me.say("/done 2026-11-03 long ago")
    await me.say("/done now")
    await me.say("/week")
    older = await me.tap("Older")
    assert "Tue 3 Nov\n• long ago" in older
    assert "‹ Older" not in older.labels
    assert "• now" in await me.tap("Newer")


@pytest.mark.on("terminal")
async def test_the_summary_still_comes_if_its_chart_cannot_be_drawn(me, bot, monkeypatch):
    async def crash(job):
        raise WorkerError("crashed")

    monkeypatch.setattr(bot.worker, "run", crash)
    await me.say("/done read")
    summary = await me.until("Sun 18:00")
    assert "• read" in summary
    assert not summary.files


@pytest.mark.on("terminal")
async def test_a_week_of_questions_is_not_called_quiet(me):
    assert "A quiet week" in await me.until("Sun 18:00")
    await me.until("Tue 12:00")
    await me.say("/quiz slope")
    await me.say("2")
    await me.tap("Certain")
    assert "A quiet week" not in await me.until("Sun 18:00")
