"""Telegram and Discord on loopback, with a stopwatch and, if asked, their rate limits.

They check nothing else. The strict stand-ins' own time would count on both sides, and so flatter
every ratio.
"""

import asyncio
import itertools
import json
import time
from collections import defaultdict, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.doubles import discord, telegram_api
from tests.doubles.discord_gateway import _ME, Gateway, _json
from tests.doubles.loopback import on_loopback
from tests.doubles.process import process


@dataclass(frozen=True)
class Arrival:
    at: float
    text: str
    payloads: list[str]
    has_file: bool


class Service:
    def __init__(self, limited):
        super().__init__()
        self.listening = asyncio.Event()
        self.arrivals = defaultdict(list)
        self.refusals = 0
        self._limited = limited
        self._accepted = deque([0.0], maxlen=self.limit)
        self._ids = itertools.count(1)
        self._waiting = {}

    async def ask(self, person, text, pressed=False):
        """Seconds until the first message of the answer is here."""
        answered = self._waiting[person] = asyncio.Future()
        start = time.time()
        await (self._press if pressed else self._type)(person, text)
        async with asyncio.timeout(30):
            return (await answered).at - start

    def _arrive(self, person, text, rows, has_file):
        arrival = Arrival(time.time(), text, list(rows), has_file)
        self.arrivals[person].append(arrival)
        if (answered := self._waiting.pop(person, None)) and not answered.cancelled():
            answered.set_result(arrival)

    def _over_limit(self):
        """In any one second, which is the strictest way to read the limit."""
        now = time.time()
        if self._limited and len(self._accepted) == self.limit and now - self._accepted[0] < 1:
            self.refusals += 1
            return True
        self._accepted.append(now)
        return False


class Telegram(Service):
    name, limit = "telegram", 30

    def __init__(self, limited):
        super().__init__(limited)
        # Those who were told to wait for the worker.
        self.kept_waiting = set()
        self._updates = []
        self._updated = asyncio.Event()

    async def answer(self, request):
        form, method, result = await request.post(), request.path.rpartition("/")[2], True
        if method == "getMe":
            result = telegram_api.ME
        elif method == "getUpdates":
            result = await self._poll(int(form.get("offset", 0)))
        elif method == "sendChatAction":
            self.kept_waiting.add(int(form["chat_id"]))
        elif method.startswith("send"):
            if self._over_limit():
                return _json({"ok": False, "parameters": {"retry_after": 1}}, 429)
            result = self._take(method, form)
        return _json({"ok": True, "result": result})

    async def _poll(self, offset):
        self.listening.set()
        self._updates = [each for each in self._updates if each["update_id"] >= offset]
        if not self._updates:
            self._updated.clear()
            # An empty answer after 25 seconds, as Telegram gives.
            timer = asyncio.get_running_loop().call_later(25, self._updated.set)
            await self._updated.wait()
            timer.cancel()
        return self._updates

    def _take(self, method, form):
        person = int(form["chat_id"])
        rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
        payloads = (button["callback_data"] for row in rows for button in row)
        text = form.get("text") or form.get("caption", "")
        self._arrive(person, text, payloads, method != "sendMessage")
        message = self._message(person) | {"from": telegram_api.ME, "text": text}
        return [message] if method == "sendMediaGroup" else message

    async def _type(self, person, text):
        self._push(message=self._message(person) | {"text": text})

    async def _press(self, person, payload):
        message = self._message(person)
        query = {"id": "1", "from": message["from"], "chat_instance": "1", "data": payload}
        self._push(callback_query=query | {"message": message})

    def _push(self, **update):
        self._updates.append({"update_id": next(self._ids), **update})
        self._updated.set()

    def _message(self, person):
        return {
            "message_id": next(self._ids),
            "date": int(time.time()),
            "chat": {"id": person, "type": "private"},
            "from": {"id": person, "is_bot": False, "first_name": "Learner"},
        }


