"""A Telegram update as a message for the inbox."""

import re
from collections.abc import Container
from functools import partial

import telegram
from telegram.constants import ChatType
from telegram.error import TelegramError

from bot.chat.message import MAX_UPLOAD_BYTES, Address, Gesture, Message, Upload
from bot.chat.platform import DeliveryError
from bot.platforms.telegram.errors import delivery_error
from bot.platforms.telegram.rooms import NAME, room

_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?(?:\s+(?P<argument>.*))?", re.DOTALL)


def read(update: telegram.Update, me: telegram.User, commands: Container[str]) -> Message | None:
    """None for whatever is not meant for this bot."""
    event = str(update.update_id)
    if query := update.callback_query:
        chat = query.message.chat if query.message else None
        return Message(
            _address(query.from_user, chat),
            query.data or "",
            Gesture.PRESSED,
            query.from_user.first_name,
            event=event,
            room=room(query.message),
        )
    typed = update.message or update.edited_message
    # Channels and anonymous admins write under a placeholder account that many people share.
    if typed is None or typed.from_user is None or typed.from_user.is_bot or typed.sender_chat:
        return None
    text = _text(typed, me, commands)
    if text is None or (update.edited_message and not text):
        return None
    private = typed.chat.type == ChatType.PRIVATE
    answered = typed.reply_to_message
    return Message(
        _address(typed.from_user, typed.chat),
        text,
        Gesture.EDITED if update.edited_message else Gesture.TYPED,
        typed.from_user.first_name,
        upload=_upload(typed),
        # Each group numbers its own messages.
        id=str(typed.id) if private else f"{typed.chat.id}:{typed.id}",
        reply_to=str(answered.id) if private and answered and answered.from_user == me else None,
        event=event,
        sent_at=typed.edit_date or typed.date,
        room=room(typed),
    )


def _address(user: telegram.User, chat: telegram.Chat | None) -> Address:
    private = str(chat.id) if chat and chat.type == ChatType.PRIVATE else None
    return Address(NAME, str(user.id), private)


def _text(typed: telegram.Message, me: telegram.User, commands: Container[str]) -> str | None:
    text = typed.text or typed.caption or ""
    private = typed.chat.type == ChatType.PRIVATE
    command = _COMMAND.fullmatch(text)
    if command is None:
        # With neither words nor an attachment it is a notice, such as that of a pinned message.
        return text if private and (text or typed.effective_attachment) else None
    if command["bot"]:
        ours = command["bot"].lower() == str(me.username).lower()
    else:
        ours = private or command["name"].lower() in commands
    return f"/{command['name']} {command['argument'] or ''}".rstrip() if ours else None


def _upload(typed: telegram.Message) -> Upload | None:
    file: telegram.Document | telegram.PhotoSize
    if typed.document:
        file, name = typed.document, typed.document.file_name or "file"
    elif typed.photo:
        file, name = max(typed.photo, key=lambda size: size.width), "photo.jpg"
    else:
        return None
    return Upload(name, file.file_size or 0, partial(_fetch, file))


async def _fetch(offered: telegram.Document | telegram.PhotoSize) -> bytes:
    try:
        file = await offered.get_file()
        # The size in the message is optional, so the inbox may not have been able to check it.
        if (file.file_size or 0) > MAX_UPLOAD_BYTES:
            raise DeliveryError("The file is too large.")
        return bytes(await file.download_as_bytearray())
    except TelegramError as error:
        raise delivery_error(error) from None
