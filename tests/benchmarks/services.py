"""Telegram and Discord on loopback, with a stopwatch and, if asked, their rate limits.

They check nothing else. The strict stand-ins' own time would count on both sides, and so flatter
every ratio.
"""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime

from aiohttp import web
from discord import Permissions

from bot.chat.message import Gesture
from tests.benchmarks.service import Service
from tests.doubles import discord, telegram_api
from tests.doubles.discord_gateway import _ME, Gateway, _json
from tests.doubles.loopback import on_loopback
from tests.doubles.process import eventually, process


class Telegram(Service):
    """A room's chat is its number, negated."""

    name, limit = "telegram", 30

    def __init__(self, limited):
        super().__init__(limited)
        self._updates = []
        self._updated = asyncio.Event()

    async def answer(self, request):
        form, method, result = await request.post(), request.path.rpartition("/")[2], True
        if method == "getMe":
            result = telegram_api.ME
        elif method == "getUpdates":
            result = await self._poll(int(form.get("offset", 0)))
        elif method == "getChatMember":
            result = {"status": "member", "user": _learner(int(form["user_id"]))}
        elif method == "getFile":
            result = dict.fromkeys(("file_id", "file_unique_id", "file_path"), form["file_id"])
        elif method in self._files:
            return web.Response(body=self._files[method])
        elif method.startswith("send") and method != "sendChatAction":
            if self._over_limit():
                return _json({"ok": False, "parameters": {"retry_after": 1}}, 429)
            result = self._take(method, form)
        return _json({"ok": True, "result": result})

    async def _poll(self, offset):
        self._updates = [each for each in self._updates if each["update_id"] >= offset]
        if not self._updates:
            self.listening.set()
            self._updated.clear()
            # An empty answer after 25 seconds, as Telegram gives.
            timer = asyncio.get_running_loop().call_later(25, self._updated.set)
            await self._updated.wait()
            timer.cancel()
        return self._updates

    def _take(self, method, form):
        chat = int(form["chat_id"])
        rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
        buttons = ((each["text"], each["callback_data"]) for row in rows for each in row)
        text = form.get("text") or form.get("caption", "")
        self._arrive(abs(chat), text, buttons, method != "sendMessage")
        message = self._message(next(self._ids), chat, telegram_api.ME) | {"text": text}
        return [message] if method == "sendMediaGroup" else message

    async def _hand_over(self, event):
        chat, author = -event.room if event.room else event.person, _learner(event.person)
        message = self._message(self._latest.get(event.person, 1), chat, author)
        if event.gesture is Gesture.PRESSED:
            query = {"id": "1", "from": author, "chat_instance": "1", "data": event.text}
            update = {"callback_query": query | {"message": message}}
        elif event.gesture is Gesture.EDITED:
            update = {"edited_message": message | {"text": event.text}}
        elif event.file:
            document = dict.fromkeys(("file_id", "file_unique_id", "file_name"), event.file.name)
            document["file_size"] = len(self._files[event.file.name])
            update = {"message": message | {"document": document}}
        else:
            update = {"message": message | {"text": event.text}}
        self._updates.append({"update_id": next(self._ids), **update})
        self.listening.clear()
        self._updated.set()

    def _message(self, number, chat, author):
        kind = {"type": "private"} if chat > 0 else {"type": "supergroup", "title": "study"}
        return {
            "message_id": number,
            "date": int(time.time()),
            "chat": {"id": chat, **kind},
            "from": author,
        }


def _learner(person):
    return {"id": person, "is_bot": False, "first_name": "Learner"}


