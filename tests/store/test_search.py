"""A search skips most notes unread, and must still find what reading them all would."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from bot import store
from bot.habit.words import plain
from bot.store import sieve
from bot.store.database import open_database

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
DAYS = [date(2027, 1, 1) + timedelta(n) for n in range(9)]
WORDS = ("proof", "QR", "Straße", "ana’s", "ﬁt", "a_b%", "СОБСТВЕННЫЕ", "行列式", "🎸", "x", "\n")
NAMES = {"labs": "Linear algebra"}
TRACKS = ("labs", "piano", None)


def note(random):
    return random.choice([" ", ""]).join(random.choices(WORDS, k=random.randrange(5)))


def piece(random):
    word = random.choice([*WORDS, "labs", "piano", "algebra", "STRASSE"])
    return word[random.randrange(len(word)) :][: random.randint(1, 9)]


def has(win, word):
    return word in plain(win.note) or word in plain(NAMES.get(win.track, win.track or ""))


@pytest.mark.parametrize("seed", range(3))
async def test_a_search_finds_what_reading_every_note_finds(seed, tmp_path):
    random, sizes = Random(seed), set()
    async with open_database(tmp_path / "margin.db") as database, database.transaction() as db:
        me = (await store.people.add(db, "replay", NOW)).id
        for _ in range(60):
            day, track = random.choice(DAYS), random.choice(TRACKS)
            win = await store.wins.add(db, me, day=day, made_at=NOW, track=track, note=note(random))
            edits = {}, {"note": note(random)}, {"track": "piano"}, {"removed_at": NOW}
            await store.wins.change(db, win, **random.choice(edits))
        wins = (await store.wins.between(db, me, DAYS[0]))[::-1]

        for _ in range(100):
            query = " ".join(piece(random) for _ in range(random.randint(1, 2)))
            read = [win for win in wins if all(has(win, word) for word in plain(query).split())]
            skip = random.randint(0, len(read))
            found = await store.search.wins(db, me, query, NAMES, skip, 3)
            assert found == (read[skip : skip + 3], len(read)), query
            sizes.add(len(read))
    assert len(sizes) > 10


def test_the_stored_bits_keep_their_meaning():
    assert sieve.columns("ABC é", "id") == {
        "plain": "abc é",
        "sieve0": 0,
        "sieve1": 0,
        "sieve2": 2**47,
        "sieve3": 2**22 + 2**31,
    }, "Other bits need a migration that works them out again."
