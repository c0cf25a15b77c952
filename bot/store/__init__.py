"""All SQL, one module for each subject: `await store.wins.add(db, ...)`.

A look-up by id also takes the person, so that nobody's button reaches another's rows.
"""

from bot.store import (
    accounts,
    alarms,
    answers,
    blocks,
    codes,
    files,
    labs,
    lines,
    marks,
    memories,
    people,
    plans,
    prompts,
    receipts,
    records,
    steps,
    ticks,
    tracks,
    upkeep,
    wins,
)

__all__ = [
    "accounts",
    "alarms",
    "answers",
    "blocks",
    "codes",
    "files",
    "labs",
    "lines",
    "marks",
    "memories",
    "people",
    "plans",
    "prompts",
    "receipts",
    "records",
    "steps",
    "ticks",
    "tracks",
    "upkeep",
    "wins",
]
