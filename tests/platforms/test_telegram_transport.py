"""The real transport, over a loopback socket."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import pytest
from aiohttp import web

from bot.chat.message import Address
from bot.chat.platform import MaybeSentError, NotSentError
from bot.chat.reply import File, Reply
from bot.platforms.telegram import Telegram
from bot.platforms.telegram.transport import Transport
from tests.doubles.inbox import RecordingInbox, png
from tests.doubles.loopback import on_loopback
from tests.doubles.telegram import telegram_chat
from tests.doubles.telegram_api import ME, SENDS, TOKEN, Fault
from tests.doubles.telegram_transport import serve

ANA = Address("telegram", "101")


@pytest.fixture
async def chat():
    async with telegram_chat() as chat:
        yield chat


async def test_it_carries_files_and_tells_failures_apart(chat):
    inbox = RecordingInbox()
    pictures = [File("a.png", png(10, 10)), File("b.png", png(20, 20)), File("é 1.csv", b"c")]
    inbox.replies = [Reply("é & 🔥", files=pictures)]
    async with serve(chat.api) as url:
        chat.new_platform = lambda: Telegram(TOKEN, url)
        await chat.boot(inbox)
        await chat.upload("ana", "wins.csv", b"a,b")
        assert await inbox.messages[0].upload.fetch() == b"a,b"
        assert [(list(shown.files), shown.text) for shown in chat.shown("ana")] == [
            *(([file.name], "") for file in pictures),
            ([], "é & 🔥"),
        ]
        chat.api.faults.append(Fault(SENDS, ConnectionResetError(), arrives=True))
        with pytest.raises(MaybeSentError):
            await chat.platform.send(ANA, Reply("Hello"), "key")
    with pytest.raises(NotSentError):
        await chat.platform.send(ANA, Reply("Hello"), "key")


async def test_a_send_to_a_closed_port_has_certainly_not_arrived():
    async with on_loopback(identifies) as url:
        pass
    async with connected(url) as platform:
        with pytest.raises(NotSentError):
            await platform.send(ANA, Reply("Hello"), "key")


@pytest.mark.parametrize("fault", ["silence", "hang-up", "redirect"])
async def test_a_send_with_no_clear_answer_is_made_only_once(fault, monkeypatch):
    sends = []

    async def answer(request):
        if not request.path.endswith("sendMessage"):
            return await identifies(request)
        sends.append((await request.post())["text"])
        if fault == "silence":
            await asyncio.Future()
        if fault == "hang-up":
            request.transport.abort()
        return web.json_response({}, status=307, headers={"Location": request.path})

    async with on_loopback(answer) as url, connected(url) as platform:
        if fault == "silence":
            monkeypatch.setattr(Transport, "read_timeout", 0.2)
        with pytest.raises(MaybeSentError):
            await platform.send(ANA, Reply("Hello"), "key")
    assert sends == ["Hello"]


@pytest.mark.parametrize(
    ("variable", "scheme", "exempt", "name"),
    [
        ("http_proxy", "http://", "", "@proxy"),
        ("http_proxy", "", "", "@proxy"),
        ("all_proxy", "http://", "", "@proxy"),
        ("http_proxy", "http://", "127.0.0.1", "@server"),
    ],
)
async def test_the_environments_proxy_is_used(variable, scheme, exempt, name, monkeypatch):
    # An empty value hides whatever the machine has set.
    monkeypatch.setenv("http_proxy", "")
    async with (
        on_loopback(partial(identifies, name="server")) as server,
        on_loopback(partial(identifies, name="proxy")) as proxy,
    ):
        monkeypatch.setenv(variable, proxy.replace("http://", scheme))
        monkeypatch.setenv("no_proxy", exempt)
        async with connected(server) as platform:
            assert await platform.identify() == name


async def identifies(_request, name="server"):
    return web.json_response({"ok": True, "result": ME | {"username": name}})


@asynccontextmanager
async def connected(url):
    platform = Telegram(TOKEN, url)
    try:
        await platform.identify()
        yield platform
    finally:
        await platform.close()
