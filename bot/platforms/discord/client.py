"""The gateway's events, passed to the inbox."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat.message import Address, Gesture, Message, Upload
from bot.chat.platform import Inbox
from bot.chat.room import Gone
from bot.health import Pulse
from bot.platforms.discord import components, reading
from bot.platforms.discord.commands import slash_command
from bot.platforms.discord.errors import FAILURES
from bot.platforms.discord.sending import Answers, DirectMessages, Sleep

DRAIN_SECONDS = 2
# The gateway answers a heartbeat about every 41 seconds.
SILENT_SECONDS = 180
# The library pauses for up to 17 minutes between its tries at reconnecting.
RETRY_SECONDS = 1200


class Client(discord.Client):
    def __init__(self, inbox: Inbox, sleep: Sleep, pulse: Pulse) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            # The lowest allowed. Without it the library sleeps through a rate limit of any length.
            max_ratelimit_timeout=30,
            # The one way to hear the answers to heartbeats.
            enable_debug_events=True,
        )
        self._inbox = inbox
        self._sleep = sleep
        self._pulse = pulse
        self._in_hand: set[asyncio.Task[Any]] = set()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for item in inbox.menu:
            self.tree.add_command(slash_command(item, self._run, self._suggest))

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def drain(self) -> None:
        """Wait briefly for the messages in hand, and then give up on them."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while self._in_hand:
                    await asyncio.wait(self._in_hand)
        late = list(self._in_hand)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    async def share_of_logins_left(self) -> float:
        _, _, limit = await self.http.get_bot_gateway()
        return limit["remaining"] / limit["total"]

    async def on_socket_raw_receive(self, _payload: str) -> None:
        self._pulse.beat("Connected to the gateway.", SILENT_SECONDS)

    async def on_disconnect(self) -> None:
        self._pulse.wait("No answer from Discord's gateway. Still trying.", RETRY_SECONDS)

    async def on_message(self, typed: discord.Message) -> None:
        await self._receive_direct(reading.read(typed))

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        await self._receive_direct(reading.read_edit(edit.message))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        # An outage is another event.
        await self._inbox.notice(Gone(reading.NAME, str(guild.id)))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._inbox.notice(Gone(reading.NAME, str(channel.guild.id), str(channel.id)))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._inbox.notice(Gone(reading.NAME, str(thread.guild_id), str(thread.thread_id)))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id is None:
            return  # A command or a completion, which the tree serves.
        head, _, tail = interaction.custom_id.partition(":")
        if head == components.OPEN_BOX and interaction.message:
            with suppress(*FAILURES):  # Discord tells them that it failed, and they press again.
                box = components.text_box(tail, interaction.message.id)
                await interaction.response.send_modal(box)
        elif head == components.SUBMIT_BOX:
            await self._receive(interaction, components.submitted(interaction), reply_to=tail)
        else:
            await self._receive(interaction, tail, gesture=Gesture.PRESSED)

    async def _run(
        self, interaction: discord.Interaction, line: str, attachment: discord.Attachment | None
    ) -> None:
        upload = reading.upload(attachment) if attachment else None
        await self._receive(interaction, line, upload=upload)

    async def _suggest(
        self, interaction: discord.Interaction, command: str, typed: str
    ) -> Sequence[str]:
        return await self._inbox.suggest(_sender(interaction), command, typed)

    async def _receive_direct(self, messages: Sequence[Message]) -> None:
        with self._holding():
            for message in messages:
                responder = DirectMessages(self, message.sender, self._sleep)
                await self._inbox.receive(message, responder)

    async def _receive(
        self,
        interaction: discord.Interaction,
        text: str,
        *,
        gesture: Gesture = Gesture.TYPED,
        upload: Upload | None = None,
        reply_to: str | None = None,
    ) -> None:
        sender = _sender(interaction)
        name = interaction.user.global_name or interaction.user.name
        responder = Answers(interaction, DirectMessages(self, sender, self._sleep))
        room = reading.room(interaction)
        message = Message(
            sender, text, gesture, name, upload, reply_to=reply_to, room=room, metered=False
        )
        with self._holding():
            async with responder.awaited():
                await self._inbox.receive(message, responder)

    @contextmanager
    def _holding(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._in_hand.add(task)
        try:
            yield
        finally:
            self._in_hand.discard(task)


def _sender(interaction: discord.Interaction) -> Address:
    # Its channel is no proof that a direct message would arrive, and may be a chat with a friend.
    return Address(reading.NAME, str(interaction.user.id))