class Discord(Service, Gateway):
    """An interaction's token is its person's id. Answers to interactions have no limit."""

    name, limit = "discord", 50

    async def answer(self, request):
        match request.path.split("/")[1:]:
            case ["applications", _, "commands"]:
                self._options = {each["name"]: each["options"] for each in await request.json()}
                return _json([])
            case ["channels", _, "typing"]:
                return web.Response(status=204)
            case ["channels", person, "messages"]:
                if self._over_limit():
                    refusal = _json({"retry_after": 1, "global": True}, 429)
                    refusal.headers["Via"] = "loopback"
                    return refusal
                return _json(self._take(person, *await _body(request)))
            case ["webhooks", _, person]:
                return _json(self._take(person, *await _body(request)))
            case ["interactions", number, person, "callback"]:
                body, has_file = await _body(request)
                answer = {"interaction": {"id": number, "type": 2}}
                if body["type"] == 4:
                    message = self._take(person, body["data"], has_file)
                    answer["interaction"]["response_message_id"] = message["id"]
                    answer["resource"] = {"type": 4, "message": message}
                return _json(answer)
            case [""]:
                self.listening.set()
        return await super().answer(request)

    def _take(self, person, body, has_file):
        ids = (
            each["custom_id"] for row in body.get("components", ()) for each in row["components"]
        )
        payloads = (each.partition(":")[2] for each in ids if each[0].isdigit())
        self._arrive(int(person), body.get("content", ""), payloads, has_file)
        return self._message(person, _ME, body.get("content", ""))

    async def _type(self, person, text):
        if not text.startswith("/"):
            return await self._event("MESSAGE_CREATE", self._message(person, _user(person), text))
        name, _, argument = text[1:].partition(" ")
        options = [self._options[name][0] | {"value": argument}] if argument else []
        return await self._interact(person, 2, id="1", type=1, name=name, options=options)

    async def _press(self, person, payload):
        await self._interact(person, 3, custom_id=f"0:{payload}", component_type=2)

    async def _interact(self, person, kind, **data):
        # The id holds the time, from which the library tells whether the interaction is over.
        snowflake = (int(time.time() * 1000) - 1420070400000 << 22) + next(self._ids) % 4096
        interaction = {
            "id": str(snowflake),
            "application_id": _ME["id"],
            "type": kind,
            "token": str(person),
            "version": 1,
            "context": 1,
            "channel": {"id": str(person), "type": 1, "recipients": [_user(person)]},
            "user": _user(person),
            "attachment_size_limit": 10 * 2**20,
            "data": data,
        }
        await self._event("INTERACTION_CREATE", interaction)

    async def _event(self, name, data):
        await self.socket.send_json({"op": 0, "t": name, "s": 1, "d": data})

    def _message(self, chat, author, text):
        ids = {"id": str(next(self._ids)), "channel_id": str(chat)}
        return ids | {"author": author, "content": text, "type": 0}


def _user(person):
    return _ME | {"id": str(person), "username": "Learner", "bot": False}


async def _body(request):
    if request.content_type == "application/json":
        return await request.json(), False
    return json.loads((await request.post())["payload_json"]), True


@dataclass(frozen=True)
class Running:
    pid: int
    seconds_to_start: float
    services: dict[str, Service]


@asynccontextmanager
async def running(folder, *, limited=False, prelude="", **settings):
    """`margin run` on both platforms, with its home in `folder`, once it listens to both."""
    services = {each.name: each(limited) for each in (Telegram, Discord)}
    gateway = services["discord"]
    settings = {
        "telegram_token": telegram_api.TOKEN,
        "discord_token": discord.TOKEN,
        "download": "false",
        "backups": "0",
    } | settings
    async with (
        on_loopback(services["telegram"].answer) as url,
        on_loopback(gateway.answer) as gateway.url,
    ):
        start, prelude = time.perf_counter(), f"{gateway.prelude}\n{prelude}"
        async with process(
            folder, "run", prelude=prelude, seconds=600, telegram_api_url=url, **settings
        ) as bot:
            # Read all along, or a full pipe would halt the bot.
            log = asyncio.create_task(bot.stdout.read())
            try:
                async with asyncio.timeout(60):
                    for service in services.values():
                        await service.listening.wait()
                yield Running(bot.pid, time.perf_counter() - start, services)
            finally:
                bot.kill()
                await bot.wait()
                assert b"Traceback" not in await log, log.result().decode()[:4000]
