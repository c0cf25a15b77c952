"""Sending a reply, and saying truthfully how far it got."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from telegram import Bot
from telegram.constants import ChatAction
from telegram.error import TelegramError

from bot.chat.platform import (
    DeliveryError,
    MaybeSentError,
    NotSentError,
    Pace,
    Sent,
    UnreachableError,
    unpaced,
)
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.room import Room
from bot.platforms.telegram import rooms
from bot.platforms.telegram.errors import delivery_error
from bot.platforms.telegram.pieces import Piece, pieces

Sleep = Callable[[float], Awaitable[None]]
Explain = Callable[[TelegramError], DeliveryError]

# Seconds before each further try, and the longest that a flood limit is waited out.
BRIEF_PAUSES = (0.5, 2.0)
BRIEF_LIMIT = 10.0


class Sender:
    def __init__(self, bot: Bot, sleep: Sleep) -> None:
        self._bot = bot
        self._sleep = sleep

    async def send(self, chat: int, reply: Reply, pace: Pace, pauses: Sequence[float] = ()) -> Sent:
        ids = await self._in_order(pieces(self._bot, chat, reply), pace, pauses, delivery_error)
        return Sent(str(chat), ids)

    async def post(self, room: Room, post: Post, pace: Pace) -> None:
        thread = int(room.topic) if room.topic else None
        calls = pieces(self._bot, int(room.chat), post.content)
        threaded = [partial(call, message_thread_id=thread) for call in calls]
        await self._in_order(threaded, pace, (), partial(rooms.failure, place=room))

    async def _in_order(
        self, calls: Sequence[Piece], pace: Pace, pauses: Sequence[float], explain: Explain
    ) -> list[str]:
        ids: list[str] = []
        latest: list[str] = []
        for piece in calls:
            # An album turns out to be several messages.
            for _ in latest:
                await pace()
            try:
                # Once a part has arrived nobody can send the whole again, so the rest is retried.
                latest = await self._send_piece(piece, BRIEF_PAUSES if ids else pauses, explain)
            except NotSentError:
                if ids:
                    raise MaybeSentError("Only the beginning arrived.") from None
                raise
            ids += latest
        return ids

    async def show_typing(self, chat: int) -> None:
        with suppress(TelegramError):
            await self._bot.send_chat_action(chat, ChatAction.TYPING, read_timeout=2)

    async def _send_piece(
        self, piece: Piece, pauses: Sequence[float], explain: Explain
    ) -> list[str]:
        try:
            sent = await piece()
        except TelegramError as error:
            failure = explain(error)
        else:
            return [str(each.id) for each in (sent if isinstance(sent, tuple) else (sent,))]
        if not (pauses and isinstance(failure, NotSentError)):
            raise failure
        pause = failure.retry_after.total_seconds() if failure.retry_after else pauses[0]
        if pause > BRIEF_LIMIT:
            raise failure
        await self._sleep(pause)
        return await self._send_piece(piece, pauses[1:], explain)


class PrivateResponder:
    """Answers in the person's private chat, wherever they asked."""

    def __init__(self, sender: Sender, chat: int, committed: Callable[[], None]) -> None:
        self._sender = sender
        self._chat = chat
        self._committed = committed
        # They have never opened that chat, or they have blocked the bot.
        self.shut_out = False

    async def send(self, reply: Reply) -> Sent:
        self._committed()
        try:
            return await self._sender.send(self._chat, reply, unpaced, BRIEF_PAUSES)
        except UnreachableError:
            self.shut_out = True
            raise

    async def working(self) -> None:
        self._committed()
        await self._sender.show_typing(self._chat)
