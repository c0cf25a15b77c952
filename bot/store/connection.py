"""aiosqlite's connection, able to run a whole coroutine in one trip to its thread.

The trip costs several times as much as most statements do, and a message has a dozen of them.
"""

import sqlite3
import threading
import types
from collections.abc import Callable, Coroutine, Generator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import aiosqlite

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class _Finished(Generic[T]):
    result: T


class Connection(aiosqlite.Connection):
    async def carry(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs `work` on the connection's thread, where a statement is a plain call.

        There is no event loop there. Before it awaits anything but a statement, `work` must
        `await asyncio.sleep(0)`, which brings the rest of it back to the loop.
        """
        finished: _Finished[T] | None = await self._execute(_begin, work)
        return finished.result if finished else await _resume(work)

    async def fetch(self, sql: str, values: Sequence[object]) -> list[sqlite3.Row]:
        if threading.get_ident() == self._thread.ident:
            # The library's wrappers would take as long as the statement.
            return self._conn.execute(sql, values).fetchall()
        return list(await self.execute_fetchall(sql, values))

    async def _execute(self, fn: Callable[..., Any], *args: object, **kwargs: object) -> Any:
        if threading.get_ident() == self._thread.ident:
            return fn(*args, **kwargs)
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]


def _begin(work: Coroutine[Any, Any, T]) -> _Finished[T] | None:
    try:
        work.send(None)
    except StopIteration as stop:
        return _Finished(stop.value)
    return None


@types.coroutine
def _resume(work: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
    """`await` refuses a coroutine that has begun."""
    return (yield from work.__await__())
