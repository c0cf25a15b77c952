"""A file that is kept for a while, so that a button can name it by its number."""

from bot import store
from bot.chat.reply import File, RefusalError
from bot.chat.turn import Turn


async def hold(turn: Turn, file: File) -> int:
    return await store.files.hold(turn.db, turn.person.id, file.name, file.data, turn.now)


async def held(turn: Turn, file_id: int) -> File:
    if found := await store.files.get(turn.db, turn.person.id, file_id):
        return File(found.name, found.data)
    raise RefusalError("I no longer have that file. Please send it again.")
