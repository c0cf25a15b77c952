"""Keeps unasked messages out of an outage, in which each would be lost for fear of a double."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp

from bot.chat.platform import MaybeSentError, NotSentError

# Whatever else a connection ends in, its request may have arrived.
NEVER_LEFT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


@dataclass
class Doubt:
    """After a request with no clear end, nothing is sent until a harmless one gets its answer."""

    answers: Callable[[], Awaitable[bool]]
    raised: bool = False

    def note(self) -> None:
        self.raised = True

    @asynccontextmanager
    async def sending(self) -> AsyncIterator[None]:
        if self.raised:
            if not await self.answers():
                raise NotSentError
            self.raised = False
        try:
            yield
        except MaybeSentError:
            self.note()
            raise
