"""A file goes where its content says."""

from bot.chat import route
from bot.chat.command import Answer, action
from bot.chat.message import MAX_UPLOAD_BYTES
from bot.chat.platform import DeliveryError
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import File, RefusalError, Reply
from bot.chat.turn import Turn
from bot.commands.text import stray
from bot.habit.words import quoted


@action("file.received")
async def received(turn: Turn, caption: str = "") -> Answer:
    file = await _fetch(turn)
    for reader in turn.resources.registry.file_readers:
        if answer := await reader.read(turn, file, caption):
            return answer
    declined = Reply(f"I have no use for {quoted(file.name, 60)}, so I have not kept it.")
    if COMMAND_LINE.fullmatch(caption):
        return [declined, *await route.then(turn, caption)]
    return [declined, await stray(turn, caption)] if caption else declined


async def _fetch(turn: Turn) -> File:
    upload = turn.upload
    if upload is None:
        raise RefusalError("Please send that file again.")
    too_large = RefusalError(f"I can take files of up to {MAX_UPLOAD_BYTES // 2**20} MB.")
    if upload.size > MAX_UPLOAD_BYTES:
        raise too_large
    try:
        async with turn.slowly():
            data = await upload.fetch()
    except (DeliveryError, OSError):
        raise RefusalError("I could not fetch that file. Please send it again.") from None
    # The size that was announced came from the sender.
    if len(data) > MAX_UPLOAD_BYTES:
        raise too_large
    return File(upload.name, data)
