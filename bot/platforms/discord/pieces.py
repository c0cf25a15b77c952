"""A reply as Discord messages."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.chat.platform import DeliveryError
from bot.chat.reply import Button, File, Prompt, Reply
from bot.chat.split import split
from bot.chat.text import Text
from bot.platforms.discord import components, markup

FILE_LIMIT = 10 * 2**20
FILES_PER_MESSAGE = 10
# A request holds 25 MiB, words and framing included.
_BYTES_PER_MESSAGE = 24 * 2**20
_ALT_LIMIT = 1024


@dataclass(slots=True)
class Piece:
    content: str = ""
    files: list[File] = field(default_factory=list)
    buttons: Sequence[Button] = ()
    prompt: Prompt | None = None

    def has_room_for(self, file: File) -> bool:
        size = sum(len(each.data) for each in (*self.files, file))
        return len(self.files) < FILES_PER_MESSAGE and size <= _BYTES_PER_MESSAGE

    def arguments(self, in_dm: bool) -> dict[str, Any]:
        """Made afresh for each try, as sending uses a file up. The library refuses `view=None`."""
        arguments: dict[str, Any] = {"content": self.content, "suppress_embeds": True}
        if self.files:
            arguments["files"] = [
                discord.File(
                    io.BytesIO(file.data), file.name, description=file.alt[:_ALT_LIMIT] or None
                )
                for file in self.files
            ]
        # In a direct message people just type. Anywhere else the bot cannot read what they type.
        prompt = None if in_dm else self.prompt
        if self.buttons or prompt:
            arguments["view"] = components.view(self.buttons, prompt)
        return arguments


def pieces(reply: Reply) -> list[Piece]:
    result = [Piece(markup.render(part)) for part in split(Text.of(reply.text), markup.fits)]
    for file in reply.files:
        if len(file.data) > FILE_LIMIT:
            raise DeliveryError("A file is too large for Discord.")
        if not (result and result[-1].has_room_for(file)):
            result.append(Piece())
        result[-1].files.append(file)
    if not result:
        raise DeliveryError("The reply is empty.")
    result[-1].buttons, result[-1].prompt = reply.buttons, reply.prompt
    return result
