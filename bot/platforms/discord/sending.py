"""The two ways to a person: their direct messages, and the interaction that they began."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

import discord

from bot.chat.message import Address
from bot.chat.platform import MaybeSentError, NotSentError, Pace, Sent, unpaced
from bot.chat.reply import Reply
from bot.platforms.discord.errors import FAILURES, InteractionOverError, delivery_error
from bot.platforms.discord.pieces import Piece, pieces

T = TypeVar("T")
Sleep = Callable[[float], Awaitable[None]]

# Seconds before each further try at a connection. The library itself waits out short rate limits.
BRIEF_PAUSES = (0.5, 2.0)
# Discord allows three seconds for a first response, the way there included.
DEFER_SECONDS = 0.3

log = logging.getLogger(__name__)


class DirectMessages:
    """One person's private chat with the bot. Without `sleep`, each request is tried once."""

    def __init__(self, client: discord.Client, to: Address, sleep: Sleep | None = None) -> None:
        self._client = client
        self._user = int(to.user)
        self.chat = to.chat
        self.sleep = sleep

    async def send(self, reply: Reply, key: str | None = None, pace: Pace = unpaced) -> Sent:
        key = key or secrets.token_hex()
        ids = await in_order(reply, lambda piece, place: self.post(piece, f"{key}:{place}"), pace)
        return Sent(str(self.chat), ids)

    async def working(self) -> None:
        with suppress(*FAILURES):
            await (await self._channel()).typing()

    async def post(self, piece: Piece, key: str) -> int:
        async def request() -> discord.Message:
            channel = await self._channel()
            return await channel.send(nonce=nonce(self._user, key), **piece.arguments(in_dm=True))

        return (await _attempt(request, self.sleep)).id

    async def _channel(self) -> discord.PartialMessageable:
        if self.chat is None:
            self.chat = str((await self._client.create_dm(discord.Object(self._user))).id)
        return self._client.get_partial_messageable(
            int(self.chat), type=discord.ChannelType.private
        )


class Answers:
    """Answers an interaction, and turns to direct messages once it is over.

    A prompt answer is the interaction's first response. Only a slow one gets a placeholder,
    which costs a round trip to Discord.
    """

    def __init__(self, interaction: discord.Interaction, direct: DirectMessages) -> None:
        self._interaction = interaction
        self._direct = direct
        # The bot's own direct messages. A person's chat with a friend is another context.
        self._in_dm = interaction.context.dm_channel
        self._responding = asyncio.Lock()
        self._open = True
        self._thinking = False

    @asynccontextmanager
    async def awaited(self) -> AsyncIterator[None]:
        timer = asyncio.create_task(self._defer_soon())
        try:
            yield
            # Without any response, Discord would tell them that the command failed.
            await self.working()
        finally:
            timer.cancel()
        if self._thinking:
            with suppress(*FAILURES):
                await self._interaction.delete_original_response()

    async def send(self, reply: Reply) -> Sent:
        ids = await in_order(reply, lambda piece, _: self._post(piece), unpaced)
        return Sent(str(self._interaction.channel_id if self._open else self._direct.chat), ids)

    async def working(self) -> None:
        """The placeholder fixes who sees the first answer."""
        async with self._responding:
            if not self._open or self._interaction.response.is_done():
                return
            try:
                await self._interaction.response.defer(ephemeral=not self._in_dm, thinking=True)
            except FAILURES as error:
                log.warning("A Discord interaction lapsed (%s)", type(error).__name__)
                self._open = False
            else:
                self._thinking = True

    async def _defer_soon(self) -> None:
        await asyncio.sleep(DEFER_SECONDS)
        await self.working()

    async def _post(self, piece: Piece) -> int:
        if piece.files:
            # An upload may outlast the time for a first response.
            await self.working()
        if self._open and not self._interaction.is_expired():
            with suppress(InteractionOverError):
                return await _attempt(partial(self._answer, piece), self._direct.sleep)
        self._open = False
        return await self._direct.post(piece, secrets.token_hex())

    async def _answer(self, piece: Piece) -> int:
        arguments = {"ephemeral": not self._in_dm, **piece.arguments(self._in_dm)}
        async with self._responding:
            if not self._open:
                raise InteractionOverError
            if not self._interaction.response.is_done():
                response = await self._interaction.response.send_message(**arguments)
                return response.message_id or response.id
        # The first follow-up takes the placeholder's place. If it may have arrived, deleting
        # the placeholder could delete the answer.
        thinking, self._thinking = self._thinking, False
        try:
            sent: discord.WebhookMessage = await self._interaction.followup.send(
                wait=True, **arguments
            )
        except FAILURES as error:
            self._thinking = thinking and not isinstance(delivery_error(error), MaybeSentError)
            raise
        return sent.id


def nonce(recipient: int, key: str) -> str:
    """Discord answers a repeated nonce, of 25 characters at most, with the first message."""
    return hashlib.blake2s(f"{recipient}:{key}".encode(), digest_size=12).hexdigest()


async def in_order(
    reply: Reply, post: Callable[[Piece, int], Awaitable[int]], pace: Pace
) -> list[str]:
    ids: list[str] = []
    try:
        for place, piece in enumerate(pieces(reply)):
            if ids:
                await pace()
            ids.append(str(await post(piece, place)))
    except NotSentError:
        if not ids:
            raise
        # A second try is harmless only for as long as Discord remembers the nonces.
        raise MaybeSentError("Only the beginning arrived.") from None
    return ids


async def _attempt(request: Callable[[], Awaitable[T]], sleep: Sleep | None) -> T:
    pauses = list(BRIEF_PAUSES)
    while True:
        try:
            return await request()
        except FAILURES as error:
            failure = delivery_error(error)
        refused = isinstance(failure, NotSentError) and failure.retry_after is None
        if not (refused and sleep and pauses):
            raise failure
        await sleep(pauses.pop(0))
