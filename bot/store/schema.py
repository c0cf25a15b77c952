"""Brings a database up to date. Its format version is the number of the last migration run."""

from pathlib import Path

import aiosqlite

from bot.errors import OperatorError

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


async def migrate(connection: aiosqlite.Connection) -> None:
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(MIGRATIONS):
        raise OperatorError(
            f"The database has format {version}, and this Margin knows formats up to "
            f"{len(MIGRATIONS)}. Upgrade Margin to open it."
        )
    for number, path in enumerate(MIGRATIONS[version:], version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {path.read_text('utf-8')}\nPRAGMA user_version = {number}; COMMIT;"
        )
