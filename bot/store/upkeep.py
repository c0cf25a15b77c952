"""Lets go of rows that have served their purpose."""

from datetime import datetime, timedelta

from bot.store.database import Transaction

UNDO_LASTS = timedelta(days=7)
# Telegram holds an update for a day, and may reuse its id after a quiet week.
_RECEIPTS_LAST = timedelta(days=3)
_REPLIES_LAST = timedelta(days=30)
_PASSED_LAST = timedelta(days=7)
_FILES_LAST = timedelta(days=1)


async def sweep(db: Transaction, now: datetime) -> None:
    await db.run("DELETE FROM wins WHERE removed_at < ?", now - UNDO_LASTS)
    await db.run("DELETE FROM receipts WHERE seen_at < ?", now - _RECEIPTS_LAST)
    await db.run("DELETE FROM prompts WHERE expires_at < ?", now - _REPLIES_LAST)
    await db.run("DELETE FROM held_files WHERE sent_at < ?", now - _FILES_LAST)
    await db.run("DELETE FROM codes WHERE expires_at < ?", now)
    await db.run("DELETE FROM requests WHERE expires_at < ?", now)
    await db.run("DELETE FROM alarms WHERE passed_at < ?", now - _PASSED_LAST)
