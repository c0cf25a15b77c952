"""simcord, with the real client attached and the checks that simcord leaves out."""

import asyncio
import json
from functools import partial
from types import SimpleNamespace

import aiohttp
import discord
import simcord
from simcord._runtime import _BOT_SCOPE

from bot.platforms.discord.client import Client
from tests.doubles.discord_spec import mismatches

_TEXT_LIMIT = 100


def refused():
    return aiohttp.ClientConnectorError(
        SimpleNamespace(host="discord", port=443, ssl=True), ConnectionRefusedError()
    )


def answered(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


def _responds_with_message(route, body):
    message = discord.InteractionResponseType.channel_message.value
    return route.path.endswith("/callback") and body["type"] == message


class Server:
    def __init__(self):
        self.env = None
        # User ids whose direct messages are closed.
        self.blocked = set()
        # What the coming sends end in, one each. None lets a send through.
        self.faults = []
        self.login_faults = []
        self.broken_rules = []
        self._by_nonce = {}

    def new_client(self, inbox, sleep, pulse):
        return _SimulatedClient(self, _UntrackedInbox(self, inbox), sleep, pulse)

    async def attach(self, client):
        if self.env:
            await self.env.restart_bot(client)
        else:
            self.env = _BriskEnv(client, settle_timeout=30)
            await self.env.start()

    async def request(self, carry_out, route, *arguments, **options):
        body = options.get("json") or options.get("payload")
        if form := options.get("form") or options.get("multipart"):
            body = json.loads(form[0]["value"])
        self._check(route, body, options.get("files") or ())
        direct = route.path == "/channels/{channel_id}/messages"
        answer = route.path.startswith("/webhooks/") or _responds_with_message(route, body)
        if route.method == "POST" and (direct or answer):
            if self.faults and (fault := self.faults.pop(0)):
                raise fault
            if direct:
                return await self._send_direct(route, body, partial(carry_out, route, **options))
        return await carry_out(route, *arguments, **options)

    async def _send_direct(self, route, body, carry_out):
        if self.blocked & set(self.env.backend.get_channel(route.channel_id).recipient_ids):
            raise answered(403, 50007)
        if not body.get("enforce_nonce") or body["nonce"] not in self._by_nonce:
            self._by_nonce[body["nonce"]] = await carry_out()
        return self._by_nonce[body["nonce"]]

    def _check(self, route, body, files):
        sizes = [len(file.fp.getbuffer()) for file in files]
        rules = {"file size": max(sizes, default=0) <= 10 * 2**20 and sum(sizes) <= 25 * 2**20}
        if isinstance(body, list):
            described = [each for command in body for each in (command, *command["options"])]
            rules["description"] = all(0 < len(e["description"]) <= _TEXT_LIMIT for e in described)
        elif body:
            choices = body.get("data", {}).get("choices", [])
            rules["choices"] = len(choices) <= 25 and all(
                0 < len(choice["name"]) <= _TEXT_LIMIT for choice in choices
            )
            rules["nonce"] = len(str(body.get("nonce", ""))) <= 25
            if "content" in (said := body.get("data", body)):
                rules["mentions"] = said.get("allowed_mentions") == {"parse": []}
                rules["previews"] = said.get("flags", 0) & discord.MessageFlags.suppress_embeds.flag
        rules |= dict.fromkeys(mismatches(route.method, route.path, body), False)
        if broken := [f"{route.path}: {name}" for name, kept in rules.items() if not kept]:
            self.broken_rules += broken
            raise answered(400, 50035)


class _BriskEnv(simcord.Env):
    async def _settle_internal(self, **options):
        # By default it looks again only after 50 ms, which most starts would have to wait out.
        await super()._settle_internal(**options | {"idle": 0.002})


class _SimulatedClient(Client):
    """Differs from the real client only in how it reaches Discord."""

    def __init__(self, server, inbox, sleep, pulse):
        super().__init__(inbox, sleep, pulse)
        self._server = server
        self._attached = False

    async def login(self, token):
        server = self._server
        if server.login_faults:
            raise server.login_faults.pop(0)
        if not self._attached:
            self._attached = True
            # simcord puts its transports in place, and then calls this method again.
            await server.attach(self)
            return
        for transport in (self.http, server.env._webhook_adapter):
            transport.request = partial(server.request, transport.request)
        await super().login(token)

    async def share_of_logins_left(self):
        # simcord has no gateway to count them.
        return 1

    async def connect(self):
        # simcord feeds the gateway's events in by itself.
        await asyncio.Future()


class _UntrackedInbox:
    """Hides the inbox's own tasks from simcord, which would wait for them and cancel them."""

    def __init__(self, server, inbox):
        self._server = server
        self._inbox = inbox

    def __getattr__(self, name):
        return getattr(self._inbox, name)

    async def receive(self, message, responder):
        scope = _BOT_SCOPE.set(None)
        try:
            with self._server.env.time_context():
                await self._inbox.receive(message, responder)
        finally:
            _BOT_SCOPE.reset(scope)
