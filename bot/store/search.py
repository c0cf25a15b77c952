"""Finding a person's wins by their words."""

from collections.abc import Mapping

from bot.habit.win import Win
from bot.habit.words import plain
from bot.store.database import AMONG, Transaction

_WINS = "wins INDEXED BY wins_words WHERE removed_at IS NULL AND person_id = ?"


async def wins(
    db: Transaction, person_id: int, query: str, names: Mapping[str, str], skip: int, most: int
) -> tuple[list[Win], int]:
    """A page of those with every word in their note or track's name, and how many there are.

    The newest come first. A track that is not among the `names` goes by its id.
    """
    matching, values = _WINS, list[object]([person_id])
    for word in dict.fromkeys(plain(query).split()):
        named = [track for track, name in names.items() if word in plain(name)]
        matching += f""" AND (instr(plain, ?) OR track IN ({", ".join("?" * len(named))})
                              OR instr(track, ?) AND track NOT {AMONG})"""
        values += [word, *named, word, list(names)]
    sql = f"SELECT * FROM {matching} ORDER BY day DESC, id DESC LIMIT ? OFFSET ?"
    page = await db.all(Win, sql, *values, most, skip)
    if len(page) < most:
        return page, skip + len(page)
    return page, await db.one(int, f"SELECT count(*) FROM {matching}", *values)
