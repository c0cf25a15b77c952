"""One SQLite connection, and one transaction on it at a time."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, time
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Protocol, TypeVar

from pydantic import TypeAdapter

from bot.store import backups, schema
from bot.store.connection import Connection, Side, cross

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    class Row(DataclassInstance, Protocol):
        @property
        def id(self) -> int: ...


# Follows a column in a condition, and takes a list as its one value.
AMONG = "IN (SELECT value FROM json_each(?))"

T = TypeVar("T")
R = TypeVar("R", bound="Row")

sqlite3.register_adapter(datetime, lambda moment: int(moment.timestamp()))
sqlite3.register_adapter(date, date.isoformat)
sqlite3.register_adapter(time, time.isoformat)
sqlite3.register_adapter(list, json.JSONEncoder(default=sqlite3.adapt).encode)


# How long a write waits for another program's lock, unless the last one waited in vain.
BUSY_MILLISECONDS = 2000
_PASSING = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY),
}


class UnavailableError(sqlite3.OperationalError):
    """The database is locked, or its disk is full or failing. No row is to blame."""


class Database:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.lock = asyncio.Lock()
        self._patient = True

    def transaction(self) -> "Transaction":
        return Transaction(self)

    async def fail(self, error: sqlite3.OperationalError) -> NoReturn:
        # The lowest byte is the kind of fault.
        if (code := error.sqlite_errorcode & 0xFF) not in _PASSING:
            raise error
        if code == sqlite3.SQLITE_BUSY:
            await self.be_patient(False)
        raise UnavailableError(error.sqlite_errorname) from error

    async def be_patient(self, patient: bool) -> None:
        """Everyone queues for one connection, so each wait for a lock would add to the next."""
        if patient != self._patient:
            self._patient, wait = patient, BUSY_MILLISECONDS if patient else 0
            await self.connection.execute_fetchall(f"PRAGMA busy_timeout = {wait}")


class Transaction:
    """Commits when its block ends and rolls back if that raises. Reading alone costs no commit."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection = database.connection
        self._lock = database.lock
        self._holding = self._carried = False
        self._changes_before = 0
        # Whether any change has been committed, which a later failure cannot take back.
        self.saved = False

    async def __aenter__(self) -> "Transaction":
        # One connection is one transaction for every coroutine, so readers queue here too.
        await self._lock.acquire()
        self._holding = True
        self._changes_before = self._connection.total_changes
        return self

    async def __aexit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if not self._holding:
            return
        try:
            await (self.rollback() if failure else self.commit())
        finally:
            self._holding = False
            self._lock.release()

    async def carry(self, work: Coroutine[Any, Any, T]) -> T:
        """Run `work` and commit, off the loop. Outside `set_aside` it may await only statements."""

        async def committed() -> T:
            # In here, since the work goes on as far as its next wait though its task be cancelled.
            self._carried = True
            try:
                result = await work
            finally:
                self._carried = False
            await self.commit()
            return result

        return await self._connection.carry(committed())

    async def commit(self) -> None:
        if not self._connection.in_transaction:
            return
        try:
            await self._connection.commit()
        except BaseException as error:
            await self.rollback()
            if isinstance(error, sqlite3.OperationalError):
                await self._database.fail(error)
            raise
        self.saved |= self._connection.total_changes > self._changes_before
        self._changes_before = self._connection.total_changes
        await self._database.be_patient(True)

    async def rollback(self) -> None:
        # Unconditional: a cancelled statement may still be running, and open a transaction yet.
        await self._connection.rollback()
        self._changes_before = self._connection.total_changes

    @asynccontextmanager
    async def set_aside(self) -> AsyncIterator[None]:
        """Commit, let others use the database during something slow, then begin afresh."""
        await self.commit()
        if self._carried:
            await cross(Side.LOOP)
        await self.__aexit__(None)
        try:
            yield
        finally:
            await self.__aenter__()
        if self._carried:
            await cross(Side.THREAD)

    async def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        try:
            return await self._connection.fetch(sql, values)
        except sqlite3.OperationalError as error:
            await self._database.fail(error)

    async def changes(self, sql: str, *values: object) -> bool:
        """Whether the statement changed any row. RETURNING would tell, at twice the cost."""
        before = self._connection.total_changes
        await self.run(sql, *values)
        return self._connection.total_changes > before

    async def all(self, kind: type[T], sql: str, *values: object) -> list[T]:
        """Rows as dataclasses; or, from a query of one column, as plain values."""
        return _read(kind, await self.run(sql, *values))

    async def first(self, kind: type[T], sql: str, *values: object) -> T | None:
        rows = await self.all(kind, sql, *values)
        return rows[0] if rows else None

    async def one(self, kind: type[T], sql: str, *values: object) -> T:
        (row,) = await self.all(kind, sql, *values)
        return row

    async def insert(self, kind: type[T], table: str, **columns: object) -> T:
        return await self.one(kind, _insertion(table, *columns), *columns.values())

    async def update(self, table: str, row: R, **changes: object) -> R:
        if all(getattr(row, column) == value for column, value in changes.items()):
            return row
        await self.write(table, row.id, **changes)
        return replace(row, **changes)

    async def write(self, table: str, row_id: int, **columns: object) -> None:
        await self.run(_update(table, *columns), *columns.values(), row_id)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        with backups.explained(path):
            # With this isolation level, sqlite3 issues BEGIN IMMEDIATE before the first write.
            connect = partial(
                sqlite3.connect, path, isolation_level="IMMEDIATE", cached_statements=512
            )
            await stack.enter_async_context(connection := Connection(connect, iter_chunk_size=64))
            connection.row_factory = sqlite3.Row
            version = await schema.version(connection, path)
            if 0 < version < len(schema.MIGRATIONS):
                kept = backups.safety_copy(path, f"format-{version + 1}", datetime.now(UTC))
                await backups.copy(path, kept)
            await schema.migrate(connection, version)
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                f" PRAGMA secure_delete = ON; PRAGMA busy_timeout = {BUSY_MILLISECONDS};"
                " PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8000;"
            )
        yield Database(connection)


def _read(kind: type[T], rows: Sequence[sqlite3.Row]) -> list[T]:
    if not rows:
        return []
    validate = _validator(kind)  # type: ignore[arg-type]
    # `dict(row)` would search the row for each of its names.
    names = rows[0].keys()
    if len(names) == 1:
        return [validate(value) for (value,) in rows]
    return [validate(dict(zip(names, row, strict=True))) for row in rows]


@cache
def _validator(kind: type[Any]) -> Callable[[object], Any]:
    return TypeAdapter(kind).validator.validate_python


@cache
def _insertion(table: str, *columns: str) -> str:
    marks = ", ".join("?" * len(columns))
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks}) RETURNING *"


@cache
def _update(table: str, *columns: str) -> str:
    return f"UPDATE {table} SET {', '.join(f'{column} = ?' for column in columns)} WHERE id = ?"
