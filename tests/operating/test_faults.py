"""A locked or full database, a clock that jumps, and rows that are broken."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest

from bot import store
from bot.chat.platform import DeliveryError
from bot.nudges import block
from bot.store import database, lines
from tests.doubles.people import befriend

pytestmark = pytest.mark.on("terminal")


@pytest.fixture(autouse=True)
def _short_patience(monkeypatch):
    monkeypatch.setattr(database, "BUSY_MILLISECONDS", 20)


@pytest.fixture
async def planned(me):
    await me.say("/plan labs daily 8pm")
    return me


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


async def tick(bot):
    for dispatcher in bot.dispatchers:
        for slow in (False, True):
            await dispatcher.drain(slow)
            await dispatcher.settle()


def during_send(person, monkeypatch, step):
    real = person.chat.platform.send

    async def send(*message):
        monkeypatch.setattr(person.chat.platform, "send", real)
        sent = await real(*message)
        await step()
        return sent

    monkeypatch.setattr(person.chat.platform, "send", send)


def nudges(heard):
    return len(heard.offering("Start"))


async def test_a_send_is_recorded_once_the_lock_is_gone(planned, bot, monkeypatch):
    with closing(sqlite3.connect(bot.settings.database)) as other:

        async def lock():
            other.execute("BEGIN IMMEDIATE")

        during_send(planned, monkeypatch, lock)
        with pytest.raises(database.UnavailableError):
            await planned.until("20:00")
    assert nudges(planned.history) == 1
    assert not await planned.hearing(tick(bot))
    assert await bot.query("SELECT state FROM blocks") == [("nudged",)]
    assert await bot.query("SELECT id FROM alarms WHERE claimed_at") == []


async def test_someone_erased_during_a_send_leaves_the_batch_recorded(planned, bot, monkeypatch):
    ana = bot.person("ana")
    await ana.say("/settings zone Berlin")
    await ana.say("/plan labs daily 8pm")
    during_send(planned, monkeypatch, lambda: bot.query("DELETE FROM people WHERE id = 1"))
    await ana.until("20:00")
    assert await bot.query("SELECT person_id, state FROM blocks") == [(2, "nudged")]


async def test_a_lock_is_not_blamed_on_the_alarm(planned, bot):
    bot.clock.now = planned.moment("20:00")
    with locked(bot), pytest.raises(database.UnavailableError):
        await tick(bot)
    assert nudges(await planned.hearing(tick(bot))) == 1
    assert await bot.query("SELECT * FROM failures") == []


@pytest.mark.logs_errors
async def test_only_the_first_in_line_waits_for_a_lock(me, bot):
    with locked(bot):
        assert "not saved" in await me.say("/done one")
        assert await bot.query("PRAGMA busy_timeout") == [(0,)]
    assert "Saved" in await me.say("/done two")
    assert await bot.query("PRAGMA busy_timeout") == [(20,)]
    assert await bot.query("SELECT note FROM wins") == [("two",)]


@pytest.mark.logs_errors
async def test_a_nudge_that_cannot_be_composed_does_not_end_its_series(planned, bot, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(block, "nudge", None)
        assert not await planned.until("21:00")
        assert await bot.query("SELECT failures FROM alarms WHERE name = 'nudge'") == [(0,)]
    assert nudges(await planned.until("Tue 20:00")) == 1


@pytest.mark.logs_errors
async def test_nudges_return_when_a_broken_row_is_mended(planned, bot):
    await bot.query("UPDATE people SET zone = 'Atlantis'")
    assert not await planned.until("23:00")
    await bot.query("UPDATE people SET zone = 'Europe/Berlin'")
    assert nudges(await planned.until("Tue 20:00")) == 1


@pytest.mark.logs_errors
async def test_an_unreadable_alarm_does_not_block_the_queue(planned, bot):
    await bot.query("UPDATE alarms SET name = 'odd', slow = 0, wake_at = 0 WHERE name = 'summary'")
    assert nudges(await planned.until("20:00")) == 1


async def test_a_send_refused_for_good_is_counted(planned, bot, monkeypatch):
    async def refuse():
        raise DeliveryError

    during_send(planned, monkeypatch, refuse)
    await planned.until("21:00")
    assert await bot.query("SELECT attempts FROM failures") == [(1,)]


@pytest.mark.parametrize(("days", "restart"), [(3, False), (3650, True), (-3650, False)])
async def test_a_clock_that_jumps_and_returns_costs_no_nudge(planned, bot, days, restart):
    await planned.say("/plan grad tomorrow 9am")
    await planned.say("/settings daily 14:00")
    await planned.say("/done something to sum up")
    assert nudges(await planned.until("20:10")) == 1
    true_time = bot.clock.now
    bot.clock.now += timedelta(days=days)
    await tick(bot)
    await bot.app.sweep()
    bot.clock.now = true_time
    if restart:
        await bot.restart()
    assert not await planned.hearing(tick(bot))
    week = await planned.until("Sun 21:00")
    assert (nudges(week), len(week.having("Today at"))) == (7, 6)
    assert "1 win on 1 day" in week


async def test_a_jump_is_not_taken_for_weeks_of_silence(planned, bot):
    await planned.until("Wed 20:10")
    true_time, bot.clock.now = bot.clock.now, planned.moment("2027-06-01 20:10")
    assert "going quiet" in await planned.hearing(tick(bot))
    bot.clock.now = true_time
    await tick(bot)
    assert nudges(await planned.until("Thu 20:00")) == 1


async def test_lines_that_wait_for_a_zone_are_bounded(newcomer, bot, monkeypatch):
    monkeypatch.setattr(lines, "MOST_HELD", 1)
    await newcomer.say("/plan labs mon 8pm")
    assert "not saved" in await newcomer.say("/plan labs tue 8pm")
    assert await bot.query("SELECT line FROM held_lines") == [("/plan labs mon 8pm",)]


async def test_the_oldest_long_buttons_lapse(me, bot, monkeypatch):
    monkeypatch.setattr(lines, "MOST_LONG", 2)
    first, *_, last = [await me.say(f"{word} " * 30) for word in ("one", "two", "three")]
    assert "lapsed" in await me.press(first.button("Save"))
    assert "Saved" in await me.press(last.button("Save"))


@pytest.mark.logs_errors
async def test_the_apology_owns_up_to_what_was_saved_before_the_fault(newcomer, bot, monkeypatch):
    await newcomer.say("/done held for the zone")
    monkeypatch.setattr(store.wins, "add", None)
    assert "Some of it was saved" in await newcomer.say("Berlin")
    assert await bot.query("SELECT zone FROM people") == [("Europe/Berlin",)]
    assert "it was not saved" in await newcomer.say("/done another")


@pytest.mark.logs_errors
@pytest.mark.on("telegram")
@pytest.mark.parametrize(
    "damage",
    [
        "people SET zone = 'Atlantis' WHERE id = 2",
        "people SET day_turns = 'noon' WHERE id = 2",
        "wins SET day = '2027-03-0x' WHERE person_id = 2",
    ],
)
async def test_a_broken_member_costs_their_buddy_and_their_group_nothing(planned, bot, damage):
    ana, room = await befriend(planned, "ana"), bot.room("study")
    await ana.say("/plan labs daily 8pm")
    await room.say(planned, "/group on Berlin")
    for person in (planned, ana):
        await room.tap(person, "Join")
        await person.say("/done a win")
    await bot.query(f"UPDATE {damage}")
    assert "Saved" in await planned.say("/done another")
    assert nudges(await planned.until("21:00")) == 1
    posts = len(room.history)
    assert "Your week" in await planned.down_until("Sun 18:00")
    assert len(room.history) == posts + 1
