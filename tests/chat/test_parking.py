import asyncio
from unittest.mock import AsyncMock

import pytest

from bot import store
from bot.chat import parking
from bot.chat.message import Address, Message, Upload
from bot.store.database import UnavailableError

pytestmark = pytest.mark.on("terminal")
ME = Address("terminal", "me", "me")


async def upload(bot, fetch, responder):
    file = Upload("a.bin", 1, fetch)
    message = Message(ME, "/done sketched", upload=file, event="1", original=lambda: "update")
    await bot.app.router.receive(message, responder)
    assert await bot.query("SELECT note FROM wins") == [("sketched",)]
    assert await bot.query("SELECT * FROM parked") == []


async def test_a_short_wait_is_neither_parked_nor_shown(me, bot, monkeypatch):
    monkeypatch.setattr(parking, "GRACE_SECONDS", 60)
    monkeypatch.delattr(store.parked, "add")
    await upload(bot, AsyncMock(return_value=b"\0"), responder := AsyncMock())
    responder.working.assert_not_called()


async def test_a_long_wait_is_parked_and_then_shown_before_the_answer(me, bot):
    responder, showing, steps = AsyncMock(), asyncio.Event(), []

    async def show():
        steps.append(await bot.query("SELECT original FROM parked"))
        showing.set()
        await asyncio.sleep(0.05)
        steps.append(responder.send.call_count)

    async def fetch():
        await showing.wait()
        return b"\0"

    responder.working = show
    await upload(bot, fetch, responder)
    assert steps == [[("update",)], 0]


async def test_what_cannot_be_parked_stays_with_its_platform(me, bot, monkeypatch):
    tried = asyncio.Event()

    async def refuse(*_):
        tried.set()
        raise UnavailableError

    async def fetch():
        await tried.wait()
        return b"\0"

    monkeypatch.setattr(store.parked, "add", refuse)
    await upload(bot, fetch, responder := AsyncMock())
    responder.working.assert_not_called()
