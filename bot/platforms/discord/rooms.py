"""A server's channel or thread: posting there, and who belongs there."""

import discord

from bot.chat.platform import DeliveryError, Pace, RoomChangedError, UnreachableError
from bot.chat.post import Post
from bot.chat.room import Gone, Role, Room
from bot.platforms.discord.errors import FAILURES, delivery_error
from bot.platforms.discord.pieces import Piece
from bot.platforms.discord.sending import in_order, nonce

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_UNKNOWN_CHANNEL, _UNKNOWN_GUILD, _UNKNOWN_MEMBER = 10003, 10004, 10007


async def send(client: discord.Client, room: Room, post: Post, key: str, pace: Pace) -> None:
    channel = client.get_partial_messageable(int(room.topic))

    async def send_piece(piece: Piece, place: int) -> int:
        once = nonce(channel.id, f"{key}:{place}")
        try:
            return (await channel.send(nonce=once, **piece.arguments(in_dm=False))).id
        except FAILURES as error:
            raise _failure(error, room) from None

    await in_order(post.content, send_piece, pace)


async def role(client: discord.Client, room: Room, user: str) -> Role:
    """Asked for each time: without a privileged intent, Discord does not say who leaves."""
    try:
        guild = client.get_guild(int(room.chat)) or await client.fetch_guild(int(room.chat))
        member = await guild.fetch_member(int(user))
    except FAILURES as error:
        if getattr(error, "code", None) == _UNKNOWN_MEMBER:
            return Role.ABSENT
        raise _failure(error, room) from None
    if channel := guild.get_channel_or_thread(int(room.topic)):
        if not channel.permissions_for(member).view_channel:
            return Role.ABSENT
        mine = channel.permissions_for(guild.me)
        in_thread = isinstance(channel, discord.Thread)
        if not (
            mine.attach_files
            and (mine.send_messages_in_threads if in_thread else mine.send_messages)
        ):
            raise UnreachableError("The bot may not post there.")
    return Role.ADMINISTRATOR if member.guild_permissions.manage_guild else Role.PRESENT


def _failure(error: Exception, room: Room) -> DeliveryError:
    """A missing permission can be granted again, so it does not end the group."""
    code = getattr(error, "code", None)
    if code in (_UNKNOWN_CHANNEL, _UNKNOWN_GUILD):
        topic = room.topic if code == _UNKNOWN_CHANNEL else None
        return RoomChangedError(Gone(room.platform, room.chat, topic))
    return delivery_error(error)
