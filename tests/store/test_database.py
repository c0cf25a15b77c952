import asyncio
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot import store
from bot.errors import OperatorError
from bot.store.database import open_database

NOW = datetime(2027, 3, 1, tzinfo=UTC)


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "margin.db") as database:
        yield database


async def platforms(database):
    async with database.transaction() as db:
        return await db.all(str, "SELECT platform FROM people ORDER BY id")


async def carry(database, work):
    async with database.transaction() as db:
        return await db.carry(work(db))


async def test_writes_are_durable_checked_and_strict(database):
    async with database.transaction() as db:
        assert await db.one(str, "PRAGMA journal_mode") == "wal"
        assert await db.one(int, "PRAGMA synchronous") == 2
        assert await db.one(bool, "PRAGMA foreign_keys")
        loose = "SELECT name FROM pragma_table_list WHERE type = 'table' AND NOT strict"
        assert all(name.startswith("sqlite_") for name in await db.all(str, loose))


async def test_one_tasks_commit_never_keeps_anothers_half_done_work(database):
    async def add(platform, fail):
        async with database.transaction() as db:
            await store.people.add(db, platform, NOW)
            await asyncio.sleep(0)
            if fail:
                raise RuntimeError

    await asyncio.gather(add("lost", True), add("kept", False), return_exceptions=True)
    assert await platforms(database) == ["kept"]


async def test_a_cancelled_write_is_rolled_back(database):
    async def add():
        async with database.transaction() as db:
            await store.people.add(db, "lost", NOW)

    task = asyncio.create_task(add())
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert await platforms(database) == []


async def test_others_are_served_while_a_transaction_is_set_aside(database):
    async with database.transaction() as db:
        await store.people.add(db, "first", NOW)
        async with db.set_aside():
            assert await platforms(database) == ["first"]


async def test_carried_work_is_on_the_loop_only_while_it_is_set_aside(database):
    async def work(db):
        await store.people.add(db, "first", NOW)
        before = threading.current_thread()
        async with db.set_aside():
            assert await platforms(database) == ["first"]
            aside = threading.current_thread()
        await store.people.add(db, "second", NOW)
        return before, aside, threading.current_thread()

    before, aside, after = await carry(database, work)
    assert before is after is not aside is threading.current_thread()
    assert await platforms(database) == ["first", "second"]


async def test_carried_work_goes_on_after_a_wait_that_failed(database):
    async def work(db):
        with pytest.raises(TimeoutError):
            async with db.set_aside(), asyncio.timeout(0):
                await asyncio.Future()
        await store.people.add(db, "first", NOW)
        async with db.set_aside():
            assert await platforms(database) == ["first"]
        await store.people.add(db, "second", NOW)

    await carry(database, work)
    assert await platforms(database) == ["first", "second"]


async def test_carried_work_that_is_cancelled_while_set_aside_goes_no_further(database):
    waiting = asyncio.Event()

    async def work(db):
        await store.people.add(db, "first", NOW)
        async with db.set_aside():
            waiting.set()
            await asyncio.Future()
        await store.people.add(db, "second", NOW)

    task = asyncio.create_task(carry(database, work))
    await waiting.wait()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
    assert await platforms(database) == ["first"]


async def test_carried_work_that_fails_keeps_nothing(database):
    async def work(db):
        await store.people.add(db, "lost", NOW)
        raise LookupError

    with pytest.raises(LookupError):
        await carry(database, work)
    assert await platforms(database) == []


async def test_carried_work_that_is_cancelled_half_way_is_kept_whole(database):
    begun, cancelled = threading.Event(), threading.Event()

    async def work(db):
        await store.people.add(db, "first", NOW)
        begun.set()
        cancelled.wait(5)
        await store.people.add(db, "second", NOW)

    task = asyncio.create_task(carry(database, work))
    await asyncio.to_thread(begun.wait, 5)
    task.cancel()
    await asyncio.sleep(0)
    cancelled.set()
    assert await platforms(database) == ["first", "second"]


async def test_carried_work_that_is_cancelled_half_way_stops_at_its_next_wait(database):
    begun, cancelled, waited = threading.Event(), threading.Event(), threading.Event()

    async def work(db):
        await store.people.add(db, "first", NOW)
        begun.set()
        cancelled.wait(5)
        async with db.set_aside():
            waited.set()

    task = asyncio.create_task(carry(database, work))
    await asyncio.to_thread(begun.wait, 5)
    task.cancel()
    await asyncio.sleep(0)
    cancelled.set()
    await asyncio.wait([task])
    assert task.cancelled()
    assert not waited.is_set()
    assert await platforms(database) == ["first"]


async def test_a_database_from_a_later_release_is_refused_untouched(tmp_path):
    path = tmp_path / "margin.db"
    with closing(sqlite3.connect(path)) as later:
        later.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(OperatorError, match="format 999"):
        async with open_database(path):
            pass
    assert path.read_bytes() == before
