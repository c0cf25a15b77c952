"""Whole database files: checking one, copying one, and putting a copy in its place."""

# The slow steps run in threads. Naming and removing a file are too quick to need one.
# ruff: noqa: ASYNC240

import asyncio
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import mkstemp

import aiosqlite

from bot.errors import OperatorError
from bot.store import schema

PARTIAL = ".partial"

_DAMAGED = (
    "is damaged, or is not a database. Margin has left it as it is. "
    "Use a sound backup: margin restore FILE."
)
# Whatever fell due since the copy was made may have been sent already. Marked as unclear long
# ago, it is dropped; moved to now, its series goes on from now.
_PASS_OVER_ALARMS = """
    UPDATE OR REPLACE alarms SET due_at = ?1, wake_at = ?1, claimed_at = NULL, unclear_since = 1
    WHERE due_at <= ?1 AND passed_at IS NULL"""
# Buttons sent since the copy was made carry ids that it has not seen. No new row may take one.
_COUNT_EVERY_TABLE = """
    INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
    WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'
    AND name NOT IN (SELECT name FROM sqlite_sequence)"""
_SKIP_IDS = "UPDATE sqlite_sequence SET seq = max(seq + 1000000, ?1)"


def folder(database: Path) -> Path:
    return database.with_name("backups")


def safety_copy(database: Path, before: str, now: datetime) -> Path:
    """A free name for the copy that is kept before a migration or a restore."""
    folder(database).mkdir(mode=0o700, exist_ok=True)
    return folder(database) / f"before-{before}-{now:%Y-%m-%d-%H%M%S-%f}.db"


async def check(path: Path) -> int:
    """Reads every page, and returns the format version. Raises OperatorError."""
    async with _opened(path) as connection:
        version = await schema.version(connection, path)
        ((verdict,),) = await connection.execute_fetchall("PRAGMA integrity_check(1)")
    if verdict != "ok" or not version:
        raise OperatorError(f"{path} {_DAMAGED}")
    return version


async def copy(source: Path, target: Path) -> None:
    """On a connection of its own, which under WAL holds up no writer."""
    async with _whole(target) as draft:
        await _snapshot(source, draft)


async def restore(source: Path, database: Path, now: datetime) -> Path | None:
    """Returns where the replaced database is kept. The caller holds the home's lock."""
    await check(source)
    async with _whole(database) as draft:
        await _snapshot(source, draft)
        async with _opened(draft) as connection:
            await connection.execute(_PASS_OVER_ALARMS, [int(now.timestamp())])
            await connection.execute(_COUNT_EVERY_TABLE)
            await connection.execute(_SKIP_IDS, [int(now.timestamp())])
            # An invite that has been used since would be good again.
            await connection.execute("DELETE FROM codes")
            await connection.commit()
        return await _retire(database, now)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a failure to use this file into advice."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
            raise OperatorError(f"{path} {_DAMAGED}") from None
        raise OperatorError(
            f"Cannot use {path}: {error}. Check its permissions and the free space."
        ) from None
    except OSError as error:
        raise OperatorError(f"Cannot use {path}: {error.strerror}.") from None


async def _retire(database: Path, now: datetime) -> Path | None:
    """Byte for byte, since it may be too damaged to read, and with its newest commits."""
    kept = None
    if database.exists():
        kept = safety_copy(database, "restore", now)
        for suffix in ("", "-wal"):
            if (part := Path(f"{database}{suffix}")).exists():
                async with _whole(Path(f"{kept}{suffix}")) as draft:
                    shutil.copyfile(part, draft)
    # SQLite would replay these into the file that takes its place.
    for suffix in ("-wal", "-shm", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
    return kept


async def _snapshot(source: Path, draft: Path) -> None:
    async with _opened(source) as connection:
        await schema.version(connection, source)
        # Unlike a copy of the pages, this leaves out what deleted rows have left behind.
        await connection.execute("VACUUM INTO ?", [str(draft)])


@asynccontextmanager
async def _opened(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    with explained(path):
        async with aiosqlite.connect(_existing(path), uri=True) as connection:
            try:
                yield connection
            except asyncio.CancelledError:
                await connection.interrupt()
                raise


def _existing(path: Path) -> str:
    if not path.is_file():
        raise OperatorError(f"There is no file {path}.")
    return f"{path.absolute().as_uri()}?mode=rw"


@asynccontextmanager
async def _whole(target: Path) -> AsyncIterator[Path]:
    """A private draft, which takes the target's name only once all of it is on the disk."""
    with explained(target):
        handle, name = mkstemp(PARTIAL, f".{target.name}.", target.absolute().parent)
        try:
            try:
                yield Path(name)
                await asyncio.to_thread(os.fsync, handle)
            finally:
                os.close(handle)
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
            Path(f"{name}-journal").unlink(missing_ok=True)
