"""The database's format. Its version is the number of the last migration run."""

import json
from pathlib import Path

import aiosqlite

from bot.errors import OperatorError
from bot.habit.words import plain
from bot.store import sieve

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


async def version(connection: aiosqlite.Connection, path: Path) -> int:
    """0 for an empty file. Refuses one that is another program's, or a later Margin's."""
    ((number,),) = await connection.execute_fetchall("PRAGMA user_version")
    if number > len(MIGRATIONS):
        raise OperatorError(
            f"{path} has format {number}, and this Margin knows formats up to "
            f"{len(MIGRATIONS)}. Upgrade Margin to open it."
        )
    names = {
        name for (name,) in await connection.execute_fetchall("SELECT name FROM sqlite_schema")
    }
    if (number or names) and not (number > 0 and {"people", "alarms"} <= names):
        raise OperatorError(f"{path} is another program's database. Margin has left it as it is.")
    return int(number)


async def migrate(connection: aiosqlite.Connection, current: int) -> None:
    await connection.create_function("plain", 1, plain)
    await connection.create_function("for_search", 2, lambda *win: json.dumps(sieve.columns(*win)))
    for number, path in enumerate(MIGRATIONS[current:], current + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {path.read_text('utf-8')}\nPRAGMA user_version = {number}; COMMIT;"
        )
