"""Keeps a message that has to wait, so that a crash cannot lose it once the platform lets go."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from bot import store
from bot.chat.message import Message
from bot.chat.platform import Responder, Sent
from bot.chat.reply import Reply
from bot.store.database import Database, UnavailableError

log = logging.getLogger(__name__)

# Most of the worker's jobs are over by then, and so need neither a commit nor a sign of work.
GRACE_SECONDS = 0.01


@dataclass
class Parking:
    """A responder for the length of its block. A wait that lasts is parked, and then shown."""

    database: Database
    message: Message
    responder: Responder
    _parked: bool = False
    _timer: asyncio.TimerHandle | None = None
    _showing: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure and self._showing:
            self._showing.cancel()
        await self.finish_showing()
        if not failure:
            await self._release()

    async def send(self, reply: Reply) -> Sent:
        await self._park()
        return await self.responder.send(reply)

    async def working(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(GRACE_SECONDS, self._begin_showing)

    async def finish_showing(self) -> None:
        """A sign of work must not come after the answer."""
        if self._timer:
            self._timer.cancel()
        if self._showing and not self._showing.done():
            await asyncio.wait([self._showing])

    async def _release(self) -> None:
        """If this never happens, the message comes again and its receipt stops it."""
        if self.message.event and (self._parked or self.message.resumed):
            with suppress(UnavailableError):
                async with self.database.transaction() as db:
                    await store.parked.remove(db, self.message.sender.platform, self.message.event)

    def _begin_showing(self) -> None:
        self._showing = asyncio.create_task(self._show())

    async def _show(self) -> None:
        try:
            # What cannot be parked stays with its platform.
            with suppress(UnavailableError):
                await self._park()
                await self.responder.working()
        except Exception:
            log.exception("A message on %s could not be parked", self.message.sender.platform)

    async def _park(self) -> None:
        sender, event, original = self.message.sender, self.message.event, self.message.original
        if event and original and not self._parked:
            async with self.database.transaction() as db:
                await store.parked.add(db, sender.platform, sender.user, event, original())
            self._parked = True
