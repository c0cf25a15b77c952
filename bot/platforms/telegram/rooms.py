"""A group or one of its topics: where an update came from, and what has become of the place."""

import telegram
from telegram.constants import ChatMemberStatus, ChatType
from telegram.error import ChatMigrated, Forbidden, TelegramError

from bot.chat.platform import DeliveryError, RoomChangedError
from bot.chat.room import Change, Gone, Left, Moved, Role, Room
from bot.platforms.telegram.errors import delivery_error

NAME = "telegram"


def room(message: telegram.MaybeInaccessibleMessage | None) -> Room | None:
    if message is None or message.chat.type not in (ChatType.GROUP, ChatType.SUPERGROUP):
        return None
    topic, title = "", message.chat.title or "Group"
    # Outside a forum, a thread's id only names the message that was replied to.
    if isinstance(message, telegram.Message) and message.is_topic_message:
        topic, first = str(message.message_thread_id), message.reply_to_message
        if first and first.forum_topic_created:
            title += f", {first.forum_topic_created.name}"
    return Room(NAME, str(message.chat.id), topic, title)


def change(update: telegram.Update) -> Change | None:
    if mine := update.my_chat_member:
        gone = role(mine.new_chat_member) is Role.ABSENT
        return Gone(NAME, str(mine.chat.id)) if gone else None
    if notice := update.message:
        if notice.migrate_to_chat_id:
            return Moved(NAME, str(notice.chat.id), str(notice.migrate_to_chat_id))
        if notice.left_chat_member:
            return Left(NAME, str(notice.chat.id), str(notice.left_chat_member.id))
    return None


def role(member: telegram.ChatMember) -> Role:
    if member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR):
        return Role.ADMINISTRATOR
    left = member.status in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)
    # Somebody can be restricted whether or not they are still there.
    return Role.ABSENT if left or not getattr(member, "is_member", True) else Role.PRESENT


def failure(error: TelegramError, place: Room) -> DeliveryError:
    """A closed topic or a missing right can be mended, so neither ends the group."""
    said = error.message.lower()
    if isinstance(error, ChatMigrated):
        return RoomChangedError(Moved(NAME, place.chat, str(error.new_chat_id)))
    if "thread not found" in said or "topic_deleted" in said:
        return RoomChangedError(Gone(NAME, place.chat, place.topic))
    if "chat not found" in said or (isinstance(error, Forbidden) and "rights" not in said):
        return RoomChangedError(Gone(NAME, place.chat))
    return delivery_error(error)
