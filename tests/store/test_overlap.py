"""A merge that reads only the overlap must come out as one that reads everything."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from random import Random

import pytest

from bot import store
from bot.archive.difference import difference
from bot.archive.rehoming import rehome
from bot.archive.snapshot import Answer, Block, Snapshot, Track, Win
from bot.habit.block import State
from bot.habit.calendar import Calendar
from bot.store.database import open_database
from content import own

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
CALENDAR = Calendar(UTC, time(4))
DAYS = [date(2027, 1, 1) + timedelta(n) for n in range(12)]
MOMENTS = [NOW - timedelta(hours=n) for n in range(12)]
TRACKS = [*["guitar", "labs", None] * 6, "my-guitar"]
GUITAR = own.EXAMPLE.read_text("utf-8")


def history(random, size):
    """Of few values, so that rows often meet."""
    pick, ids = random.choice, range(1, size + 1)

    def block(n):
        slot = pick([None, f"{pick(DAYS)}T20:00"])
        return Block(n, pick(TRACKS[:2]), pick(DAYS), State.DONE, 45, pick(MOMENTS), slot)

    def win(n):
        note, block_id = pick("ab"), pick([None, n])
        return Win(n, pick(DAYS), pick([None, *MOMENTS]), pick(TRACKS), None, note, block_id)

    def answer():
        given = {"words": pick("12"), "locked_at": pick([None, *MOMENTS]), "results": "{}"}
        return Answer(pick("stuv"), "", "", "{}", "{}", retired=random.random() < 0.7, **given)

    def guitar():
        return Track("guitar", "Guitar", "shown", GUITAR.replace("= 20", pick(["= 20", "= 30"])))

    return Snapshot(
        wins=[win(n) for n in ids],
        blocks=[block(n) for n in ids],
        answers=[answer() for _ in ids],
        tracks=pick([[], [guitar()]]),
    )


def compared(theirs, mine, edited):
    mine = mine.unpacked()
    return difference(rehome(theirs, mine, [], keep_both=False), mine, (), edited=edited)


@pytest.mark.parametrize("seed", range(4))
async def test_the_overlap_gives_the_difference_that_the_whole_history_gives(seed, tmp_path):
    random, left_out = Random(seed), 0
    async with open_database(tmp_path / "margin.db") as database, database.transaction() as db:
        for _ in range(25):
            me = (await store.people.add(db, "replay", NOW)).id
            past = difference(history(random, 20), Snapshot(), ())
            await store.snapshots.add(db, me, store.snapshots.prepare(past, CALENDAR, NOW))
            export = (await store.snapshots.read(db, me)).unpacked()
            for win in random.sample(await store.wins.between(db, me, DAYS[0]), 6):
                edit = random.choice([{"day": random.choice(DAYS)}, {"note": "c"}])
                await store.wins.change(db, win, **edit)

            some = {table: random.sample(export.rows(table), 2) for table in ("wins", "answers")}
            some["wins"][0] = replace(some["wins"][0], made_at=None)
            for theirs in (history(random, 2), replace(history(random, 2), **some)):
                part = await store.overlap.read(db, me, theirs)
                whole = await store.snapshots.read(db, me)
                left_out += len(whole.wins) - len(part.wins)
                for edited in (False, True):
                    assert compared(theirs, part, edited) == compared(theirs, whole, edited)
    assert left_out > 50 * 10
