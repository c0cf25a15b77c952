"""Stopping on a signal, within five seconds."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress

DEADLINE_SECONDS = 4.5

_SIGNALS = (signal.SIGINT, signal.SIGTERM)

log = logging.getLogger(__name__)


def exit_on_signal() -> None:
    """For while there is nothing to drain. A container's first process would ignore SIGTERM."""
    for number in _SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))


async def until_signalled(work: Coroutine[None, None, None]) -> None:
    """Cancels the work at the first signal, and ends the process if it then takes too long."""
    task = asyncio.create_task(work)
    # A thread that is downloading, or looking up a name, cannot be cancelled.
    deadline = threading.Timer(DEADLINE_SECONDS, _leave)
    deadline.daemon = True

    def stop(*_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, lambda *_: None)
        deadline.start()
        if not task.done():
            task.get_loop().call_soon_threadsafe(task.cancel)

    for number in _SIGNALS:
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        await task


def _leave() -> None:
    log.warning("Stopping without waiting any longer. All that was confirmed as saved is saved")
    os._exit(0)
