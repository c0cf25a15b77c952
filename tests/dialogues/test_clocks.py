"""Clock changes, travel and downtime."""

import time
from datetime import UTC, datetime

import pytest

pytestmark = pytest.mark.on("terminal")
everywhere = pytest.mark.on("terminal", "telegram", "discord")


async def in_los_angeles(me, when):
    await me.move_to("America/Los_Angeles")
    await me.say("/settings summary off")
    await me.until(when)


async def nudge_times(me, hours):
    return [
        me.bot.clock.now.astimezone(me.zone).strftime("%d %H:%M %Z")
        for _ in range(2 * hours)
        for _message in await me.wait(minutes=30)
    ]


@pytest.mark.parametrize(
    ("start", "at", "times"),
    [
        ("2027-03-13 12:00", "19:00", ["13 19:00 PST", "14 19:00 PDT", "15 19:00 PDT"]),
        ("2027-03-13 00:00", "02:30", ["13 02:30 PST", "14 03:30 PDT", "15 02:30 PDT"]),
        ("2027-11-06 00:00", "01:30", ["06 01:30 PDT", "07 01:30 PDT", "08 01:30 PST"]),
    ],
)
async def test_a_block_keeps_its_wall_clock_time_across_a_clock_change(newcomer, start, at, times):
    await in_los_angeles(newcomer, start)
    await newcomer.say(f"/plan labs daily {at}")
    assert await nudge_times(newcomer, 70) == times


async def test_half_an_hour_is_half_an_hour_in_the_repeated_hour(newcomer):
    await in_los_angeles(newcomer, "2027-11-07 01:45")
    await newcomer.say("/plan labs in half an hour")
    assert not await newcomer.wait(minutes=29)
    assert len(await newcomer.wait(minutes=1)) == 1


@pytest.fixture
def _host_in_kiritimati(monkeypatch):
    monkeypatch.setenv("TZ", "Pacific/Kiritimati")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.usefixtures("_host_in_kiritimati")
async def test_the_hosts_zone_has_no_effect(me, bot):
    await me.say("/plan labs mon 8pm")
    assert len(await me.hearing(bot.advance(datetime(2027, 3, 1, 19, tzinfo=UTC)))) == 1
    assert "Mon 1 Mar" in await me.say("/done")


@everywhere
async def test_flying_west_brings_no_block_twice_and_redates_nothing(newcomer):
    me = newcomer
    await me.move_to("Europe/London")
    await me.say("/plan labs daily 9am, daily 7pm")
    await me.until("Tue 04:30")
    await me.say("/done before the flight")
    await me.until("12:00")
    await me.move_to("America/Los_Angeles")
    assert await nudge_times(me, 30) == ["02 19:00 PST", "03 09:00 PST"]
    assert "Tue 2 Mar\n• before the flight" in await me.say("/week")


async def test_flying_east_over_a_block_is_no_miss(newcomer):
    me = newcomer
    await in_los_angeles(me, "Mon 10:00")
    await me.say("/plan labs daily 7pm")
    await me.say("/done")
    await me.until("Tue 12:00")
    await me.move_to("Europe/London")
    assert len(await me.until("Wed 19:00")) == 1
    assert "Streak: 2 days" in await me.say("/done")


async def test_a_single_block_is_not_lost_by_flying_past_it(me):
    await me.say("/plan labs today 3pm")
    assert "Next nudge: today at 23:00" in await me.move_to("Asia/Tokyo")
    assert len(await me.until("23:00")) == 1


@everywhere
async def test_a_nudge_after_short_downtime_says_that_it_is_late(me):
    await me.say("/plan labs daily 7pm")
    await me.until("18:55")
    (nudge,) = await me.down_until("19:05")
    assert "late: it was due at 19:00" in nudge.text
    assert not await me.down_until("19:10")


async def test_a_nudge_is_dropped_once_its_block_would_be_over(me):
    await me.say("/plan labs daily 7pm")
    assert not await me.down_until("19:45")


@everywhere
async def test_ten_days_down_bring_no_flood_and_the_schedule_goes_on(me):
    await me.say("/plan labs daily 7pm")
    await me.say("/settings daily 8am")
    await me.say("/now grad")
    assert not await me.down_until("2027-03-11 12:00")
    assert (await me.until("19:00")).labels[:3] == ["Start", "Later", "Skip"]


async def test_long_downtime_that_ends_during_a_block_sends_that_one(me):
    await me.say("/plan labs daily 7pm")
    assert len(await me.down_until("2027-03-11 19:20")) == 1


@pytest.mark.parametrize(("back", "summaries"), [("08 17:59", 1), ("08 18:01", 0)])
async def test_a_summary_may_be_a_day_late(me, back, summaries):
    await me.say("/done read")
    heard = await me.down_until(f"2027-03-{back}")
    assert len(heard.having("1 Mar – 7 Mar")) == summaries


async def test_a_summary_whose_hour_is_flown_over_comes_on_landing(newcomer):
    await newcomer.move_to("America/Los_Angeles")
    await newcomer.say("/done read")
    await newcomer.until("Sun 12:00")
    await newcomer.move_to("Europe/London")
    assert "• read" in await newcomer.wait()
    await newcomer.move_to("America/Los_Angeles")
    assert not await newcomer.wait(days=1)


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo"])
async def test_a_pause_ends_on_its_day_in_any_zone(me, zone):
    await me.say("/plan labs daily 7am, daily 9pm")
    await me.say("/pause until friday")
    await me.move_to(zone)
    assert not await me.until("Fri 06:59")
    assert len(await me.until("07:00")) == 1


async def test_a_pause_ends_on_its_day_when_the_days_turn_moves(me):
    await me.say("/plan labs daily 5am")
    await me.say("/pause until friday")
    await me.say("/settings day 6am")
    assert not await me.until("Sat 04:59")


async def test_a_running_block_keeps_its_length_and_day_across_zones(me):
    await me.say("/now labs")
    await me.move_to("Pacific/Honolulu")
    assert not await me.wait(minutes=44)
    assert "Time." in await me.wait(minutes=1)
    assert "45 min, Labs, Mon 1 Mar" in await me.tap("Done")


async def test_downtime_does_not_bring_the_daily_nudge_and_a_blocks_together(me):
    await me.say("/settings daily 13:00")
    await me.say("/plan labs mon 13:10")
    (nudge,) = await me.down_until("13:20")
    assert "late" in nudge.text
