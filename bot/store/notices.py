"""Things that a person is to be told. Each has an alarm, and lasts as long as that does."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import Json

from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    text: str
    buttons: Json[list[tuple[str, str]]]
    # The next step of something that the person began, so it waits for no morning or pause.
    awaited: bool
    made_at: datetime


async def add(
    db: Transaction, text: str, buttons: Sequence[tuple[str, str]], **columns: object
) -> Notice:
    return await db.insert(Notice, "notices", text=text, buttons=json.dumps(buttons), **columns)


async def get(db: Transaction, person_id: int, notice_id: int) -> Notice | None:
    """None also if its win has been removed."""
    sql = """SELECT * FROM notices WHERE id = ? AND person_id = ?
             AND (win_id IS NULL OR EXISTS (SELECT 1 FROM kept_wins WHERE id = win_id))"""
    return await db.first(Notice, sql, notice_id, person_id)
