"""People talking to the real Discord platform, through simcord."""

import asyncio
import re
from collections import defaultdict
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
        # What each person was shown in a server, for their eyes only.
        self.ephemeral = defaultdict(list)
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

    def room(self, name):
        return DiscordRoom(self, name)

    def shown(self, person):
        messages = [*self._from_bot(person), *self.ephemeral[person]]
        return self.as_shown(sorted(messages, key=lambda message: message.id))

    def as_shown(self, messages):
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
            for message in messages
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


class DiscordRoom:
    """A channel in a server of its own. The first to speak there may manage the server."""

    def __init__(self, chat, name):
        self._chat, self._members = chat, {}
        self.guild = chat.env.create_guild()
        self.channel = self.guild.create_text_channel(name)
        self._admin = self.guild.create_role(
            "admin", permissions=discord.Permissions(manage_guild=True)
        )

    def member(self, person):
        if person not in self._members:
            roles = [] if self._members else [self._admin]
            self._members[person] = self.guild.add_member(self._chat.user(person), roles=roles)
        return self._members[person]

    async def type(self, person, text):
        member = self.member(person)
        name, _, argument = text.partition(" ")
        command = name.startswith("/") and self._chat.env.backend.find_command(name[1:], None)
        if not command:
            return await member.send(self.channel, text)
        options = {command["options"][0]["name"]: argument} if argument else {}
        return await self._noting(person, member.slash(self.channel, name[1:], **options))

    async def press(self, person, button):
        data = {"custom_id": f"0:{button.payload}", "component_type": 2}
        kind = discord.InteractionType.component.value
        pressing = _dispatch_actor_interaction(self.member(person), kind, self.channel, data)
        return await self._noting(person, pressing)

    async def leave(self, person):
        self.guild.remove_member(self._members[person])
        await self._chat.env.settle()

    async def remove_bot(self):
        self._chat.env.backend.remove_guild(self.guild.id)
        await self._chat.env.settle()

    def shown(self):
        return self._chat.as_shown(self._from_bot(ephemeral=False))

    async def _noting(self, person, interaction):
        before = len(self._from_bot(ephemeral=True))
        result = await interaction
        assert result.acknowledged
        self._chat.ephemeral[person] += self._from_bot(ephemeral=True)[before:]
        return result

    def _from_bot(self, ephemeral):
        people = {member.id for member in self._members.values()}
        return [
            message
            for message in self._chat.env.backend.messages.get(self.channel.id, {}).values()
            if message.author_id not in people
            and bool(message.flags & discord.MessageFlags.ephemeral.flag) == ephemeral
        ]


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
