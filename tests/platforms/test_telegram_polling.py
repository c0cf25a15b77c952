"""Connecting to Telegram, and confirming no update before its time."""

import asyncio
import itertools
import logging
import traceback

import aiohttp
import pytest

from bot.chat.platform import PlatformError
from bot.chat.reply import Reply
from bot.platforms.telegram import Telegram, polling
from tests.doubles.inbox import RecordingInbox
from tests.doubles.telegram import telegram_chat
from tests.doubles.telegram_api import TOKEN, Fault
from tests.doubles.telegram_rules import ApiError
from tests.doubles.telegram_transport import DirectRequest

RIVAL = ApiError(409, "Conflict: terminated by other getUpdates request")


class SlowInbox(RecordingInbox):
    """Holds the message "slow" until it is released."""

    def __init__(self, commits_first=False):
        super().__init__()
        self.commits_first = commits_first
        self.holding, self.released = asyncio.Event(), asyncio.Event()
        self.before = self.hold

    async def hold(self, message, responder):
        if message.text == "slow":
            if self.commits_first:
                await responder.send(Reply("Saved."))
            self.holding.set()
            await self.released.wait()


@pytest.fixture
async def chat(monkeypatch):
    monkeypatch.setattr(polling, "PATIENCE_SECONDS", 0.002)
    monkeypatch.setattr(polling, "DRAIN_SECONDS", 0.01)
    async with telegram_chat() as chat:
        yield chat


def queue(chat, *texts):
    return [chat.api.push(message=chat.api.message("ana", text=text)) for text in texts]


def texts(inbox):
    return [message.text for message in inbox.messages]


async def test_messages_sent_during_downtime_arrive_in_order(chat):
    *_, last = queue(chat, *map(str, range(120)))
    await chat.boot(inbox := RecordingInbox())
    await chat.api.confirmed(last)
    assert texts(inbox) == list(map(str, range(120)))


async def test_a_slow_update_stays_unconfirmed_while_others_are_served_once(chat):
    await chat.boot(inbox := SlowInbox())
    queue(chat, "slow")
    await inbox.holding.wait()
    [quick] = queue(chat, "quick")
    await chat.api.until(lambda: chat.shown("ana"))
    assert len(chat.api.updates) == 2
    inbox.released.set()
    await chat.api.confirmed(quick)
    assert texts(inbox) == ["slow", "quick"]


async def test_an_update_is_confirmed_at_its_first_response(chat):
    await chat.boot(inbox := SlowInbox(commits_first=True))
    await chat.api.confirmed(*queue(chat, "slow"))
    assert not inbox.released.is_set()


async def test_only_what_was_cut_short_comes_again_after_a_restart(chat):
    await chat.boot(first := SlowInbox())
    _, slow = queue(chat, "quick", "slow")
    await first.holding.wait()
    await chat.boot(second := RecordingInbox())
    await chat.api.confirmed(slow)
    assert texts(second) == ["slow"]


async def test_ids_may_start_again_after_a_quiet_spell(chat, monkeypatch):
    monkeypatch.setattr(polling, "POLL_SECONDS", 0)
    await chat.boot(inbox := RecordingInbox())
    await chat.type("ana", "before")
    await chat.api.until(lambda: "offset" not in chat.api.calls[-1][1])
    chat.api.update_ids = itertools.count(7)
    await chat.type("ana", "after")
    assert texts(inbox) == ["before", "after"]


@pytest.mark.filterwarnings("ignore:Please use 'Bot.getUpdates'")
async def test_an_unreadable_update_is_passed_over_and_its_text_is_not_logged(chat, caplog):
    caplog.set_level(logging.DEBUG)
    chat.api.push(message=chat.api.message("ana", text="private words", document={"new": 1}))
    [readable] = queue(chat, "next")
    await chat.boot(inbox := RecordingInbox())
    await chat.api.confirmed(readable)
    assert texts(inbox) == ["next"]
    assert "private words" not in caplog.text
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("token", ["1:wrong", "1:two\nlines"])
async def test_a_bad_token_gets_advice_and_is_not_quoted(chat, token):
    platform = Telegram(token, request=DirectRequest(chat.api))
    with pytest.raises(PlatformError, match="BotFather") as raised:
        await platform.connect(RecordingInbox())
    await platform.close()
    assert token not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("method", ["getMe", "getUpdates"])
async def test_an_outage_is_waited_out_with_back_off(chat, method):
    chat.api.faults.append(Fault(method, aiohttp.ConnectionTimeoutError(), times=7))
    await chat.boot(RecordingInbox())
    await chat.type("ana", "hello")
    assert chat.pauses == [1, 2, 4, 8, 16, 30, 30]


@pytest.mark.parametrize(
    ("error", "advice"), [(ApiError(401, "Unauthorized"), "refused the token"), (RIVAL, "Another")]
)
async def test_a_revoked_token_or_a_rival_ends_listening(chat, error, advice):
    chat.api.faults.append(Fault("getUpdates", error, times=99))
    await chat.boot(RecordingInbox())
    with pytest.raises(PlatformError, match=advice):
        await chat.listening


async def test_a_passing_conflict_is_survived(chat):
    chat.api.faults.append(Fault("getUpdates", RIVAL, times=2))
    await chat.boot(inbox := RecordingInbox())
    await chat.type("ana", "hello")
    assert texts(inbox) == ["hello"]


async def test_a_webhook_is_removed_at_the_start_and_later(chat):
    chat.api.webhook = True
    await chat.boot(inbox := RecordingInbox())
    assert not chat.api.webhook
    chat.api.webhook = True
    await chat.type("ana", "hello")
    assert texts(inbox) == ["hello"]
