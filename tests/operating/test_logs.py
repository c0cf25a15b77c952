import logging
import sqlite3
from concurrent.futures.process import _ExceptionWithTraceback
from contextlib import closing

import pytest
from pydantic import TypeAdapter

from bot.logs import Redacting
from tests.doubles.telegram_api import TOKEN

WORDS = "private words"


def logged(name, message, *arguments, error=None):
    failure = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, arguments, failure)
    return Redacting([TOKEN]).format(record)


def raised(action, *arguments):
    with pytest.raises(Exception, match=r".") as caught:
        action(*arguments)
    return caught.value


def test_a_token_is_taken_out_in_both_its_spellings():
    assert logged("bot", "%s %s", TOKEN, TOKEN.replace(":", "%3A")).endswith("[token] [token]")


def test_a_traceback_keeps_types_and_places_and_drops_messages():
    error = ExceptionGroup(WORDS, [raised(float, WORDS)])
    error.__cause__ = raised(TypeAdapter(int).validate_python, WORDS)
    error.add_note(WORDS)
    text = logged("bot", "Failed", error=error)
    assert WORDS not in text
    assert all(each in text for each in ("ValidationError", "ValueError", "in raised"))


def test_a_failure_in_the_worker_keeps_its_places():
    error = raised(float, WORDS)
    rebuild, parts = _ExceptionWithTraceback(error, error.__traceback__).__reduce__()
    text = logged("bot", "Failed", error=rebuild(*parts).with_traceback(None))
    assert ("in raised" in text, WORDS in text) == (True, False)


def test_the_system_and_sqlite_still_say_what_went_wrong():
    assert logged("bot", "", error=OSError(28, "", WORDS)).endswith("No space left on device")
    with closing(sqlite3.connect(":memory:")) as db:
        assert logged("bot", "", error=raised(db.execute, WORDS)).endswith("SQLITE_ERROR")


@pytest.mark.parametrize(
    ("name", "line", "shown"),
    [
        ("telegram.request", ("Bad JSON %s after %.1f s", WORDS, 2), "Bad JSON … after 2.0 s"),
        ("asyncio", (f"Exception in callback f('{WORDS}')",), "Exception in callback f"),
        ("asyncio", (f"Never retrieved\nfuture: {WORDS}",), "Never retrieved"),
        ("aiohttp", (ValueError(WORDS),), "…"),
    ],
)
def test_a_library_keeps_its_wording_and_numbers_only(name, line, shown):
    assert logged(name, *line).endswith(f"{name}: {shown}")
