"""Databases and buttons from every format go on working. `make formats` renews the fixtures."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from unittest.mock import AsyncMock

import pytest

from bot import store
from bot.app import open_app
from bot.chat.message import Address, Gesture, Message
from bot.chat.platform import Sent
from bot.store.database import open_database
from bot.store.schema import MIGRATIONS
from bot.worker import Worker, WorkerError
from tests.formats import kept
from tests.store import tallies

ME = Address("replay", "me", "me")
NOW = datetime(2027, 3, 8, 19, 5, tzinfo=UTC)


@pytest.fixture(params=sorted(kept.FIXTURES.glob("database-*.sql")), ids=lambda path: path.stem)
def dump(request, settings):
    kept.load(request.param, settings.database)
    return request.param


@pytest.fixture
async def press(dump, settings):
    buttons, worker = json.loads(kept.buttons_of(dump).read_bytes()), Worker()
    worker.run = AsyncMock(side_effect=WorkerError("No picture."))

    async def press(label):
        responder = AsyncMock(**{"send.return_value": Sent("me", ["1"])})
        await app.router.receive(Message(ME, buttons[label], Gesture.PRESSED), responder)
        return "\n".join(str(call.args[0].text) for call in responder.send.call_args_list)

    press.labels = list(buttons)
    async with open_app(settings, lambda: NOW, worker) as app:
        yield press


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def sizes(path):
    tables = query(path, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name: query(path, f"SELECT count(*) FROM {name}") for (name,) in tables}


async def test_the_current_format_has_its_fixture(tmp_path):
    current = kept.dump_of(len(MIGRATIONS))
    assert current.exists(), "A new migration needs a fixture. Run `make formats`."
    kept.load(current, tmp_path / "kept.db")
    async with open_database(tmp_path / "new.db"):
        sql = "SELECT name, sql FROM sqlite_schema WHERE sql NOT NULL ORDER BY name"
        assert query(tmp_path / "new.db", sql) == query(tmp_path / "kept.db", sql), (
            "A released migration must not change. For an unreleased one, run `make formats`."
        )


async def test_a_kept_database_opens_whole(dump, settings):
    path, before = settings.database, sizes(settings.database)
    async with open_database(path):
        assert query(path, "PRAGMA user_version") == [(len(MIGRATIONS),)]
        assert query(path, "PRAGMA integrity_check") == [("ok",)]
        assert query(path, "PRAGMA foreign_key_check") == []
        assert query(path, tallies.KEPT) == query(path, tallies.RECOUNTED) != []
        assert before.items() <= sizes(path).items()
        assert ("'quoted', \"twice\", Übung 🎸",) in query(path, "SELECT note FROM wins")


async def test_kept_buttons_have_their_effect(press, settings):
    for label in ("Undo", "Start"):
        await press(label)
    blocks = query(settings.database, "SELECT day FROM blocks WHERE state = 'started'")
    assert ("2027-03-08",) in blocks
    await press("Save as a win")
    notes = query(settings.database, "SELECT substr(note, 1, 12) FROM kept_wins")
    assert ("a note that ",) in notes
    assert ("the last win",) not in notes


async def test_kept_wins_can_be_searched(dump, settings):
    async with open_database(settings.database) as database, database.transaction() as db:
        _, found = await store.search.wins(db, 1, "ÜBUNG", {}, 0, 8)
    assert found == 1


async def test_every_kept_button_is_understood(press):
    answers = {label: await press(label) for label in press.labels}
    faults = ("went wrong", "not one of yours", "has lapsed")
    assert [label for label, text in answers.items() if any(map(text.count, faults))] == []
    assert all(answers.values())


def test_actions_keep_their_names_and_arguments():
    assert kept.signatures() == kept.ACTIONS.read_text("utf-8").splitlines(), (
        "Buttons already sent must keep working, so a released action may only gain optional "
        "arguments at its end. If that holds, run `make formats`."
    )
