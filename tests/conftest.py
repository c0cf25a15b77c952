"""A test that takes `bot`, `me` or `newcomer` runs on all three platforms.

`@pytest.mark.on("telegram", "discord")` narrows that.
"""

import asyncio
import functools
import gc
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

import pytest
from typer.testing import CliRunner

from bot import app, logs, stopping
from bot.chat.pacer import Pacer
from bot.chat.registry import Registry
from bot.cli import cli
from bot.settings import Settings
from bot.store.database import Transaction, open_database
from content.track import load_tracks
from tests.doubles.dialogue import CHATS, Bot

_BUILT_IN_TRACKS = load_tracks()
_registry = functools.cache(Registry.of_package)


def pytest_collection_finish():
    # Or every full collection would walk through all the libraries and all the tests again.
    gc.freeze()


def pytest_generate_tests(metafunc):
    if "platform" in metafunc.fixturenames and "bot" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("on")
        metafunc.parametrize("platform", only.args if only else list(CHATS))


@pytest.fixture(scope="session", autouse=True)
def _compile_once(tmp_path_factory):
    """Where bytecode is turned off, each process that a test starts would compile all it loads."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("MARGIN_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MARGIN_DOWNLOAD", "false")


@pytest.fixture(autouse=True)
def _no_write_commits_itself(monkeypatch):
    """sqlite3 begins a transaction only if the statement's first word is that of a write."""
    unwatched = Transaction.run

    async def run(db, sql, *values):
        before = db._connection.total_changes
        rows = await unwatched(db, sql, *values)
        assert db._connection.in_transaction or db._connection.total_changes == before, sql
        return rows

    monkeypatch.setattr(Transaction, "run", run)


@pytest.fixture
def settings(tmp_path):
    return Settings(_env_file=None, home=tmp_path / "home", access="open", download=False)


@pytest.fixture
def margin(tmp_path, monkeypatch):
    """The command, run in this process on the home of `settings`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MARGIN_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(logs, "set_up", lambda *_: None)
    monkeypatch.setattr(stopping, "exit_on_signal", lambda: None)
    monkeypatch.setattr(os, "umask", lambda _: 0)
    return lambda *arguments, typed=None: CliRunner().invoke(cli, arguments, input=typed)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def migrate(path):
        async with open_database(path):
            return path

    # In a thread of its own, since a test's event loop may be current in this one.
    with ThreadPoolExecutor(1) as thread:
        path = tmp_path_factory.mktemp("empty") / "margin.db"
        return thread.submit(asyncio.run, migrate(path)).result()


@pytest.fixture
def _quick_start(settings, empty_database, monkeypatch):
    """What is the same at every start is made once."""
    monkeypatch.setattr(Registry, "of_package", _registry)
    monkeypatch.setattr(app, "load_tracks", _tracks)
    if not settings.database.exists():
        settings.home.mkdir(mode=0o700, exist_ok=True)
        shutil.copy(empty_database, settings.database)


def _tracks(content=None):
    return load_tracks(content) if content else list(_BUILT_IN_TRACKS)


@pytest.fixture
async def bot(settings, platform, caplog, request, monkeypatch, _quick_start):
    # A dialogue has hundreds of replies in each real second.
    monkeypatch.setattr(Pacer, "_TAKEN_SECONDS", 0)
    async with AsyncExitStack() as stack:
        bot = Bot(settings, stack)
        try:
            await bot.start(platform)
            yield bot
        finally:
            await bot.stop()
    # The router turns a crash into an apology, which must not pass for an answer.
    if not request.node.get_closest_marker("logs_errors"):
        records = [*caplog.get_records("setup"), *caplog.get_records("call")]
        assert [each.getMessage() for each in records if each.levelno >= logging.ERROR] == []


@pytest.fixture
def newcomer(bot):
    return bot.person("me")


@pytest.fixture
async def me(newcomer):
    """In Berlin, at noon on Monday 1 March 2027, with nothing planned."""
    await newcomer.say("/settings zone Berlin")
    return newcomer
