"""Two members who run a lesson's trials together."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import Json

from bot.store.database import Transaction
from bot.store.groups import Member


@dataclass(frozen=True, slots=True)
class Pair:
    id: int
    group_id: int
    opener_id: int
    partner_id: int | None
    lesson: str
    # The numbers of each trial run so far, and what was predicted of them.
    trials: Json[list[tuple[dict[str, float], str]]]
    # The numbers that wait for a prediction.
    picked: Json[dict[str, float]] | None


async def add(db: Transaction, opener: Member, lesson: str) -> Pair:
    columns = {"group_id": opener.group_id, "opener_id": opener.id, "lesson": lesson}
    return await db.insert(Pair, "pairs", **columns)


async def get(db: Transaction, pair_id: int) -> Pair | None:
    return await db.first(Pair, "SELECT * FROM pairs WHERE id = ?", pair_id)


async def waiting(db: Transaction, opener: Member, lesson: str) -> Pair | None:
    sql = "SELECT * FROM pairs WHERE opener_id = ? AND lesson = ? AND partner_id IS NULL"
    return await db.first(Pair, sql, opener.id, lesson)


async def partner(db: Transaction, pair: Pair, member: Member) -> Pair:
    return await db.update("pairs", pair, partner_id=member.id)


async def pick(db: Transaction, pair: Pair, picked: Mapping[str, float]) -> None:
    await db.run("UPDATE pairs SET picked = ? WHERE id = ?", json.dumps(picked), pair.id)


async def predict(db: Transaction, pair: Pair, words: str) -> None:
    trials = json.dumps([*pair.trials, (pair.picked, words)])
    await db.run("UPDATE pairs SET trials = ?, picked = NULL WHERE id = ?", trials, pair.id)
