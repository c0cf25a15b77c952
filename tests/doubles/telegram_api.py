"""A strict stand-in for Telegram's Bot API. `telegram_transport` carries requests to it."""

import asyncio
import itertools
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatch

from tests.doubles import telegram_rules as rules
from tests.doubles.shown import Shown, ShownButton
from tests.doubles.telegram_rules import ApiError, RuleError, require

TOKEN = "4242:made-up-for-tests"
ME = {"id": 4242, "is_bot": True, "first_name": "Margin", "username": "MarginTestBot"}
# The methods that put a message in a chat.
SENDS = "send[!C]*"

_STRINGS = {"text", "caption", "parse_mode", "action", "file_id", "callback_query_id"}
_ADMIN = {"status": "creator", "is_anonymous": False}


@dataclass
class Fault:
    """`error` is an ApiError to answer with, or an exception for the connection to end in."""

    method: str
    error: Exception
    times: int = 1
    # Matching requests to let through first.
    skip: int = 0
    # The request takes effect, and only its answer is lost.
    arrives: bool = False


class BotApi:
    def __init__(self, now=None):
        self.now = now or (lambda: datetime.now(UTC))
        self.token = TOKEN
        self.webhook = False
        self.commands = []
        self.faults = []
        self.blocked = set()
        self.calls = []
        self.broken_rules = []
        self.unanswered = set()
        # Updates that no poll has confirmed yet.
        self.updates = []
        self.update_ids = itertools.count(1000)
        self.chats = {}
        # By chat, or by chat and topic.
        self.shown = defaultdict(list)
        # The ids of those in each group. The first is its administrator.
        self.members = defaultdict(list)
        # What any request about a chat, or a chat and topic, ends in.
        self.closed = {}
        self.alerts = []
        self._message_ids = itertools.count(1)
        self._users = {}
        self._files = {}
        self._changed = asyncio.Event()
        self._polls = 0

    # What people do

    def user(self, person):
        fresh = {"id": 101 + len(self._users), "is_bot": False, "first_name": person}
        return self._users.setdefault(person, fresh)

    def message(self, person, chat=None, **fields):
        user = self.user(person)
        chat = chat or {"id": user["id"], "type": "private"}
        self.chats[chat["id"]] = chat
        return self._message(chat["id"], user) | fields

    def press(self, person, payload, **where):
        query = {"id": f"query-{next(self._message_ids)}", "from": self.user(person)}
        self.unanswered.add(query["id"])
        pressed = self.message(person, **where) | {"from": ME}
        return query | {"chat_instance": "1", "data": payload, "message": pressed}

    def store(self, data):
        file_id = f"file-{len(self._files)}"
        self._files[file_id] = data
        return _described(file_id, data)

    def push(self, **update):
        update_id = next(self.update_ids)
        self.updates.append({"update_id": update_id, **update})
        self._announce()
        return update_id

    async def until(self, condition):
        """Wait for something that a request or an update makes true."""
        while not condition():
            await self._changed.wait()

    async def confirmed(self, update_id):
        await self.until(lambda: all(each["update_id"] != update_id for each in self.updates))

    # What the bot does

    async def request(self, path, form, files):
        """`form` holds strings, and `files` pairs of a name and bytes. Returns status and body."""
        *prefix, method = path.replace("%3A", ":").strip("/").split("/")
        try:
            if f"bot{self.token}" not in prefix:
                raise ApiError(401, "Unauthorized")
            fault = self._fault_for("download" if prefix[0] == "file" else method)
            if fault and not fault.arrives:
                raise fault.error
            if prefix[0] == "file":
                return 200, self._files[method]
            result = await self._call(method, form, files)
            if fault:
                raise fault.error
        except ApiError as error:
            if isinstance(error, RuleError):
                self.broken_rules.append(f"{method}: {error}")
            return error.status, json.dumps(error.body).encode()
        finally:
            self._announce()
        return 200, json.dumps({"ok": True, "result": result}).encode()

    def _fault_for(self, method):
        for fault in self.faults:
            if fault.times > 0 and fnmatch(method, fault.method):
                fault.skip -= 1
                if fault.skip < 0:
                    fault.times -= 1
                    return fault
        return None

    async def _call(self, method, form, files):
        given = {key: raw if key in _STRINGS else json.loads(raw) for key, raw in form.items()}
        attached = {} if method == "sendMediaGroup" else files
        rules.check_against_spec(method, given | attached)
        self.calls.append((method, given))
        match method:
            case "getMe":
                return ME
            case "getUpdates":
                return await self._get_updates(**given)
            case "getFile":
                return self._get_file(given["file_id"])
            case "deleteWebhook":
                require(not given.get("drop_pending_updates"), "people's messages would be lost")
                self.webhook = False
            case "setMyCommands":
                rules.check_commands(given["commands"])
                self.commands = given["commands"]
            case "answerCallbackQuery":
                self.unanswered.discard(given["callback_query_id"])
                if given.get("show_alert"):
                    self.alerts.append(given["text"])
            case "getChatMember":
                return self._get_chat_member(**given)
            case "sendChatAction":
                self._check_access(given["chat_id"])
            case _:
                return self._send(method, given, files)
        return True

    async def _get_updates(self, allowed_updates, offset=0, limit=100, timeout=0):  # noqa: ASYNC109
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self._polls += 1
        poll = self._polls

        def waiting():
            self.updates = [
                each
                for each in self.updates
                if each["update_id"] >= offset and each.keys() & set(allowed_updates)
            ]
            return self.updates

        waiting()
        self._announce()
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                await self.until(lambda: poll != self._polls or waiting())
        if poll != self._polls:
            raise ApiError(409, "Conflict: terminated by other getUpdates request")
        return self.updates[:limit]

    def _get_chat_member(self, chat_id, user_id):
        self._check_access(chat_id)
        user = next(each for each in self._users.values() if each["id"] == user_id)
        if self.members[chat_id][:1] == [user_id]:
            return _ADMIN | {"user": user}
        return {"status": "member" if user_id in self.members[chat_id] else "left", "user": user}

    def _get_file(self, file_id):
        data = self._files[file_id]
        if len(data) > 20_000_000:
            raise ApiError(400, "Bad Request: file is too big")
        return _described(file_id, data) | {"file_path": f"documents/{file_id}"}

    def _send(self, method, given, files):
        chat = given["chat_id"]
        self._check_access(chat)
        thread = given.get("message_thread_id")
        if error := self.closed.get((chat, thread)):
            raise error
        if method == "sendMediaGroup":
            require(2 <= len(given["media"]) <= 10, "wrong number of media")
            photos = [files[each["media"].removeprefix("attach://")] for each in given["media"]]
            for _, data in photos:
                rules.check_photo(data)
            return [self._show(chat, thread, "", [], [photo]) for photo in photos]
        if method == "sendMessage":
            text = rules.visible(given["text"], given.get("parse_mode"), 4096)
            require(text, "message text is empty")
        else:
            require(method in ("sendPhoto", "sendAnimation", "sendDocument"), "not modelled")
            text = rules.visible(given.get("caption", ""), given.get("parse_mode"), 1024)
            _, data = files[method.removeprefix("send").lower()]
            require(0 < len(data) <= 50_000_000, "file must be non-empty and at most 50 MB")
            if method == "sendPhoto":
                rules.check_photo(data)
        rows = given.get("reply_markup", {}).get("inline_keyboard", [])
        rules.check_keyboard(rows)
        return self._show(chat, thread, text, rows, files.values())

    def _check_access(self, chat):
        if error := self.closed.get(chat):
            raise error
        if chat in self.blocked:
            raise ApiError(403, "Forbidden: bot was blocked by the user")
        if chat not in self.chats:
            if any(user["id"] == chat for user in self._users.values()):
                raise ApiError(403, "Forbidden: bot can't initiate conversation with a user")
            raise ApiError(400, "Bad Request: chat not found")

    def _show(self, chat, thread, text, rows, files):
        message = self._message(chat, ME)
        buttons = [ShownButton(each["text"], each["callback_data"]) for row in rows for each in row]
        shown = Shown(str(message["message_id"]), text, tuple(buttons), dict(files))
        self.shown[(chat, thread) if thread else chat].append(shown)
        return message

    def _message(self, chat, sender):
        return {
            "message_id": next(self._message_ids),
            "date": int(self.now().timestamp()),
            "chat": self.chats[chat],
            "from": sender,
        }

    def _announce(self):
        self._changed.set()
        self._changed = asyncio.Event()


def _described(file_id, data):
    return {"file_id": file_id, "file_unique_id": file_id, "file_size": len(data)}
