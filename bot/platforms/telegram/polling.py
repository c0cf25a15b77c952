"""Long polling that confirms an update only once its effect is committed.

Telegram forgets an update when a later poll passes its id. The library's own Updater polls again
before its handlers have run, so a crash would lose whatever they held.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from telegram import Bot, Update
from telegram.error import Conflict, InvalidToken, TelegramError

from bot.chat.platform import PlatformError
from bot.health import Pulse
from bot.platforms.doubt import Doubt
from bot.platforms.telegram.errors import BAD_TOKEN, SECOND_POLLER, STUCK_SECONDS, back_off
from bot.platforms.telegram.sending import Sleep

# Takes an update, and a function to call as soon as the update's effect is committed.
Handler = Callable[[Update, Callable[[], None]], Awaitable[None]]

POLL_SECONDS = 25
# How long one slow update, such as an upload, may keep everyone else's waiting.
PATIENCE_SECONDS = 0.25
DRAIN_SECONDS = 2
# A poll shows only so many updates, from the oldest unconfirmed one on. If they fill it, one that
# has been in hand for this long is confirmed early, since nobody behind it can be heard.
WINDOW, CROWDED_SECONDS = 100, 5
# A restart can overlap with the old process's last poll. So many conflicts so close are a rival.
CONFLICTS, CONFLICT_SECONDS = 5, 300

_WANTED = (Update.MESSAGE, Update.EDITED_MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
_UNREADABLE = (AttributeError, KeyError, TypeError, ValueError)

log = logging.getLogger(__name__)
# It quotes the token when debugging, and people's messages whenever it cannot parse one.
logging.getLogger("telegram.Bot").disabled = True


class Poller:
    def __init__(self, bot: Bot, sleep: Sleep, pulse: Pulse, doubt: Doubt) -> None:
        self._doubt = doubt
        self._pulse = pulse
        self._bot = bot
        self._sleep = sleep
        self._offset: int | None = None
        # By update id, in order of arrival. Each is done when its effect is committed.
        self._unconfirmed: dict[int, asyncio.Future[None]] = {}
        self._begun: dict[int, float] = {}
        self._in_hand: set[asyncio.Task[None]] = set()
        self._conflicts: deque[float] = deque(maxlen=CONFLICTS)

    async def run(self, handle: Handler) -> None:
        self._beat()
        while True:
            updates = await self._poll()
            if not updates:
                # All is confirmed, and after a quiet week the ids may start again lower down.
                self._offset = None
            if not self._unconfirmed:
                self._beat()
            for update in updates:
                if update.update_id not in self._unconfirmed:
                    self._start(handle, update)
            if waiting := [each for each in self._unconfirmed.values() if not each.done()]:
                await asyncio.wait(waiting, timeout=PATIENCE_SECONDS)
            if len(updates) >= WINDOW:
                self._make_room()
            self._advance()

    async def drain(self) -> None:
        """What cannot finish in time stays unconfirmed, and comes again at the next start."""
        if self._in_hand:
            _, late = await asyncio.wait(self._in_hand, timeout=DRAIN_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
        self._advance()
        offset, self._offset = self._offset, None
        if offset is not None:
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(0.5):
                    await self._bot.get_updates(offset, limit=1, allowed_updates=_WANTED)

    def _start(self, handle: Handler, update: Update) -> None:
        committed = self._unconfirmed[update.update_id] = asyncio.Future()
        self._begun[update.update_id] = time.monotonic()
        task = asyncio.create_task(_see_through(handle, update, partial(_settle, committed)))
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)

    def _make_room(self) -> None:
        for update_id, committed in self._unconfirmed.items():
            if time.monotonic() - self._begun[update_id] > CROWDED_SECONDS:
                _settle(committed)

    def _advance(self) -> None:
        for update_id, committed in list(self._unconfirmed.items()):
            if not committed.done():
                return
            del self._unconfirmed[update_id], self._begun[update_id]
            self._offset = update_id + 1
            self._beat()

    def _beat(self) -> None:
        # Not at every poll: one that only brings the same unfinished updates again is no progress.
        self._pulse.beat("Polling.", STUCK_SECONDS)

    async def _poll(self) -> tuple[Update, ...]:
        failures = 0
        while True:
            try:
                return await self._fetch()
            except InvalidToken:
                raise PlatformError(BAD_TOKEN) from None
            except TelegramError as error:
                if isinstance(error, Conflict):
                    await self._contest(error)
                self._doubt.note()
                failures += 1
                pause = back_off(error, failures, self._pulse)
            await self._sleep(pause)

    async def _fetch(self) -> tuple[Update, ...]:
        try:
            return await self._bot.get_updates(
                self._offset, timeout=POLL_SECONDS, allowed_updates=_WANTED
            )
        except _UNREADABLE:
            # One update of a shape that the library does not know would block all others for good.
            batch = await self._bot.do_api_request("getUpdates", {"allowed_updates": _WANTED})
            return tuple(map(self._parse, batch))

    def _parse(self, raw: dict[str, Any]) -> Update:
        try:
            return Update.de_json(raw, self._bot)
        except _UNREADABLE:
            log.warning("Telegram update %d could not be read", raw["update_id"])
            return Update(raw["update_id"])

    async def _contest(self, conflict: Conflict) -> None:
        now = time.monotonic()
        self._conflicts.append(now)
        if len(self._conflicts) == CONFLICTS and now - self._conflicts[0] < CONFLICT_SECONDS:
            raise PlatformError(SECOND_POLLER) from None
        if "webhook" in conflict.message.lower():
            with suppress(TelegramError):
                await self._bot.delete_webhook()


async def _see_through(handle: Handler, update: Update, committed: Callable[[], None]) -> None:
    try:
        await handle(update, committed)
    except Exception:
        # It is confirmed all the same, or it would come back for ever.
        log.exception("Telegram update %d could not be handled", update.update_id)
    committed()


def _settle(committed: asyncio.Future[None]) -> None:
    if not committed.done():
        committed.set_result(None)
