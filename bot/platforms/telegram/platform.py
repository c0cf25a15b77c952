"""Telegram as a Platform."""

import asyncio
import itertools
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from cachetools import TTLCache
from telegram import Bot, BotCommand, CallbackQuery, Update
from telegram.error import BadRequest, InvalidToken, TelegramError
from telegram.request import BaseRequest

from bot.chat.message import Address
from bot.chat.platform import Inbox, Pace, PlatformError, Sent, unpaced
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.room import Role, Room
from bot.health import Pulse
from bot.platforms.doubt import Doubt
from bot.platforms.telegram import rooms
from bot.platforms.telegram.errors import BAD_TOKEN, STUCK_SECONDS, back_off
from bot.platforms.telegram.polling import Poller
from bot.platforms.telegram.reading import read
from bot.platforms.telegram.rooms import NAME
from bot.platforms.telegram.sending import PrivateResponder, Sender, Sleep
from bot.platforms.telegram.transport import Transport

API_URL = "https://api.telegram.org"

log = logging.getLogger(__name__)


class Telegram:
    name = NAME
    rate: int | None = 30
    room_rate: int | None = 20
    remembers_keys = timedelta(0)

    _inbox: Inbox

    def __init__(
        self,
        token: str,
        api_url: str | None = None,
        *,
        pulse: Pulse | None = None,
        request: BaseRequest | None = None,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        server = (api_url or API_URL).rstrip("/")
        request = request or Transport(server)
        self._bot = Bot(
            token.strip(),
            base_url=f"{server}/bot",
            base_file_url=f"{server}/file/bot",
            request=request,
            get_updates_request=request,
        )
        self._request = request
        self._sleep = sleep
        self._sender = Sender(self._bot, sleep)
        self._pulse = pulse or Pulse()
        self._doubt = Doubt(self._answers)
        self._poller = Poller(self._bot, sleep, self._pulse, self._doubt)
        self._username: str | None = None
        self._commands: frozenset[str] = frozenset()
        # Chats that were told within the last minute how to reach the bot.
        self._told: TTLCache[int, bool] = TTLCache(10_000, 60)

    async def identify(self) -> str | None:
        """The bot's name, or None without an answer. Disturbs no running bot."""
        self._check_token()
        await self._request.initialize()
        try:
            return (await self._bot.get_me()).name
        except InvalidToken:
            raise PlatformError(BAD_TOKEN) from None
        except TelegramError:
            return None

    async def connect(self, inbox: Inbox) -> None:
        self._check_token()
        self._pulse.wait("Connecting.", STUCK_SECONDS)
        self._inbox = inbox
        self._commands = frozenset(item.name for item in inbox.menu)
        menu = [BotCommand(item.name, item.summary) for item in inbox.menu]
        for attempt in itertools.count(1):
            try:
                await self._bot.initialize()
                # Polling is refused while a webhook is set. Waiting messages are kept.
                await self._bot.delete_webhook()
                await self._bot.set_my_commands(menu)
            except InvalidToken:
                raise PlatformError(BAD_TOKEN) from None
            except BadRequest as error:
                raise PlatformError(f"Telegram refused the bot's set-up: {error}") from None
            except TelegramError as error:
                await self._sleep(back_off(error, attempt, self._pulse))
            else:
                self._username = self._bot.username
                log.info("Connected to Telegram as @%s", self._bot.username)
                return

    async def listen(self) -> None:
        unfinished = await self._inbox.unfinished(self.name)
        self._poller.resume(partial(self._handle, resumed=True), unfinished)
        await self._poller.run(self._handle)

    async def close(self) -> None:
        await self._poller.drain()
        await self._request.shutdown()

    async def send(self, to: Address, reply: Reply, key: str, pace: Pace = unpaced) -> Sent:
        async with self._doubt.sending():
            # A private chat has the id of its user.
            return await self._sender.send(int(to.chat or to.user), reply, pace)

    async def post(self, room: Room, post: Post, key: str, pace: Pace) -> None:
        async with self._doubt.sending():
            await self._sender.post(room, post, pace)

    async def role(self, room: Room, user: str) -> Role:
        try:
            return rooms.role(await self._bot.get_chat_member(int(room.chat), int(user)))
        except TelegramError as error:
            raise rooms.failure(error, room) from None

    def link(self, code: str) -> str | None:
        # Someone on another platform can ask while this one has not connected.
        return self._username and f"https://t.me/{self._username}?start={code}"

    async def _answers(self) -> bool:
        try:
            await self._bot.get_me()
        except TelegramError:
            return False
        return True

    def _check_token(self) -> None:
        # It becomes part of an address, where a stray character would look like an outage.
        if not re.fullmatch(r"[\w:-]+", self._bot.token, re.ASCII):
            raise PlatformError(BAD_TOKEN)

    async def _handle(
        self, update: Update, committed: Callable[[], None], *, resumed: bool = False
    ) -> None:
        if change := rooms.change(update):
            await self._inbox.notice(change)
            return
        query, message = update.callback_query, read(update, self._bot.bot, self._commands)
        in_room = bool(message and message.room)
        # In a task of its own, so that it neither delays the reply nor changes the order.
        answering = asyncio.create_task(_stop_spinner(query)) if query and not in_room else None
        if message:
            responder = PrivateResponder(self._sender, int(message.sender.user), committed)
            message = replace(message, original=update.to_json, resumed=resumed)
            await self._inbox.receive(message, responder)
            committed()
            if in_room:
                await self._point_to_private_chat(update, responder.shut_out)
        committed()
        if answering:
            await answering

    async def _point_to_private_chat(self, update: Update, shut_out: bool) -> None:
        """Only the person who pressed sees the answer to a press."""
        how = (
            f"I answer in private. Open a chat with @{self._username} first, and press Start. "
            "Then try again here."
        )
        if query := update.callback_query:
            await _stop_spinner(query, how if shut_out else "See our private chat.", alert=shut_out)
        elif shut_out and (asked := update.message) and asked.chat_id not in self._told:
            self._told[asked.chat_id] = True
            try:
                await asked.reply_text(how)
            except TelegramError as error:
                log.warning("Could not write to a Telegram group (%s)", type(error).__name__)


async def _stop_spinner(
    query: CallbackQuery, text: str | None = None, *, alert: bool = False
) -> None:
    # A press made while the bot was down is too old to answer, and still counts.
    with suppress(TelegramError):
        await query.answer(text, show_alert=alert)
