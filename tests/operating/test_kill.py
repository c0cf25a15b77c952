import asyncio
from unittest.mock import AsyncMock, patch

import pytest

from bot.chat.message import Address, Message, Upload
from tests.kills.trial import Trial

ME = Address("terminal", "me", "me")


async def test_kill_9_under_traffic_loses_no_win_and_doubles_nothing(tmp_path):
    trial = Trial(tmp_path, seed=1)
    await trial.run(kills=2)
    assert trial.faults == []
    assert trial.counts["Telegram notes"]


@pytest.mark.on("terminal")
async def test_a_message_cut_short_while_it_waits_takes_effect_when_it_comes_again(me, bot):
    fetch = AsyncMock(side_effect=[asyncio.CancelledError, b"\0"])
    message = Message(ME, "/done sketched", upload=Upload("a.bin", 1, fetch), event="1")
    with pytest.raises(asyncio.CancelledError):
        await bot.app.router.receive(message, AsyncMock())
    for _ in range(2):
        await bot.app.router.receive(message, AsyncMock())
    assert await bot.query("SELECT note FROM wins") == [("sketched",)]


@pytest.mark.on("terminal")
async def test_a_message_that_was_rolled_back_has_no_effect_when_it_comes_again(newcomer, bot):
    message = Message(ME, "/done held for the zone", event="1")
    await newcomer.say("/help")
    await bot.app.router.receive(message, AsyncMock())
    await newcomer.say("Berlin")
    await bot.app.router.receive(message, AsyncMock())
    assert await bot.query("SELECT count(*) FROM wins") == [(1,)]


@pytest.mark.on("terminal")
async def test_a_line_that_waited_for_the_zone_outlives_a_crash_on_its_release(newcomer, bot):
    await newcomer.say("/done held for the zone")
    dying = patch("bot.store.wins.add", side_effect=asyncio.CancelledError)
    with dying, pytest.raises(asyncio.CancelledError):
        await newcomer.say("Berlin")
    await newcomer.say("Berlin")
    assert await bot.query("SELECT count(*) FROM wins") == [(1,)]


@pytest.mark.on("telegram")
async def test_uploads_that_telegram_has_let_go_of_take_effect_once_after_a_stop(me, bot):
    api = me.chat.api
    with (
        patch("telegram.File.download_as_bytearray", new=lambda *_, **__: asyncio.Future()),
        patch("bot.platforms.telegram.polling.DRAIN_SECONDS", 0.01),
    ):
        for note in ("first", "second"):
            file = api.store(b"\0") | {"file_name": "a.bin"}
            last = api.push(message=api.message("me", document=file, caption=f"/done {note}"))
        await api.confirmed(last)
        await bot.stop()
    assert not me.history.having("Saved")
    for _ in range(2):
        await bot.start()
        await api.until(lambda: len(me.history.having("Saved")) == 2)
    assert await bot.query("SELECT note FROM wins") == [("first",), ("second",)]
    assert await bot.query("SELECT * FROM parked") == []
