"""Just enough of Discord on a loopback socket to log in and hold a gateway connection."""

import json
from contextlib import asynccontextmanager

from aiohttp import web

from tests.doubles.discord import TOKEN
from tests.doubles.discord_spec import mismatches
from tests.doubles.loopback import on_loopback

_ME = {"id": "7", "username": "margin-test", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {
    "id": "7",
    "name": "Margin",
    "description": "",
    "icon": None,
    "verify_key": "",
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": _ME,
}
_HEARTBEAT, _IDENTIFY, _HELLO, _ACKNOWLEDGED = 1, 2, 10, 11


class Gateway:
    def __init__(self):
        self.url = None
        self.token = TOKEN
        self.logins_left = 1000
        self.down = False
        self.socket = None

    @property
    def prelude(self):
        """Python that points discord.py here."""
        return (
            f"import discord, yarl; discord.http.Route.BASE = {self.url!r}\n"
            f"discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL({self.url!r})"
        )

    async def revoke(self):
        self.token = None
        await self.socket.close(code=4004)

    async def answer(self, request):
        if self.down:
            return web.Response(status=503)
        if request.path == "/":
            return await self._talk(request)
        if request.headers["Authorization"] != f"Bot {self.token}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        body = await request.json() if request.can_read_body else None
        assert not mismatches(request.method, request.path.replace("/7/", "/{id}/"), body)
        limit = {"total": 1000, "remaining": self.logins_left}
        answers = {
            "/users/@me": _ME,
            "/oauth2/applications/@me": _APPLICATION,
            "/applications/7/commands": [],
            "/gateway/bot": {"url": self.url, "shards": 1, "session_start_limit": limit},
        }
        return _json(answers[request.path])

    async def _talk(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if (op := frame.json()["op"]) == _HEARTBEAT:
                await socket.send_json({"op": _ACKNOWLEDGED})
            else:
                self.socket = socket
                self.logins_left -= op == _IDENTIFY
        return socket


def _json(value, status=200):
    # discord.py reads JSON only if the content type names no charset.
    return web.Response(
        body=json.dumps(value).encode(), status=status, content_type="application/json"
    )


@asynccontextmanager
async def gateway():
    served = Gateway()
    async with on_loopback(served.answer) as served.url:
        yield served
