"""Sending a reply, and saying truthfully how far it got."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from telegram import Bot, Message
from telegram.constants import ChatAction
from telegram.error import TelegramError

from bot.chat.platform import MaybeSentError, NotSentError, Sent, UnreachableError
from bot.chat.reply import Reply
from bot.platforms.telegram.errors import delivery_error
from bot.platforms.telegram.pieces import Piece, pieces

Sleep = Callable[[float], Awaitable[None]]

# Seconds before each further try, and the longest that a flood limit is waited out.
BRIEF_PAUSES = (0.5, 2.0)
BRIEF_LIMIT = 10.0

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, bot: Bot, sleep: Sleep) -> None:
        self._bot = bot
        self._sleep = sleep

    async def send(self, chat: int, reply: Reply, pauses: Sequence[float] = ()) -> Sent:
        ids: list[str] = []
        for piece in pieces(self._bot, chat, reply):
            try:
                # Once a part has arrived nobody can send the whole again, so the rest is retried.
                ids += await self._send_piece(piece, BRIEF_PAUSES if ids else pauses)
            except NotSentError:
                if ids:
                    raise MaybeSentError("Only the beginning arrived.") from None
                raise
        return Sent(str(chat), ids)

    async def show_typing(self, chat: int) -> None:
        with suppress(TelegramError):
            await self._bot.send_chat_action(chat, ChatAction.TYPING, read_timeout=2)

    async def _send_piece(self, piece: Piece, pauses: Sequence[float]) -> list[str]:
        try:
            sent = await piece()
        except TelegramError as error:
            failure = delivery_error(error)
        else:
            return [str(each.id) for each in (sent if isinstance(sent, tuple) else (sent,))]
        if not (pauses and isinstance(failure, NotSentError)):
            raise failure
        pause = failure.retry_after.total_seconds() if failure.retry_after else pauses[0]
        if pause > BRIEF_LIMIT:
            raise failure
        await self._sleep(pause)
        return await self._send_piece(piece, pauses[1:])


class PrivateResponder:
    """Answers in the person's private chat, wherever they asked."""

    def __init__(
        self,
        sender: Sender,
        chat: int,
        committed: Callable[[], None],
        asked_in_group: Message | None,
    ) -> None:
        self._sender = sender
        self._chat = chat
        self._committed = committed
        self._asked_in_group = asked_in_group

    async def send(self, reply: Reply) -> Sent:
        self._committed()
        try:
            return await self._sender.send(self._chat, reply, BRIEF_PAUSES)
        except UnreachableError:
            if asked := self._asked_in_group:
                self._asked_in_group = None
                await _ask_for_private_chat(asked)
            raise

    async def working(self) -> None:
        self._committed()
        await self._sender.show_typing(self._chat)


async def _ask_for_private_chat(asked: Message) -> None:
    try:
        await asked.reply_text(
            f"I answer in private. Open a chat with @{asked.get_bot().username} first, "
            "and press Start."
        )
    except TelegramError as error:
        log.warning("Could not write to a Telegram group (%s)", type(error).__name__)
