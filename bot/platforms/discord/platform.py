"""Discord as a Platform."""

import asyncio
import itertools
import logging
import re
from collections.abc import Callable
from datetime import timedelta

import discord

from bot.chat.message import Address
from bot.chat.platform import (
    Inbox,
    MaybeSentError,
    NotSentError,
    Pace,
    PlatformError,
    Sent,
    unpaced,
)
from bot.chat.post import Post
from bot.chat.reply import Reply
from bot.chat.room import Role, Room
from bot.health import Pulse
from bot.platforms.discord import rooms
from bot.platforms.discord.client import RETRY_SECONDS, Client
from bot.platforms.discord.errors import BAD_TOKEN, FAILURES, delivery_error
from bot.platforms.discord.reading import NAME
from bot.platforms.discord.sending import DirectMessages, Sleep
from bot.platforms.doubt import Doubt

LONGEST_PAUSE = 60
# Discord resets a token after 1000 gateway logins in a day. Once half are spent, this pause keeps
# the fastest loop of crashes and restarts from spending the rest.
RATIONED_PAUSE = 180
_AUTHENTICATION_FAILED = 4004

log = logging.getLogger(__name__)

# Margin has no use for voice, and the library would warn at each start that it is missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Discord:
    name = NAME
    rate: int | None = 50
    room_rate: int | None = 60
    # Discord promises "a few minutes".
    remembers_keys = timedelta(minutes=1)

    def __init__(
        self,
        token: str,
        *,
        pulse: Pulse | None = None,
        new_client: Callable[[Inbox, Sleep, Pulse], Client] = Client,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        self._token = token.strip()
        self._new_client = new_client
        self._sleep = sleep
        self._pulse = pulse or Pulse()
        self._client: Client | None = None
        self._rationed = False
        self._doubt = Doubt(self._answers)

    async def identify(self) -> str | None:
        """The bot's name, or None without an answer. Spends no gateway login."""
        self._check_token()
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            try:
                return (await client.http.static_login(self._token))["username"]
            except discord.LoginFailure:
                raise PlatformError(BAD_TOKEN) from None
            except FAILURES:
                return None

    async def connect(self, inbox: Inbox) -> None:
        self._check_token()
        self._pulse.wait("Connecting.", RETRY_SECONDS)
        for attempt in itertools.count():
            # A client cannot log in a second time without leaking its connections.
            client = self._client = self._new_client(inbox, self._sleep, self._pulse)
            try:
                await client.login(self._token)
                self._rationed = await client.share_of_logins_left() < 0.5
            except discord.LoginFailure:
                raise PlatformError(BAD_TOKEN) from None
            except FAILURES as error:
                await self.close()
                await self._back_off(error, attempt)
            else:
                link = discord.utils.oauth_url(
                    str(client.application_id), permissions=rooms.PERMISSIONS
                )
                log.info("Connected to Discord as %s. Add it to a server: %s", client.user, link)
                return

    async def listen(self) -> None:
        client = self._client
        assert client is not None, "connect comes first"
        if self._rationed:
            await self._pause("Over half of today's Discord logins are spent", RATIONED_PAUSE)
        for attempt in itertools.count():
            try:
                await client.connect()
                return
            except discord.ConnectionClosed as error:
                # The library reconnects by itself after anything that could pass.
                if error.code == _AUTHENTICATION_FAILED:
                    raise PlatformError(BAD_TOKEN) from None
                raise PlatformError(
                    f"Discord closed the connection with code {error.code}. "
                    "Its developer documentation explains it under Gateway Close Event Codes."
                ) from None
            except AttributeError as error:
                # If the very first connection fails, discord.py 2.7 tries to resume it.
                if client.ws is not None:
                    raise
                await self._back_off(ConnectionError(error), attempt)

    async def close(self) -> None:
        if client := self._client:
            await client.drain()
            self._client = None
            await client.close()

    async def send(self, to: Address, reply: Reply, key: str, pace: Pace = unpaced) -> Sent:
        client = self._connected()
        async with self._doubt.sending():
            return await DirectMessages(client, to).send(reply, key, pace)

    async def post(self, room: Room, post: Post, key: str, pace: Pace) -> None:
        client = self._connected()
        async with self._doubt.sending():
            await rooms.send(client, room, post, key, pace)

    async def role(self, room: Room, user: str) -> Role:
        return await rooms.role(self._connected(), room, user)

    def link(self, code: str) -> str | None:
        return None

    def _connected(self) -> Client:
        if self._client is None:
            raise NotSentError
        if self._client.ws and not self._client.ws.open:
            self._doubt.note()
        return self._client

    async def _answers(self) -> bool:
        try:
            await self._connected().application_info()
        except FAILURES:
            return False
        return True

    def _check_token(self) -> None:
        # It goes into a header, where a stray character raises an error that may quote it.
        if not re.fullmatch(r"[\w.-]+", self._token, re.ASCII):
            raise PlatformError(BAD_TOKEN)

    async def _back_off(self, error: Exception, attempt: int) -> None:
        failure = delivery_error(error)
        if not isinstance(failure, NotSentError | MaybeSentError):
            raise PlatformError(
                f"The slash commands could not be published. {failure} Check that User Install "
                "and Guild Install are both ticked on the application's Installation page."
            ) from None
        pause: float = min(2**attempt, LONGEST_PAUSE)
        if isinstance(failure, NotSentError) and failure.retry_after:
            pause = failure.retry_after.total_seconds()
        await self._pause(f"No answer from Discord ({type(error).__name__})", pause)

    async def _pause(self, cause: str, seconds: float) -> None:
        log.warning("%s; next in %g s", cause, seconds)
        self._pulse.wait(f"{cause}. Still trying.", seconds + RETRY_SECONDS)
        await self._sleep(seconds)
