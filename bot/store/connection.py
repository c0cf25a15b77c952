"""aiosqlite's connection, able to run a whole coroutine in one trip to its thread.

The trip costs several times as much as most statements do, and a message has a dozen of them.
"""

import sqlite3
import threading
import types
from collections.abc import Callable, Coroutine, Generator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

import aiosqlite

T = TypeVar("T")


class Side(Enum):
    THREAD = auto()
    LOOP = auto()


@dataclass(frozen=True, slots=True)
class _Finished(Generic[T]):
    result: T


class Connection(aiosqlite.Connection):
    async def carry(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs `work` on the connection's thread, where a statement is a plain call.

        There is no event loop there. Around anything else that it awaits, `work` must `cross` to
        the loop and back.
        """
        finished: _Finished[T] | None = None
        while finished is None:
            finished = await self._execute(_on_thread, work) or await _on_loop(work)
        return finished.result

    async def fetch(self, sql: str, values: Sequence[object]) -> list[sqlite3.Row]:
        if threading.get_ident() == self._thread.ident:
            # The library's wrappers would take as long as the statement.
            return self._conn.execute(sql, values).fetchall()
        return list(await self.execute_fetchall(sql, values))

    async def _execute(self, fn: Callable[..., Any], *args: object, **kwargs: object) -> Any:
        if threading.get_ident() == self._thread.ident:
            return fn(*args, **kwargs)
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]


@types.coroutine
def cross(side: Side) -> Generator[Side, None, None]:
    """For work that is being carried. It may be on that side already."""
    yield side


def _on_thread(work: Coroutine[Any, Any, T]) -> _Finished[T] | None:
    try:
        awaited = work.send(None)
    except StopIteration as stop:
        return _Finished(stop.value)
    assert awaited is Side.LOOP, "only statements can be awaited here"
    return None


@types.coroutine
def _on_loop(work: Coroutine[Any, Any, T]) -> Generator[Any, None, _Finished[T] | None]:
    """As `await work` would, but only until it crosses back."""
    try:
        awaited = work.send(None)
        while awaited is not Side.THREAD:
            try:
                if awaited is not Side.LOOP:
                    yield awaited
            except BaseException as error:  # noqa: BLE001
                awaited = work.throw(error)
            else:
                awaited = work.send(None)
    except StopIteration as stop:
        return _Finished(stop.value)
    return None
