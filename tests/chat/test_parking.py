import asyncio
import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock

import pytest

from bot import store
from bot.chat import parking
from bot.chat.message import Address, Message, Upload
from bot.store.database import UnavailableError
from tests.doubles.process import eventually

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


@pytest.mark.parametrize(
    "fault", [UnavailableError, pytest.param(ValueError, marks=pytest.mark.logs_errors)]
)
async def test_what_cannot_be_parked_stays_with_its_platform_and_is_answered(
    me, bot, monkeypatch, fault
):
    tried = asyncio.Event()

    async def refuse(*_):
        tried.set()
        raise fault

    async def fetch():
        await tried.wait()
        return b"\0"

    monkeypatch.setattr(store.parked, "add", refuse)
    await upload(bot, fetch, responder := AsyncMock())
    responder.working.assert_not_called()
    assert "Saved" in str(responder.send.call_args.args[0].text)


async def test_a_slow_sign_of_work_lets_no_later_answer_overtake(me, bot):
    responder, showing, second_saved = AsyncMock(), asyncio.Event(), asyncio.Event()

    async def show():
        showing.set()
        await second_saved.wait()

    async def fetch():
        await showing.wait()
        return b"\0"

    def wins():
        with closing(sqlite3.connect(bot.settings.database)) as reader:
            return len(reader.execute("SELECT 1 FROM wins").fetchall())

    responder.working, receive = show, bot.app.router.receive
    async with asyncio.TaskGroup() as tasks:
        file = Upload("a.bin", 1, fetch)
        tasks.create_task(receive(Message(ME, "/done first", upload=file), responder))
        await eventually(lambda: wins() == 1)
        tasks.create_task(receive(Message(ME, "/done second"), responder))
        await eventually(lambda: wins() == 2)
        second_saved.set()
    told = [str(call.args[0].text) for call in responder.send.call_args_list]
    assert "first" in told[-2]
    assert "second" in told[-1]


async def test_a_stop_leaves_the_message_parked_and_nothing_running(me, bot):
    responder, showing, ended = AsyncMock(), asyncio.Event(), []

    async def show():
        showing.set()
        try:
            await asyncio.Future()
        finally:
            await asyncio.sleep(0.02)
            ended.append(True)

    responder.working = show
    receiving = asyncio.create_task(upload(bot, asyncio.Future, responder))
    await showing.wait()
    receiving.cancel()
    await asyncio.wait([receiving])
    assert ended
    assert await bot.query("SELECT original FROM parked") == [("update",)]
