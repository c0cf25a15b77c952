import asyncio
from time import monotonic

import aiohttp
import pytest

from bot.chat.pacer import Pacer
from bot.chat.platform import MaybeSentError, NotSentError

pytestmark = pytest.mark.on("telegram", "discord")


@pytest.fixture
async def planned(me):
    await me.say("/plan labs daily 8pm")
    return me


async def test_a_nudge_that_fails_twice_is_delivered_once(planned):
    planned.chat.fail_next(2)
    assert not await planned.until("20:00")
    assert len(await planned.until("23:00")) == 1


async def test_a_nudge_is_not_retried_into_a_pause(planned):
    planned.chat.fail_next(1)
    await planned.until("20:00")
    await planned.say("stop")
    assert not await planned.until("23:00")


@pytest.mark.parametrize("arrived", [True, False])
async def test_an_unclear_send_is_repeated_only_where_that_cannot_double(
    planned, platform, monkeypatch, arrived
):
    real = planned.chat.platform.send

    async def unclear_once(*message):
        monkeypatch.undo()
        if arrived:
            await real(*message)
        raise MaybeSentError from aiohttp.SocketTimeoutError()

    monkeypatch.setattr(planned.chat.platform, "send", unclear_once)
    assert len(await planned.until("23:00")) == (arrived or platform == "discord")
    assert len(await planned.until("Tue 20:00")) == 1


async def test_a_send_in_flight_at_a_crash_is_never_doubled(planned, bot, monkeypatch):
    real = planned.chat.platform.send

    async def send_and_die(*message):
        await real(*message)
        running.cancel()
        asyncio.current_task().cancel()
        await asyncio.sleep(0)

    monkeypatch.setattr(planned.chat.platform, "send", send_and_die)
    running = asyncio.create_task(planned.until("20:00"))
    await asyncio.wait([running])
    assert await bot.query("SELECT name FROM alarms WHERE claimed_at") == [("nudge",)]
    await planned.down_until("20:00:20")
    await planned.until("Tue 20:00")
    assert len(planned.history.offering("Start")) == 2


async def test_a_block_removed_while_its_nudge_is_in_flight_does_not_return(planned, monkeypatch):
    async def removed_meanwhile(*message):
        monkeypatch.undo()
        await planned.tap("Undo")
        raise NotSentError

    monkeypatch.setattr(planned.chat.platform, "send", removed_meanwhile)
    assert not (await planned.until("Thu 23:00")).offering("Start")


async def test_one_person_blocking_the_bot_affects_nobody_else(bot, caplog):
    ana, ben, cy = people = [bot.person(name) for name in ("ana", "ben", "cy")]
    for person in people:
        await person.say("/settings zone Berlin")
        await person.say("/done kept")
        await person.say("/plan labs daily 8pm")
    ben.chat.block("ben")
    await ana.until("Wed 23:00")
    assert [len(each.history.offering("Start")) for each in people] == [3, 0, 3]
    assert caplog.text.count("UnreachableError") == 1

    ben.chat.unblock("ben")
    back = await ben.say("/week")
    assert "could not reach you" in back
    assert "• kept" in back
    assert len(await ben.until("Thu 20:00")) == 1
    assert len(cy.history.offering("Start")) == 4


@pytest.mark.on("discord")
async def test_closed_direct_messages_are_found_at_set_up(newcomer):
    newcomer.chat.block("me")
    assert "can't send you a direct message" in await newcomer.say("/start")
    newcomer.chat.unblock("me")
    assert "where your nudges will arrive" in await newcomer.say("/start")
    assert len(await newcomer.say("/start")) == 1


@pytest.mark.logs_errors
async def test_one_broken_row_delays_nobody_else(bot):
    ana, ben = people = [bot.person(name) for name in ("ana", "ben")]
    for person in people:
        await person.say("/settings zone Berlin")
        await person.say("/plan labs daily 8pm")
    await bot.query("UPDATE people SET zone = 'Atlantis' WHERE id = 1")
    assert len(await ben.until("20:00")) == 1
    assert "Sorry" in await ana.say("/plan")


@pytest.mark.on("telegram")
async def test_both_platforms_are_served_by_one_process(me, bot):
    await bot.start("discord")
    ana = bot.person("ana", "discord")
    await ana.say("/settings zone Berlin")
    for person in (me, ana):
        await person.say("/plan labs mon 8pm")
    me.chat.fail_next(3)
    assert len(await ana.until("20:00")) == 1
    assert len(await me.until("20:10")) == 1


@pytest.mark.on("telegram")
async def test_an_update_handed_over_twice_takes_effect_once(me, bot, monkeypatch):
    receive = bot.app.router.receive

    async def twice(message, responder):
        await receive(message, responder)
        await receive(message, responder)

    monkeypatch.setattr(bot.app.router, "receive", twice)
    assert len(await me.say("/done once")) == 1
    assert await bot.query("SELECT note FROM wins") == [("once",)]


@pytest.mark.on("telegram")
@pytest.mark.parametrize("paused", [False, True])
async def test_a_nudge_that_is_held_up_after_its_claim_is_composed_afresh(
    me, bot, monkeypatch, paused
):
    await me.say("/plan labs mon 8pm")
    with monkeypatch.context() as held_up:
        held_up.setattr(Pacer, "book", lambda _: monotonic() + 3)
        assert not await me.until("20:00")
    await bot.restart()
    if paused:
        await me.say("/pause 3 days")
    assert len((await me.until("20:01")).offering("Start")) == (0 if paused else 1)
