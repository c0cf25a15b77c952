from datetime import datetime

from bot.store.database import Transaction


async def take(db: Transaction, event: str, now: datetime) -> bool:
    """False if the event was acted on before. Commits together with the event's effect."""
    sql = "INSERT OR IGNORE INTO receipts (event, seen_at) VALUES (?, ?) RETURNING 1"
    return bool(await db.run(sql, event, now))
