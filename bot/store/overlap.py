"""The part of a long history that bears on a merge, so that a small file is a small job.

A snapshot is rehomed among this part, and differs from it, just as with the whole. So a new rule
for matching rows needs its counterpart here.
"""

from bot.archive.snapshot import Snapshot
from bot.store import snapshots
from bot.store.database import AMONG, Transaction
from bot.store.snapshots import GIVEN

_BLOCKS = f"""
    SELECT id FROM blocks WHERE person_id = ?1 AND slot {AMONG}
    UNION ALL SELECT id FROM blocks WHERE person_id = ?1 AND slot IS NULL AND day {AMONG}"""
_WINS = f"""
    SELECT id FROM kept_wins WHERE person_id = ?1 AND day {AMONG}
    -- These may be the same wins on other days, moved there or here.
    UNION ALL SELECT id FROM wins WHERE person_id = ?1 AND made_at {AMONG}
    UNION ALL SELECT id FROM wins WHERE person_id = ?1 AND moved
    -- A block has one win at most.
    UNION ALL SELECT id FROM wins WHERE block_id {AMONG}"""
# A track whose id is taken gets another, which must not be one that old wins still bear.
_A_WIN_OF_EACH_TRACK = f"""
    SELECT max(id) FROM wins INDEXED BY wins_words WHERE person_id = ?1 AND removed_at IS NULL
    AND EXISTS (SELECT 1 FROM tracks WHERE person_id = ?1 AND track {AMONG})
    GROUP BY track"""
_ANSWERS = f"""
    SELECT id FROM answers WHERE person_id = ?1 AND locked_at {AMONG} AND {GIVEN}
    UNION ALL SELECT id FROM answers WHERE person_id = ?1 AND locked_at IS NULL AND {GIVEN}
    -- One answer shows that a step has been begun.
    UNION ALL SELECT (
        SELECT id FROM answers WHERE person_id = ?1 AND step = posed.step
        AND NOT retired AND {GIVEN} ORDER BY id DESC LIMIT 1
    ) FROM (SELECT DISTINCT step FROM answers WHERE person_id = ?1) AS posed"""


async def read(db: Transaction, person_id: int, theirs: Snapshot) -> Snapshot:
    """Of blocks, wins and answers only those that `theirs` could meet, and all of the rest."""

    async def ids(sql: str, *values: object) -> list[int]:
        return [row_id for (row_id,) in await db.run(sql, person_id, *values)]

    blocks, wins, answers = list[int](), list[int](), list[int]()
    if theirs.blocks:
        slots = [block.slot for block in theirs.blocks if block.slot]
        blocks += await ids(_BLOCKS, slots, [b.day for b in theirs.blocks if not b.slot])
    if theirs.wins:
        days, made = [win.day for win in theirs.wins], [win.made_at for win in theirs.wins]
        wins += await ids(_WINS, days, made, blocks)
    if theirs.tracks:
        wins += await ids(_A_WIN_OF_EACH_TRACK, [each.track for each in theirs.tracks])
    if theirs.answers:
        answers += await ids(_ANSWERS, [answer.locked_at for answer in theirs.answers])
    return await snapshots.read(db, person_id, {"blocks": blocks, "wins": wins, "answers": answers})
