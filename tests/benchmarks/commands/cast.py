"""The people in the scripts, and their rows, which are put back before each play."""

import sqlite3

from tests.benchmarks import population
from tests.benchmarks.population import FRESH, PLATFORMS, VETERANS, on

ORDINARY = range(1, 11)
ROOMS = {"study": 900_001, "club": 900_002}
_STRANGER = 800_001
# No script changes the past, so these tables need only lose what was added.
_HISTORY = ("blocks", "wins", "answers")

_DUE = "UPDATE alarms SET due_at = :now, wake_at = :now WHERE name = '{}' AND {}"
_ENDED = """UPDATE blocks SET ends_at = :now - {0}, active_at = :now - {0} - 60 * minutes
            WHERE person_id = :me AND state = 'started'"""
GIVENS = {
    "a nudge": (),
    "three ignored nudges": ("UPDATE people SET ignored = 3 WHERE id = :me",),
    "the block's end": (_ENDED.format(0), _DUE.format("block_end", "person_id = :me")),
    "a forgotten block": (_ENDED.format(4 * 3600),),
    "a minute for Undo": (_DUE.format("notice", "person_id = :me"),),
    "the meeting's end": (
        "UPDATE meetings SET ends_at = :now",
        _DUE.format("meeting_end", "group_id IN (SELECT id FROM study_groups)"),
    ),
    "the owner's rights": ("UPDATE people SET owner = id = :me WHERE owner OR id = :me",),
    "the name Zoe": ("UPDATE accounts SET name = 'Zoe' WHERE id = (SELECT max(id) FROM accounts)",),
    "an owner's code": ("UPDATE codes SET purpose = 'owner', person_id = NULL",),
}


class Cast:
    """`me`, `ana` and `ben` are members, `twin` is a new one on the other platform, `zoe` is none.

    They live where it is about noon, so that no script depends on the hour of the run.
    """

    def __init__(self, home, clock, veteran=False):
        self._home, self._clock, self._veteran = home, clock, veteran
        self._db = db = sqlite3.connect(home / "margin.db")
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = OFF")
        self._everybody = ids = (*ORDINARY, *VETERANS[: 2 * veteran])
        owned = """SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name)
                   AS columns WHERE tables.type = 'table' AND columns.name = 'person_id'"""
        self._tables = [name for (name,) in db.execute(owned) if name not in _HISTORY]
        self._last = {name: self._one(f"SELECT max(id) FROM {name}") or 0 for name in _HISTORY}
        self._last["people"] = self._one("SELECT max(id) FROM people")
        with db:
            zone, far = f"Etc/GMT{clock().hour - 12:+}", self._now() + 90_000
            db.execute(f"UPDATE people SET zone = ?, last_track = 'labs' WHERE id IN {ids}", [zone])
            db.execute(f"UPDATE plans SET track = 'labs' WHERE person_id IN {ids}")
            db.execute(
                f"UPDATE alarms SET due_at = ?1, wake_at = ?1 WHERE person_id IN {ids}", [far]
            )
            for name in ("people", *_HISTORY, *self._tables):
                theirs = f"SELECT * FROM {name} WHERE {_owner(name)} IN {ids}"
                db.execute(f"CREATE TEMP TABLE first_{name} AS {theirs}")

    def close(self):
        self._db.close()

    def find(self, name, platform):
        """Their platform and their id, in a play on `platform`."""
        if name == "twin":
            other = PLATFORMS[1 - PLATFORMS.index(platform)]
            return other, on(other, FRESH)[0]
        _, me, ana, ben, _ = on(platform, ORDINARY)
        me = on(platform, VETERANS)[0] if self._veteran else me
        return platform, {"me": me, "ana": ana, "ben": ben, "zoe": _STRANGER}[name]

    def give(self, given, person):
        if given == "a nudge":
            population.make_due(self._home, {person: self._now()})
        with self._db as db:
            for sql in GIVENS[given]:
                assert db.execute(sql, {"me": person, "now": self._now()}).rowcount, given

    def is_busy(self):
        """Whether an unasked message is due or on its way, or a deleted history is being wiped."""
        return self._one(
            f"""SELECT EXISTS (SELECT 1 FROM alarms WHERE claimed_at IS NULL AND wake_at <= ?
                               AND platform IN {PLATFORMS} AND slow IN (0, 1))
                OR EXISTS (SELECT 1 FROM alarms WHERE claimed_at IS NOT NULL)
                OR EXISTS (SELECT 1 FROM erasures WHERE wiped_at IS NULL)""",
            self._now(),
        )

    def reset(self):
        with self._db as db:
            db.execute("DELETE FROM study_groups")
            db.execute("DELETE FROM removals")
            db.execute("PRAGMA defer_foreign_keys = ON")
            for name, last in self._last.items():
                db.execute(f"DELETE FROM {name} WHERE id > ?", [last])
            gone = "SELECT id FROM first_people WHERE id NOT IN (SELECT id FROM people)"
            for (person,) in db.execute(gone).fetchall():
                for name in ("people", *_HISTORY):
                    self._put_back(name, f"{_owner(name)} = {person}")
            for name in self._tables:
                db.execute(f"DELETE FROM {name} WHERE person_id IN {self._everybody}")
            for name in self._tables:
                self._put_back(name)
            columns = self._columns("people", "NOT pk")
            first = f"SELECT {columns} FROM first_people WHERE id = people.id"
            db.execute(f"UPDATE people SET ({columns}) = ({first}) WHERE id IN {self._everybody}")

    def _put_back(self, name, which="true"):
        columns = self._columns(name)
        rows = f"SELECT {columns} FROM first_{name} WHERE {which}"
        self._db.execute(f"REPLACE INTO {name} ({columns}) {rows}")

    def _columns(self, table, which="true"):
        names = """SELECT group_concat('"' || name || '"') FROM pragma_table_info(?)"""
        return self._one(f"{names} WHERE {which}", table)

    def _one(self, sql, *values):
        return self._db.execute(sql, values).fetchall()[0][0]

    def _now(self):
        return int(self._clock().timestamp())


def _owner(table):
    return "id" if table == "people" else "person_id"
