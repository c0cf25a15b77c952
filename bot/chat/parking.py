"""Keeps a message that has to wait, so that a crash cannot lose it once the platform lets go."""

from contextlib import suppress
from dataclasses import dataclass

from bot import store
from bot.chat.message import Message
from bot.chat.platform import Responder, Sent
from bot.chat.reply import Reply
from bot.store.database import Database, UnavailableError


@dataclass
class Parking:
    """A responder. Every slow step begins by showing work, so that is when it parks."""

    database: Database
    message: Message
    responder: Responder
    parked: bool = False

    async def send(self, reply: Reply) -> Sent:
        return await self.responder.send(reply)

    async def working(self) -> None:
        sender, event, original = self.message.sender, self.message.event, self.message.original
        if event and original and not self.parked:
            async with self.database.transaction() as db:
                await store.parked.add(db, sender.platform, sender.user, event, original())
            self.parked = True
        await self.responder.working()

    async def release(self) -> None:
        """If this never happens, the message comes again and its receipt stops it."""
        if self.message.event and (self.parked or self.message.resumed):
            with suppress(UnavailableError):
                async with self.database.transaction() as db:
                    await store.parked.remove(db, self.message.sender.platform, self.message.event)
