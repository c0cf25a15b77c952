import random
import sqlite3
from contextlib import closing

import pytest

from tests.store.tallies import KEPT, RECOUNTED

ANYBODY = "(SELECT id FROM people ORDER BY id * :n % 7 LIMIT 1)"
WIN = "INSERT INTO wins (person_id, day, made_at, note, removed_at)"
CHANGES = (
    "INSERT INTO people (joined_at, platform) VALUES (0, 'telegram')",
    f"""INSERT OR IGNORE INTO accounts (person_id, platform, user, name)
        VALUES ({ANYBODY}, :platform, :n, '')""",
    "UPDATE accounts SET reachable = :flag WHERE id % 3 = :n % 3",
    "UPDATE accounts SET chosen = :flag, platform = platform WHERE id % 2 = :n % 2",
    "DELETE FROM accounts WHERE id % 5 = :n % 5",
    f"{WIN} VALUES ({ANYBODY}, :day, 0, '', NULL)",
    f"{WIN} SELECT id, :day, 0, '', nullif(id % 3 = 0, 0) FROM people",
    "UPDATE wins SET day = :day WHERE id % 5 = :n % 5",
    "UPDATE wins SET removed_at = nullif(:flag, 0) WHERE id % 4 = :n % 4",
    f"UPDATE wins SET person_id = {ANYBODY} WHERE id % 3 = :n % 3",
    "DELETE FROM wins WHERE id % 6 = :n % 6",
    f"DELETE FROM people WHERE id = {ANYBODY} AND (SELECT count(*) FROM people) > 1",
)


@pytest.mark.parametrize("seed", range(5))
def test_the_tallies_follow_every_change_and_leave_nothing_behind(seed, empty_database):
    dice = random.Random(seed)
    with closing(sqlite3.connect(":memory:")) as db:
        with closing(sqlite3.connect(empty_database)) as empty:
            empty.backup(db)
        db.executescript(f"PRAGMA foreign_keys = ON; {CHANGES[0]}")
        for sql in dice.choices(CHANGES, k=400):
            values = {
                "n": dice.randrange(100),
                "flag": dice.randrange(2),
                "day": f"2027-03-0{dice.randint(1, 6)}",
                "platform": dice.choice(["telegram", "discord"]),
            }
            db.execute(sql, values)
            assert db.execute(KEPT).fetchall() == db.execute(RECOUNTED).fetchall(), sql
        db.execute("DELETE FROM people")
        assert db.execute(KEPT).fetchall() == []
