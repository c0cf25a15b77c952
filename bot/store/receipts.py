from datetime import datetime

from bot.store.database import Transaction


async def has(db: Transaction, event: str) -> bool:
    return bool(await db.run("SELECT 1 FROM receipts WHERE event = ?", event))


async def add(db: Transaction, event: str, now: datetime) -> None:
    """Commits together with the event's effect."""
    await db.run("INSERT OR IGNORE INTO receipts (event, seen_at) VALUES (?, ?)", event, now)