class Discord(Service, Gateway):
    """An interaction's token is its person's id. Answers to interactions have no limit.

    A room is a server with one channel, and both have its number.
    """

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
                return _json(self._take_response(number, person, *await _body(request)))
        return await self._look_up(request)

    async def _look_up(self, request):
        match request.path.split("/")[1:]:
            case ["guilds", _, "members", person]:
                return _json(_member(_user(person)))
            case ["users", "@me", "channels"]:
                return _json(_direct((await request.json())["recipient_id"]))
            case ["files", name]:
                return web.Response(body=self._files[name])
            case [""]:
                self.listening.set()
        return await super().answer(request)

    async def open_room(self, room):
        await eventually(lambda: self.socket is not None)
        everyone = {"id": str(room), "name": "@everyone", "permissions": Permissions.all().value}
        channel = {"id": str(room), "type": 0, "name": "study", "position": 0}
        guild = {"id": str(room), "roles": [everyone], "members": [_member(_ME)]}
        await self._event("GUILD_CREATE", guild | {"channels": [channel]})

    def _take_response(self, number, person, body, has_file):
        """A placeholder is no message."""
        answer = {"interaction": {"id": number, "type": 2}}
        if body["type"] == 4:
            message = self._take(person, body["data"], has_file)
            answer["interaction"]["response_message_id"] = message["id"]
            answer["resource"] = {"type": 4, "message": message}
        return answer

    def _take(self, chat, body, has_file):
        text = body.get("content", "")
        self._arrive(int(chat), text, buttons_in(body), has_file)
        return self._message(next(self._ids), chat, _ME, text)

    async def _hand_over(self, event):
        if event.gesture is Gesture.PRESSED:
            return await self._interact(event, 3, custom_id=f"0:{event.text}", component_type=2)
        if event.text.startswith("/"):
            name, _, argument = event.text[1:].partition(" ")
            options = [self._options[name][0] | {"value": argument}] if argument else []
            return await self._interact(event, 2, id="1", type=1, name=name, options=options)
        person = event.person
        message = self._message(self._latest[person], person, _user(person), event.text)
        if event.gesture is Gesture.EDITED:
            edited = {"edited_timestamp": datetime.now(UTC).isoformat()}
            return await self._event("MESSAGE_UPDATE", message | edited)
        if event.file:
            name = event.file.name
            urls = dict.fromkeys(("url", "proxy_url"), f"{self.url}/files/{name}")
            size = len(self._files[name])
            message["attachments"] = [{"id": "1", "filename": name, "size": size, **urls}]
        return await self._event("MESSAGE_CREATE", message)

    async def _interact(self, event, kind, **data):
        # The id holds the time, from which the library tells whether the interaction is over.
        snowflake = (int(time.time() * 1000) - 1420070400000 << 22) + next(self._ids) % 4096
        if event.room:
            room, member = str(event.room), _member(_user(event.person))
            where = {"context": 0, "guild_id": room, "channel": {"id": room}, "member": member}
        else:
            where = {"context": 1, "channel": _direct(event.person), "user": _user(event.person)}
        interaction = {
            "id": str(snowflake),
            "application_id": _ME["id"],
            "type": kind,
            "token": str(event.person),
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "data": data,
        }
        await self._event("INTERACTION_CREATE", interaction | where)

    async def _event(self, name, data):
        await self.socket.send_json({"op": 0, "t": name, "s": 1, "d": data})

    def _message(self, number, chat, author, text):
        ids = {"id": str(number), "channel_id": str(chat)}
        return ids | {"author": author, "content": text, "type": 0}


def buttons_in(body):
    """The labels and payloads in a Discord message, but for the button that opens a text box."""
    for row in body.get("components", ()):
        for each in row["components"]:
            if each["custom_id"][0].isdigit():
                yield each["label"], each["custom_id"].partition(":")[2]


def _user(person):
    return _ME | {"id": str(person), "username": "Learner", "bot": False}


def _member(user):
    return {"user": user, "roles": [], "flags": 0}


def _direct(person):
    return {"id": str(person), "type": 1, "recipients": [_user(person)]}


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
            folder, "run", prelude=prelude, seconds=1800, telegram_api_url=url, **settings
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
