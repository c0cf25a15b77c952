"""What a benchmark needs of a chat platform: events go in, and arrivals are timed."""

import asyncio
import itertools
import time
from collections import defaultdict, deque
from dataclasses import dataclass
from pathlib import Path

from bot.chat.message import Gesture

# For a further message of the same answer.
_PATIENCE_SECONDS = 5


@dataclass(frozen=True)
class Event:
    """A press has its payload as its text. An edit changes the person's latest message."""

    person: int
    text: str
    gesture: Gesture = Gesture.TYPED
    room: int | None = None
    file: Path | None = None


@dataclass(frozen=True)
class Arrival:
    at: float
    text: str
    # Payloads, by their labels.
    buttons: dict[str, str]
    has_file: bool


class Service:
    """A subclass has a `name` and a `limit`, hands events to the bot, and calls `_arrive`."""

    def __init__(self, limited=False):
        super().__init__()
        self.listening = asyncio.Event()
        # By person or room.
        self.arrivals = defaultdict(list)
        self.refusals = 0
        self._limited = limited
        self._accepted = deque([0.0], maxlen=self.limit)
        self._ids = itertools.count(1)
        self._latest = {}
        self._files = {}
        self._waiting = {}

    async def ask(self, person, text):
        return await self.time(Event(person, text))

    async def time(self, event):
        """Seconds until the first message of the answer is here."""
        answered = self._waiting[event.person] = self._waiting[event.room] = asyncio.Future()
        if event.file:
            self._files[event.file.name] = event.file.read_bytes()
        if event.gesture is Gesture.TYPED:
            self._latest[event.person] = next(self._ids)
        start = time.time()
        await self._hand_over(event)
        async with asyncio.timeout(30):
            return (await answered).at - start

    async def exchange(self, event, words):
        """As `time`, with the answer's messages, once one has the words and the bot listens."""
        heard = self.arrivals[event.person]
        before = len(heard)
        seconds = await self.time(event)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while not any(words in each.text for each in heard[before:]):  # noqa: ASYNC110
                    await asyncio.sleep(0.001)
        except TimeoutError:
            raise AssertionError(f"{event}: no “{words}” in {heard[before:]}") from None
        await self.listening.wait()
        return seconds, heard[before:]

    async def open_room(self, room):
        """Before anybody speaks there. Everybody is a member, and may do anything."""

    def _arrive(self, chat, text, buttons, has_file):
        arrival = Arrival(time.time(), text, dict(buttons), has_file)
        self.arrivals[chat].append(arrival)
        if (answered := self._waiting.pop(chat, None)) and not answered.done():
            answered.set_result(arrival)

    def _over_limit(self):
        """In any one second, which is the strictest way to read the limit."""
        now = time.time()
        if self._limited and len(self._accepted) == self.limit and now - self._accepted[0] < 1:
            self.refusals += 1
            return True
        self._accepted.append(now)
        return False
