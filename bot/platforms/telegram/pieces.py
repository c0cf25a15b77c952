"""A reply as the Bot API calls that send it."""

import struct
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from telegram import (
    Bot,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
)
from telegram.constants import FileSizeLimit, MediaGroupLimit, ParseMode

from bot.chat.platform import DeliveryError
from bot.chat.reply import Button, File, Reply
from bot.chat.split import rows, split
from bot.chat.text import Text
from bot.platforms.telegram import markup

Piece = Callable[..., Awaitable[Message | tuple[Message, ...]]]

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_PNG_HEADER = struct.Struct(">16xII")
_PHOTO_SIDES_LIMIT = 10_000
_PHOTO_RATIO_LIMIT = 20


def pieces(bot: Bot, chat: int, reply: Reply) -> list[Piece]:
    """Files come first, so that the words and their buttons end up at the foot of the screen."""
    if any(len(file.data) > FileSizeLimit.FILESIZE_UPLOAD for file in reply.files):
        raise DeliveryError("A file is too large for Telegram.")
    text = Text.of(reply.text)
    parts = split(text, markup.fits)
    # An album takes no buttons, so it needs words after it to carry them.
    calls = _files(bot, chat, reply.files, albums=bool(parts))
    if len(reply.files) == len(parts) == 1 and markup.fits(text, markup.CAPTION_LIMIT):
        calls[0] = partial(calls[0], caption=markup.render(text), parse_mode=ParseMode.HTML)
    else:
        say = partial(
            bot.send_message, chat, parse_mode=ParseMode.HTML, link_preview_options=_NO_PREVIEW
        )
        calls += [partial(say, markup.render(part)) for part in parts]
    if not calls:
        raise DeliveryError("The reply is empty.")
    if reply.buttons:
        calls[-1] = partial(calls[-1], reply_markup=_keyboard(reply.buttons))
    return calls


def _keyboard(buttons: Sequence[Button]) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup(
        [
            [InlineKeyboardButton(button.label, callback_data=button.line) for button in row]
            for row in rows(buttons)
        ]
    )


def _files(bot: Bot, chat: int, files: Sequence[File], albums: bool) -> list[Piece]:
    calls: list[Piece] = []
    single = list(files)
    photos = [file for file in files if albums and _is_photo(file)]
    while len(photos) >= MediaGroupLimit.MIN_MEDIA_LENGTH:
        album = photos[: MediaGroupLimit.MAX_MEDIA_LENGTH]
        del photos[: len(album)]
        for file in album:
            single.remove(file)
        media = [InputMediaPhoto(file.data, filename=file.name) for file in album]
        calls.append(partial(bot.send_media_group, chat, media))
    calls += [partial(_method(bot, file), chat, file.data, filename=file.name) for file in single]
    return calls


def _method(bot: Bot, file: File) -> Callable[..., Awaitable[Message]]:
    if _is_photo(file):
        return bot.send_photo
    if file.name.lower().endswith((".mp4", ".gif")):
        return bot.send_animation
    return bot.send_document


def _is_photo(file: File) -> bool:
    """Telegram refuses a very large or very thin photo, such as a long formula."""
    size = len(file.data)
    if not file.data.startswith(b"\x89PNG") or size < _PNG_HEADER.size:
        return False
    short, long = sorted(_PNG_HEADER.unpack_from(file.data))
    return bool(
        size <= FileSizeLimit.PHOTOSIZE_UPLOAD
        and short + long <= _PHOTO_SIDES_LIMIT
        and long <= short * _PHOTO_RATIO_LIMIT
    )
