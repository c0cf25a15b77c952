"""People talking to the real Discord platform, through simcord."""

import asyncio
import re
from contextlib import asynccontextmanager

import discord
from simcord.actors import _dispatch_actor_interaction
from simcord.backend.serializers import message_payload

from bot.platforms.discord import Discord
from tests.doubles.chat import Chat
from tests.doubles.discord_markdown import visible
from tests.doubles.discord_server import Server, refused
from tests.doubles.shown import Shown, ShownButton

TOKEN = "made.up.for-tests"


class DiscordChat(Chat):
    def __init__(self):
        super().__init__()
        self.server = Server()
        self._users = {}
        self._last_typed = {}
        # simcord plays one action at a time.
        self._turn = asyncio.Lock()

    @property
    def env(self):
        return self.server.env

    def new_platform(self):
        return Discord(TOKEN, new_client=self.server.new_client, sleep=self.sleep)

    def user(self, person):
        if person not in self._users:
            self._users[person] = self.env.create_user(person)
        return self._users[person]

    async def write(self, person, text, **fields):
        """Always a direct message, even if it reads as a command."""
        async with self._turn:
            self._last_typed[person] = await self.user(person).send_dm(text, **fields)

    async def type(self, person, text):
        if not await self._slash(person, text):
            await self.write(person, text)

    async def reply(self, person, shown, text):
        await self.write(person, text, reference={"message_id": shown.id})

    async def edit(self, person, text):
        typed = self._last_typed[person]
        assert typed, "A slash command cannot be edited. Send it with `write` instead of `type`."
        async with self._turn:
            await self.env.advance_time(1)
            await self.user(person).edit(typed, text)

    async def press(self, person, button):
        """Sent as a tampered client could send it, so the button need not be the person's own."""
        async with self._turn:
            user = self.user(person)
            custom_id, extra = f"0:{button.payload}", None
            for message in self._from_bot(person):
                for each in _buttons(message):
                    if each["custom_id"].partition(":")[2] == button.payload:
                        custom_id = each["custom_id"]
                        extra = {"message": message_payload(self.env.backend, message)}
            data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
            kind = discord.InteractionType.component.value
            result = await _dispatch_actor_interaction(
                user, kind, user.dm_channel, data, extra=extra
            )
        assert result.acknowledged

    async def upload(self, person, name, data, caption=""):
        if not await self._slash(person, caption, attachment=(name, data)):
            async with self._turn:
                channel = self.user(person).dm_channel
            stored = self.env.backend.store_attachments(channel.id, [(name, data)])
            await self.write(person, caption, attachments=stored)

    def block(self, person):
        """As on Discord itself, answers to their slash commands and presses still arrive."""
        self.server.blocked.add(self.user(person).id)

    def unblock(self, person):
        self.server.blocked.discard(self.user(person).id)

    def fail_next(self, count):
        self.server.faults += [refused() for _ in range(count)]

    def shown(self, person):
        return [
            Shown(
                str(message.id),
                visible(message.content).strip(),
                tuple(
                    ShownButton(each["label"], each["custom_id"].partition(":")[2])
                    for each in _buttons(message)
                ),
                {
                    each["filename"]: self.env.backend.cdn.get(each["url"])
                    for each in message.attachments
                },
            )
            for message in self._from_bot(person)
            if not message.flags & discord.MessageFlags.loading.flag
        ]

    def _from_bot(self, person):
        user = self.user(person)
        messages = self.env.backend.messages[user.dm_channel.id].values()
        return [message for message in messages if message.author_id != user.id]

    async def _slash(self, person, text, **options):
        """False if Discord's command picker could not send this."""
        typed = re.fullmatch(r"/(\S+)\s*(.*)", text, re.DOTALL)
        command = typed and self.env.backend.find_command(typed[1], None)
        if not command:
            return False
        names = [option["name"] for option in command["options"]]
        if typed[2]:
            options[next((name for name in names if name != "attachment"), None)] = typed[2]
        if not options.keys() <= set(names):
            return False
        async with self._turn:
            self._last_typed[person] = None
            result = await self.user(person).slash(typed[1], **options)
        assert result.acknowledged
        return True


def _buttons(message):
    return [button for row in message.components for button in row["components"]]


@asynccontextmanager
async def discord_chat(now=None):
    """`now` is taken so that all drivers start alike. Discord's messages reach the bot undated."""
    chat = DiscordChat()
    try:
        yield chat
    finally:
        await chat.stop()
        if chat.env:
            await chat.env.shutdown()
    assert not chat.server.broken_rules, chat.server.broken_rules
    assert not (chat.env and chat.env.errors)
