"""Downloads a data set when it is first needed: once, however many people ask."""

import asyncio
import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from bot.chat.platform import DeliveryError
from bot.chat.reply import Reply
from bot.chat.turn import BareTurn
from compute.datasets.sources import Source, missing

log = logging.getLogger(__name__)

# Past this, a download carries on by itself and nobody waits for it.
PATIENCE_SECONDS = 30.0
RETRY_AFTER = timedelta(hours=1)

_HOW = "Whoever runs this bot can fetch them by running “margin data”"


@dataclass(frozen=True, slots=True)
class _Attempt:
    began: datetime
    waited_until: float
    over: Future[None] = field(default_factory=Future)


# The files belong to the whole process, and so does the latest attempt to fetch them.
_attempts: dict[tuple[Path, Source], _Attempt] = {}


async def obtain(turn: BareTurn, source: Source) -> str | None:
    """None once the real data is at hand. Otherwise why it is not, and how to get it."""
    settings = turn.resources.settings
    folder = settings.datasets_folder
    if not missing(folder, source):
        return None
    if not settings.download:
        return f"Downloads are off, so I lack the {source.name}. {_HOW} with MARGIN_DOWNLOAD=true."

    attempt = _attempts.get((folder, source))
    if attempt is None or (attempt.over.done() and turn.now >= attempt.began + RETRY_AFTER):
        attempt = _attempts[folder, source] = _begin(folder, source, turn.now)
        await _wait(turn, source, attempt)
    elif not attempt.over.done() and time.monotonic() < attempt.waited_until:
        await _wait(turn, source, attempt)

    if not missing(folder, source):
        return None
    if attempt.over.done():
        return f"I could not download the {source.name}, and will retry after an hour. {_HOW}."
    return f"The {source.name} are still downloading. Ask again in a few minutes for the real set."


async def _wait(turn: BareTurn, source: Source, attempt: _Attempt) -> None:
    megabytes = sum(file.size for file in source.files) / 1e6
    notice = f"Downloading the {source.name} ({megabytes:.1f} MB). This is needed only once."
    async with turn.slowly():
        if turn.responder:
            with suppress(DeliveryError):
                await turn.responder.send(Reply(notice))
        patience = attempt.waited_until - time.monotonic()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.wrap_future(attempt.over), patience)


def _begin(folder: Path, source: Source, now: datetime) -> _Attempt:
    attempt = _Attempt(now, time.monotonic() + PATIENCE_SECONDS)
    # From here on, one who stops waiting cannot cancel it for the others.
    attempt.over.set_running_or_notify_cancel()

    def fetch() -> None:
        try:
            # Most runs of the bot never download, and so never load the downloader.
            from compute.datasets.download import DownloadError, download

            try:
                download(folder, missing(folder, source))
            except DownloadError as error:
                log.warning("%s", error)
        finally:
            attempt.over.set_result(None)

    # A daemon, since an executor's thread would hold up the bot's exit for a slow server.
    threading.Thread(target=fetch, daemon=True).start()
    return attempt
