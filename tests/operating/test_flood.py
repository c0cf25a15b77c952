"""One person asks too much, and nobody else notices."""

import asyncio
import json
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from bot.chat import flood
from bot.chat.message import MAX_UPLOAD_BYTES, Address, Message, Upload
from bot.script import play
from bot.store.database import Database
from tests.doubles.process import eventually

pytestmark = pytest.mark.on("telegram")
ME = Address("telegram", "101", "101")


@pytest.fixture
def _few_messages(monkeypatch):
    monkeypatch.setattr(flood, "MESSAGES", flood.Rate(8, timedelta(minutes=2)))


@pytest.fixture
async def drawing(bot, monkeypatch):
    """Holds every job in the worker until it is set."""
    finished = asyncio.Event()

    async def draw(job):
        await finished.wait()
        raise flood.WorkerError("No picture.")

    monkeypatch.setattr(bot.worker, "_run", draw)
    yield finished
    finished.set()


async def answers(bot, *messages):
    responder = AsyncMock()
    await asyncio.gather(*(bot.app.router.receive(each, responder) for each in messages))
    return [str(call.args[0].text) for call in responder.send.call_args_list]


@pytest.mark.on("telegram", "discord")
@pytest.mark.usefixtures("_few_messages")
async def test_a_flood_gets_one_refusal_that_costs_no_transaction(me, bot, monkeypatch):
    for number in range(7):
        assert "Saved" in await me.say(f"/done {number}")
    with monkeypatch.context() as without:
        without.delattr(Database, "transaction")
        assert "was not saved" in await me.say("/done one too many")
        assert not await me.tap("Undo")
    assert "Time zone" in await bot.person("ana").say("/settings zone Berlin")
    await me.wait(seconds=59)
    assert not await me.say("/done still resting")
    await me.wait(seconds=1)
    assert "Saved" in await me.say("/done again")
    assert await bot.query("SELECT count(*) FROM kept_wins") == [(8,)]


@pytest.mark.usefixtures("_few_messages")
async def test_a_stranger_has_a_quarter_of_the_allowance(bot):
    await bot.restart(access="invite")
    told = [(await bot.person("eve").say("/start ABCD")).text for _ in range(5)]
    assert ["too many messages" in each for each in told] == [False, False, True, False, False]
    assert told[3:] == ["", ""]


@pytest.mark.usefixtures("_few_messages")
async def test_what_piled_up_during_downtime_is_no_flood(me, bot):
    times = [bot.clock.now + timedelta(minutes=each) for each in range(20)]
    bot.clock.now += timedelta(hours=1)
    told = await answers(bot, *(Message(ME, "/done a note", sent_at=each) for each in times))
    assert sum("Saved" in each for each in told) == 20


@pytest.mark.usefixtures("_few_messages")
async def test_what_is_resumed_after_a_crash_is_no_flood(me, bot):
    told = await answers(bot, *[Message(ME, "/done a note", resumed=True)] * 20)
    assert sum("Saved" in each for each in told) == 20


@pytest.mark.usefixtures("_few_messages")
async def test_a_clock_that_goes_back_does_not_prolong_the_rest(me, bot):
    await answers(bot, *[Message(ME, "/help")] * 9)
    bot.clock.now -= timedelta(days=365)
    await me.say("/help")
    await me.wait(minutes=1)
    assert "Saved" in await me.say("/done back")


@pytest.mark.usefixtures("_few_messages")
async def test_a_script_is_never_limited(settings, tmp_path):
    printed, script = [], "/settings zone UTC" + "\n/done a note" * 20
    await play(script, settings, tmp_path, printed.append, as_json=True)
    assert sum("Saved" in json.loads(each)["text"] for each in printed) == 20


@pytest.mark.parametrize(("size", "taken"), [(1, 30), (MAX_UPLOAD_BYTES, 10), (0, 10)])
async def test_files_take_turns_and_are_limited_by_count_and_size(me, bot, size, taken):
    fetching = asyncio.Lock()

    async def fetch():
        assert not fetching.locked()
        async with fetching:
            await asyncio.sleep(0)
            return b"\xff"

    told = await answers(bot, *[Message(ME, "", upload=Upload("a.bin", size, fetch))] * 40)
    assert sum("no use for" in each for each in told) == taken == len(told) - 1
    assert sum("too many files" in each for each in told) == 1
    assert "Saved" in await me.say("/done text works")


async def test_one_person_cannot_fill_the_workers_queue(me, bot, drawing):
    await me.say("/done a win")
    waiting = asyncio.create_task(answers(bot, *[Message(ME, "/week year")] * flood.MOST_SLOW))
    await eventually(lambda: bot.worker._waiting == flood.MOST_SLOW)
    assert "still working" in await me.say("/settings export")
    assert "Saved" in await me.say("/done text works")
    assert "Saved" in await me.send("a.bin", b"\xff", "/done files work")
    assert bot.worker._waiting == flood.MOST_SLOW
    drawing.set()
    await waiting
    assert (await me.say("/settings export")).files


async def test_a_flood_behind_a_slow_update_does_not_hide_other_peoples(me, drawing):
    await me.say("/done a win")
    api = me.chat.api
    api.push(message=api.message("me", text="/week year"))
    # A poll shows only a hundred updates, from the oldest unconfirmed one on.
    for _ in range(100):
        api.push(message=api.message("me"))
    api.push(message=api.message("ana", text="/help"))
    await eventually(lambda: me.chat.shown("ana"))
    assert me.bot.worker._waiting == 1
