"""Discord's direct messages and attachments, as the inbox takes them."""

from dataclasses import replace
from functools import partial

import discord

from bot.chat.message import Address, Gesture, Message, Upload
from bot.chat.room import Room
from bot.platforms.discord.errors import FAILURES, delivery_error

NAME = "discord"


def read(typed: discord.Message) -> list[Message]:
    """One message for each attachment. The words go with the first."""
    if not _from_a_person(typed):
        return []
    first = _message(typed)
    uploads = [upload(attachment) for attachment in typed.attachments]
    if not uploads:
        return [first]
    further = [replace(first, text="", id=None, upload=each) for each in uploads[1:]]
    return [replace(first, upload=uploads[0]), *further]


def read_edit(typed: discord.Message) -> list[Message]:
    # Discord also reports a link's preview or a pin as an update. Neither moves `edited_at`.
    if not (_from_a_person(typed) and typed.edited_at and typed.content):
        return []
    event = f"{typed.id}:{typed.edited_at.isoformat()}"
    return [replace(_message(typed), gesture=Gesture.EDITED, event=event)]


def room(interaction: discord.Interaction) -> Room | None:
    if interaction.guild_id is None:
        return None
    title = f"#{getattr(interaction.channel, 'name', 'channel')}"
    return Room(NAME, str(interaction.guild_id), str(interaction.channel_id), title)


def upload(attachment: discord.Attachment) -> Upload:
    return Upload(attachment.filename, attachment.size, partial(_fetch, attachment))


def _from_a_person(typed: discord.Message) -> bool:
    private = typed.channel.type is discord.ChannelType.private
    return private and not typed.author.bot and not typed.is_system()


def _message(typed: discord.Message) -> Message:
    answered = typed.reference if typed.type is discord.MessageType.reply else None
    return Message(
        Address(NAME, str(typed.author.id), str(typed.channel.id)),
        typed.content,
        sender_name=typed.author.display_name,
        id=str(typed.id),
        reply_to=str(answered.message_id) if answered else None,
    )


async def _fetch(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except FAILURES as error:
        raise delivery_error(error) from None
