"""Long polling that confirms an update only once its effect is committed, or it is parked.

Telegram forgets an update when a later poll passes its id. The library's own Updater polls again
before its handlers have run, so a crash would lose whatever they held.
"""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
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

# Takes an update, and a function to call as soon as a crash can no longer lose the update.
Handler = Callable[[Update, Callable[[], None]], Awaitable[None]]

POLL_SECONDS = 25
# How long an update that is neither committed nor parked may keep everyone else's waiting.
PATIENCE_SECONDS = 0.25
DRAIN_SECONDS = 2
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
        self._resumed: set[int] = set()
        self._in_hand: set[asyncio.Task[None]] = set()
        self._conflicts: deque[float] = deque(maxlen=CONFLICTS)

    def resume(self, handle: Handler, originals: Iterable[str]) -> None:
        updates = (self._parse(json.loads(each)) for each in originals)
        for update in sorted(updates, key=lambda update: update.update_id):
            self._resumed.add(update.update_id)
            self._take(handle, update, lambda: None)

    async def run(self, handle: Handler) -> None:
        self._beat()
        while True:
            updates = await self._poll()
            if not updates:
                # All is confirmed, and after a quiet week the ids may start again lower down.
                self._offset = None
                self._resumed.clear()
            if not self._unconfirmed:
                self._beat()
            for update in updates:
                if update.update_id not in self._unconfirmed:
                    self._start(handle, update)
            if waiting := [each for each in self._unconfirmed.values() if not each.done()]:
                await asyncio.wait(waiting, timeout=PATIENCE_SECONDS)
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
        if update.update_id in self._resumed:
            # It was parked, and the bot stopped before Telegram heard so.
            _settle(committed)
        else:
            self._take(handle, update, partial(_settle, committed))

    def _take(self, handle: Handler, update: Update, committed: Callable[[], None]) -> None:
        task = asyncio.create_task(_see_through(handle, update, committed))
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)

    def _advance(self) -> None:
        for update_id, committed in list(self._unconfirmed.items()):
            if not committed.done():
                return
            del self._unconfirmed[update_id]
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
