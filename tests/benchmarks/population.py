"""Databases full of people, written in SQL because the bot itself would take an hour."""

import asyncio
import os
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from bot.store import sieve
from bot.store.database import open_database
from content.lesson import BUILT_IN, load_lessons

PEOPLE, WINS_EACH = 100_000, 20
# These have two blocks, two wins and two answers on every day of ten years.
VETERANS = range(101, 133)
# These have no past, so that a link brings the same rows on every database.
FRESH = (9, 10)
PLATFORMS = ("telegram", "discord")
ZONE = "Europe/Berlin"

_PROSE = ("text", "hint", "explanation", "model_answer")
_SEARCHED = ", ".join(sieve.columns("", None))
_SCRATCH = TemporaryDirectory(prefix="margin-bench-")
_NUMBERS = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT {})"
_TRACK = "CASE {} % 3 WHEN 0 THEN 'labs' WHEN 1 THEN 'grad' ELSE 'youtube' END"

_PEOPLE = f"""
{_NUMBERS.format("{count}")}
INSERT INTO people (id, joined_at, platform, owner, zone, last_track)
SELECT n, unixepoch('now', '-10 years'), iif(n % 2, 'discord', 'telegram'), n = 1, '{ZONE}',
       {_TRACK.format("n")} FROM numbers;
INSERT INTO accounts (person_id, platform, user, name, chat)
SELECT id, platform, id, 'Learner', id FROM people;
INSERT INTO plans (id, person_id, track, repeat, at, fold, first, weekdays, minutes)
SELECT id, id, last_track, 'weekly', '20:00:00', 0, '2020-01-01', '0123456', 45 FROM people;
INSERT INTO alarms (person_id, platform, name, subject, due_at, slow, set_at, wake_at)
SELECT id, platform, column1, iif(column2, 0, id), unixepoch() + 90000, column2, unixepoch(),
       unixepoch() + 90000 FROM people, (VALUES ('nudge', 0), ('summary', 1));
"""
_HISTORY = f"""
{_NUMBERS.format("{days}")}
INSERT INTO blocks (person_id, track, day, state, minutes, active_at, slot, plan_id)
SELECT id, {_TRACK.format("(id + n)")}, date('now', -n || ' days'), 'done', 45,
       unixepoch() - n * 86400, date('now', -n || ' days') || 'T' || column1, id
FROM people CROSS JOIN numbers, (VALUES {{times}}) WHERE {{who}} ORDER BY {{order}};
"""
# Each has been edited, as is any whose note was typed after a tap on Done.
_WINS = """
INSERT INTO wins (person_id, day, made_at, track, minutes, former, block_id, told, note, {searched})
SELECT person_id, day, active_at, track, 20 + id % 26, printf('%012x', id), id, 1, note, {searched}
FROM blocks CROSS JOIN notes USING (track) WHERE number = id % (SELECT max(number) FROM notes);
"""
_ANSWERS = """
INSERT INTO answers (person_id, step, topic, question, parameters, givens, onward, words,
                     confidence, locked_at, results, verdict, outcome)
SELECT person_id, 'past-' || (id % 80), 'Algebra', 'Find det A.', '{{}}', '{{}}', '/quiz', '1',
       'fairly', active_at, '{{}}', '1', iif(id % 4, 'right', 'wrong') FROM blocks WHERE {who};
"""


def on(platform, people):
    """Those of the people who use this platform. A person's id is also their user and chat."""
    return [person for person in people if PLATFORMS[person % 2] == platform]


def newcomers(home, count):
    """People with a zone and a plan, and no past."""
    home.mkdir(mode=0o700, parents=True)

    async def migrate():
        async with open_database(home / "margin.db"):
            pass

    asyncio.run(migrate())
    with writing(home) as db:
        db.executescript(_PEOPLE.format(count=count))


def crowd(home):
    shutil.copytree(_crowd(), home)
    # Otherwise it is written out during the run, and every commit waits for that.
    os.sync()


def make_due(home, moments, name="nudge"):
    """Brings forward an alarm of each person in `moments`, to the second given there."""
    with writing(home) as db:
        for person, second in moments.items():
            (zone,) = db.execute("SELECT zone FROM people WHERE id = ?", (person,)).fetchone()
            at = datetime.fromtimestamp(second, ZoneInfo(zone)).time()
            db.execute("UPDATE plans SET at = ? WHERE id = ?", (at.isoformat(), person))
            db.execute(
                "UPDATE alarms SET due_at = ?1, wake_at = ?1 WHERE person_id = ?2 AND name = ?3",
                (second, person, name),
            )


@contextmanager
def writing(home):
    with closing(sqlite3.connect(home / "margin.db")) as db, db:
        yield db


@cache
def _crowd():
    home = Path(_SCRATCH.name) / "home"
    newcomers(home, PEOPLE)
    veteran = f"BETWEEN {VETERANS[0]} AND {VETERANS[-1]}"
    rest = f"id NOT {veteran} AND id NOT IN {FRESH}"
    once, twice = "('20:00')", "('07:00'), ('20:00')"
    with writing(home) as db:
        db.execute(f"CREATE TEMP TABLE notes (number, track, note, {_SEARCHED})")
        db.execute("CREATE INDEX notes_of ON notes (number, track)")
        db.executemany("INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", _notes())
        db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;"
            + _HISTORY.format(days=WINS_EACH, times=once, who=rest, order="id, -n")
            # Day by day, as in real use, so that one person's rows lie among those of others.
            + _HISTORY.format(days=3650, times=twice, who=f"id {veteran}", order="-n, column1, id")
            + _WINS.format(searched=_SEARCHED)
            + _ANSWERS.format(who=f"person_id {veteran}")
            + "PRAGMA journal_mode = WAL;"
        )
    return home


def _notes():
    """The lessons' sentences, since a search's time depends on the letters in the notes."""
    steps = [step for lesson in load_lessons(BUILT_IN).values() for step in lesson.steps]
    prose = " ".join(getattr(s, name, None) or "" for s in steps for name in _PROSE)
    # A script looks for this word where there is none.
    sentences = [each for each in re.split(r"(?<=[.?])\s+", prose) if "eigenvalues" not in each]
    for (number, note), track in product(enumerate(sentences), ("labs", "grad", "youtube")):
        yield number, track, note, *sieve.columns(note, track).values()
