"""How much one account may ask. All is counted in memory, so a refusal costs the database nothing.

Time is that of the message where the platform gives it, so what piled up during downtime is
no flood.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from cachetools import LRUCache

from bot.chat.door import LOCAL_PLATFORMS
from bot.chat.message import MAX_UPLOAD_BYTES, Address, Message
from bot.chat.platform import Responder, Sent
from bot.chat.reply import Reply
from bot.worker import WorkerError


@dataclass(frozen=True, slots=True)
class Rate:
    """So much at once, which comes back evenly over the period."""

    most: int
    period: timedelta


MESSAGES = Rate(120, timedelta(minutes=2))
FILES = Rate(30, timedelta(minutes=30))
BYTES = Rate(100 * 2**20, timedelta(hours=1))
COMPLETIONS = Rate(300, timedelta(minutes=1))
# A stranger's message counts as so many.
STRANGER = 4
# Messages that wait for a picture or an export at one time.
MOST_SLOW = 3
REST = timedelta(minutes=1)

_TOO_MANY = Reply(
    "That is too many messages at once. This one was not saved, and nor is anything that you send "
    "in the next minute. After that, carry on."
)
_TOO_MANY_FILES = Reply(
    "That is too many files at once. This one and its caption were not saved, and nor are any "
    "right behind it. Send them again in ten minutes. Text works as usual."
)
_BUSY = "I am still working on your last few requests. Ask again once they have arrived."


@dataclass(slots=True)
class _Use:
    used: float = 0
    at: datetime | None = None
    told_at: datetime | None = None

    def fits(self, rate: Rate, amount: int, now: datetime) -> bool:
        # A clock that goes back gives nothing, and is believed from then on.
        passed = max(now - (self.at or now), timedelta(0))
        self.used, self.at = max(self.used - rate.most * (passed / rate.period), 0), now
        return self.used + amount <= rate.most

    def resting(self, now: datetime) -> bool:
        return self.told_at is not None and abs(now - self.told_at) < REST

    def refuse(self, refusal: Reply, now: datetime) -> list[Reply]:
        if self.resting(now):
            return []
        self.told_at = now
        return [refusal]


@dataclass(slots=True)
class _Tab:
    messages: _Use = field(default_factory=_Use)
    files: _Use = field(default_factory=_Use)
    bytes: _Use = field(default_factory=_Use)
    completions: _Use = field(default_factory=_Use)
    slow: set["_Rationed"] = field(default_factory=set)
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(frozen=True, eq=False)
class _Rationed:
    """Every slow step begins by showing work, so that is where one too many is stopped."""

    responder: Responder
    tab: _Tab

    async def send(self, reply: Reply) -> Sent:
        return await self.responder.send(reply)

    async def working(self) -> None:
        if self not in self.tab.slow and len(self.tab.slow) >= MOST_SLOW:
            raise WorkerError(_BUSY)
        self.tab.slow.add(self)
        await self.responder.working()


class Floodgate:
    def __init__(self) -> None:
        self._tabs = LRUCache[tuple[str, str], _Tab](10_000)

    def refusal(self, message: Message, now: datetime) -> list[Reply] | None:
        """None lets it in. Only the first refusal of a minute has words."""
        if message.resumed:
            # It was let in before the bot stopped.
            return None
        tab, now = self._tab(message.sender), message.sent_at or now
        if tab.messages.resting(now) or not tab.messages.fits(MESSAGES, 1, now):
            return tab.messages.refuse(_TOO_MANY, now)
        tab.messages.used += 1
        # A file that is too large is never fetched, and one of no stated size may be the largest.
        if message.upload and (size := message.upload.size or MAX_UPLOAD_BYTES) <= MAX_UPLOAD_BYTES:
            if not (tab.files.fits(FILES, 1, now) and tab.bytes.fits(BYTES, size, now)):
                return tab.files.refuse(_TOO_MANY_FILES, now)
            tab.files.used += 1
            tab.bytes.used += size
            tab.files.told_at = None
        return None

    def turned_away(self, stranger: Address) -> None:
        self._tab(stranger).messages.used += STRANGER - 1

    def may_complete(self, sender: Address, now: datetime) -> bool:
        use = self._tab(sender).completions
        fits = use.fits(COMPLETIONS, 1, now)
        use.used += fits
        return fits

    @asynccontextmanager
    async def serving(self, message: Message, responder: Responder) -> AsyncIterator[Responder]:
        """Files take turns, so that an album is neither refused nor all in memory at once."""
        tab = self._tab(message.sender)
        rationed = _Rationed(responder, tab)
        if message.upload and tab.uploading.locked():
            # Waiting for a turn is slow too.
            await responder.working()
        async with tab.uploading if message.upload else nullcontext():
            try:
                # One file at a time is a limit already, and pictures must not crowd it out.
                yield responder if message.upload else rationed
            finally:
                tab.slow.discard(rationed)

    def _tab(self, sender: Address) -> _Tab:
        if sender.platform in LOCAL_PLATFORMS:
            # A script sends hundreds of lines in an instant, so nothing is remembered against it.
            return _Tab()
        if (who := (sender.platform, sender.user)) not in self._tabs:
            self._tabs[who] = _Tab()
        return self._tabs[who]
