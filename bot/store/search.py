"""Finding a person's wins by their words."""

from collections.abc import Mapping

from bot.habit.win import Win
from bot.habit.words import plain
from bot.store import sieve
from bot.store.database import AMONG, Transaction

_WINS = "wins INDEXED BY wins_words WHERE removed_at IS NULL AND person_id = ?"
_NEWEST = "ORDER BY day DESC, id DESC"
# Each match is read, so a word that is in most notes would take the longest.
MOST_COUNTED = 500


async def wins(
    db: Transaction, person_id: int, query: str, names: Mapping[str, str], skip: int, most: int
) -> tuple[list[Win], int]:
    """A page of those with every word in their note or track's name, and how many there are.

    The newest come first. A track that is not among the `names` goes by its id. The count stops
    once it is over `MOST_COUNTED` and past the page.
    """
    matching, values = _WINS, list[object]([person_id])
    for word in dict.fromkeys(plain(query).split()):
        named = [track for track, name in names.items() if word in plain(name)]
        likely, masks = sieve.passing(word)
        matching += f""" AND (
            {likely} AND (instr(plain, ?) OR instr(track, ?) AND track NOT {AMONG})
            OR track IN ({", ".join("?" * len(named))}))"""
        values += [*masks, word, word, list(names), *named]
    ids = f"SELECT id FROM {matching} {_NEWEST} LIMIT ? OFFSET ?"
    sql = f"SELECT * FROM wins WHERE id IN ({ids}) {_NEWEST}"
    page = await db.all(Win, sql, *values, most, skip)
    found = skip + len(page)
    if len(page) == most:
        sql = f"SELECT count(*) FROM (SELECT 1 FROM {matching} AND (day, id) < (?, ?) LIMIT ?)"
        left = max(MOST_COUNTED - found, 0) + 1
        found += await db.one(int, sql, *values, page[-1].day, page[-1].id, left)
    return page, found
