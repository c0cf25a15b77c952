"""Telegram and Discord on loopback, slow enough for a kill to land in the middle of a request."""

import asyncio
import itertools
from collections import defaultdict

from aiohttp import web

from tests.doubles.discord_gateway import _ME, Gateway, _json
from tests.doubles.telegram_api import BotApi

_LATENCY = 0.06


class SlowTelegram(BotApi):
    def __init__(self, random):
        super().__init__()
        self._random = random

    async def request(self, path, form, files):
        await asyncio.sleep(self._random.uniform(0, _LATENCY))
        answer = await super().request(path, form, files)
        await asyncio.sleep(self._random.uniform(0, _LATENCY))
        return answer


class SlowDiscord(Gateway):
    """With direct messages. A person's chat has their own id."""

    def __init__(self, random):
        super().__init__()
        self._random = random
        self._ids = itertools.count(1)
        self._by_nonce = {}
        self.shown = defaultdict(list)

    async def write(self, user, text):
        author = _ME | {"id": str(user), "bot": False}
        message = self._message(user, author, text)
        await self.socket.send_json({"op": 0, "t": "MESSAGE_CREATE", "s": 1, "d": message})

    async def answer(self, request):
        match request.path.split("/"):
            case ["", "channels", _, "typing"]:
                return web.Response(status=204)
            case ["", "channels", chat, "messages"]:
                body = await request.json()
                await asyncio.sleep(self._random.uniform(0, _LATENCY))
                if not (body.get("enforce_nonce") and body["nonce"] in self._by_nonce):
                    self._by_nonce[body["nonce"]] = self._message(chat, _ME, body["content"])
                    self.shown[int(chat)].append(body["content"])
                await asyncio.sleep(self._random.uniform(0, _LATENCY))
                return _json(self._by_nonce[body["nonce"]])
        return await super().answer(request)

    def _message(self, chat, author, text):
        return {
            "id": str(next(self._ids)),
            "channel_id": str(chat),
            "author": author,
            "content": text,
            "type": 0,
        }
