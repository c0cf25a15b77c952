"""People talking to the real Telegram platform, through the stand-in Bot API."""

import asyncio
import zlib
from contextlib import asynccontextmanager

import aiohttp

from bot.platforms.telegram import Telegram
from tests.doubles.chat import Chat
from tests.doubles.telegram_api import ME, SENDS, TOKEN, BotApi, Fault
from tests.doubles.telegram_transport import DirectRequest


class TelegramChat(Chat):
    def __init__(self, now):
        super().__init__()
        self.api = BotApi(now)
        self._last_typed = {}

    def new_platform(self):
        return Telegram(TOKEN, request=DirectRequest(self.api), sleep=self.sleep)

    async def write(self, person, text, **fields):
        message = self._last_typed[person] = self.api.message(person, text=text, **fields)
        await self.deliver(message=message)

    async def type(self, person, text):
        await self.write(person, text)

    async def reply(self, person, shown, text):
        answered = self.api.message(person) | {"message_id": int(shown.id), "from": ME}
        await self.write(person, text, reply_to_message=answered)

    async def edit(self, person, text):
        change = {"text": text, "edit_date": int(self.api.now().timestamp())}
        await self.deliver(edited_message=self._last_typed[person] | change)

    async def press(self, person, button):
        await self.deliver(callback_query=self.api.press(person, button.payload))

    async def upload(self, person, name, data, caption=""):
        fields = {"document": self.api.store(data) | {"file_name": name}}
        if caption:
            fields["caption"] = caption
        await self.deliver(message=self.api.message(person, **fields))

    def room(self, name, **where):
        return TelegramRoom(self, name, **where)

    def block(self, person):
        self.api.blocked.add(self.api.user(person)["id"])

    def unblock(self, person):
        self.api.blocked.discard(self.api.user(person)["id"])

    def fail_next(self, count):
        self.api.faults.append(Fault(SENDS, aiohttp.ConnectionTimeoutError(), count))

    def shown(self, person):
        return list(self.api.shown[self.api.user(person)["id"]])

    async def deliver(self, **update):
        """Hand over any update, and wait until the bot has finished with it."""
        async with asyncio.timeout(30):
            await self.api.confirmed(self.api.push(**update))
            await asyncio.gather(*self.platform._poller._in_hand)


class TelegramRoom:
    def __init__(self, chat, name, topic=None):
        self._driver, self._api, self.topic = chat, chat.api, topic
        self.chat = {"id": -zlib.crc32(name.encode()), "type": "supergroup", "title": name}

    def _where(self, person):
        members, user = self._api.members[self.chat["id"]], self._api.user(person)["id"]
        if user not in members:
            members.append(user)
        topic = {"message_thread_id": self.topic, "is_topic_message": True} if self.topic else {}
        return {"chat": self.chat, **topic}

    async def type(self, person, text):
        await self._driver.write(person, text, **self._where(person))

    async def press(self, person, button):
        query = self._api.press(person, button.payload, **self._where(person))
        await self._driver.deliver(callback_query=query)

    async def leave(self, person):
        user = self._api.user(person)
        self._api.members[self.chat["id"]].remove(user["id"])
        notice = self._api.message(person, self.chat, left_chat_member=user)
        await self._driver.deliver(message=notice)

    async def remove_bot(self):
        change = {"chat": self.chat, "from": self._api.user("me"), "date": 1}
        change["old_chat_member"] = {"status": "member", "user": ME}
        change["new_chat_member"] = {"status": "left", "user": ME}
        await self._driver.deliver(my_chat_member=change)

    def shown(self):
        chat = self.chat["id"]
        return list(self._api.shown[(chat, self.topic) if self.topic else chat])


@asynccontextmanager
async def telegram_chat(now=None):
    """`now` is the clock that dates people's messages; by default the real one."""
    chat = TelegramChat(now)
    try:
        yield chat
    finally:
        await chat.stop()
    assert not chat.api.broken_rules
