"""Members' messages that are waiting for something slow, as their platform gave them."""

from bot.store.database import Transaction

MOST_STARTS = 50


async def add(db: Transaction, platform: str, user: str, event: str, original: str) -> None:
    await db.run(
        """INSERT OR IGNORE INTO parked (person_id, platform, event, original)
           SELECT person_id, platform, ?, ? FROM accounts WHERE platform = ? AND user = ?""",
        *(event, original, platform, user),
    )


async def remove(db: Transaction, platform: str, event: str) -> None:
    await db.run("DELETE FROM parked WHERE platform = ? AND event = ?", platform, event)


async def to_resume(db: Transaction, platform: str) -> list[str]:
    """Each is given up after so many starts, in case it is what brings the bot down."""
    await db.run("DELETE FROM parked WHERE starts >= ?", MOST_STARTS)
    await db.run("UPDATE parked SET starts = starts + 1 WHERE platform = ?", platform)
    return await db.all(str, "SELECT original FROM parked WHERE platform = ?", platform)
