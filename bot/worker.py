"""The one process that runs NumPy and matplotlib, so that the event loop never waits for them."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

MAX_WAITING = 32
# Room for every lab's default result. In memory, a result cannot outlive the code that made it.
CACHE_BYTES = 8 * 2**20


class WorkerError(Exception):
    """The job did not finish. The text is fit for the person who asked for it."""


class Worker:
    """Starts at the first job, leaves when idle, and is replaced if it dies or overruns."""

    def __init__(self, time_limit: float = 60, idle_limit: float = 600) -> None:
        self._time_limit = time_limit
        self._idle_limit = idle_limit
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._results = LRUCache[Hashable, bytes](CACHE_BYTES, getsizeof=len)
        # Handlers recall results on the database's thread.
        self._guard = threading.Lock()

    def recall(self, key: Hashable) -> Any:
        """The result kept under this key, or None. It never waits for a job."""
        with self._guard:
            kept = self._results.get(key)
        return kept and pickle.loads(kept)

    async def run(self, job: Callable[[], T], key: Hashable = None) -> T:
        """A key keeps the result for everybody, so give none to a job on a person's own data."""
        if self._waiting >= MAX_WAITING:
            raise WorkerError("I have a queue of pictures to draw. Try again in a minute.")
        self._waiting += 1
        try:
            async with self._turn:
                # Somebody ahead in the queue may have asked for the same.
                result: T = self.recall(key) or await self._run(job)
                if key is not None and len(kept := pickle.dumps(result)) <= CACHE_BYTES:
                    with self._guard:
                        self._results[key] = kept
                return result
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        if self._pid:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGTERM)
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = self._pid = self._idle = None

    async def _run(self, job: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        try:
            async with asyncio.timeout(self._time_limit):
                return await loop.run_in_executor(await self._ready(), job)
        except TimeoutError:
            self.close()
            raise WorkerError("That was taking too long to compute, so I stopped it.") from None
        except BrokenExecutor:
            self._pid = None
            self.close()
            raise WorkerError("The computation crashed. Try it once more.") from None
        finally:
            self._idle = loop.call_later(self._idle_limit, self.close)

    async def _ready(self) -> ProcessPoolExecutor:
        if self._pool and self._pid not in (each.pid for each in multiprocessing.active_children()):
            # It died between jobs, which need cost nobody their picture.
            self._pid = None
            self.close()
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, spawn, initializer=_follow_parent)
            self._pid = await asyncio.wrap_future(self._pool.submit(os.getpid))
        return self._pool


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, and never outlive it, even after `kill -9`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
