"""Logging that shows no token and none of people's text.

An exception's message can quote its input, and a library's log line can quote a payload. So a
traceback keeps its types and places, and a library's line keeps its wording and its numbers.
"""

import logging
import os
import re
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from bot.errors import OperatorError

_WITHHELD = "…"
_REMOTE_FRAME = re.compile(r'^  File ".+\.py", line \d+, in \S+$', re.MULTILINE)

log = logging.getLogger(__name__)


class Redacting(logging.Formatter):
    def __init__(self, tokens: Sequence[str]) -> None:
        super().__init__()
        self._secrets = [form for token in tokens if token for form in (token, quote(token))]

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"]
        if record.exc_info and (error := record.exc_info[1]):
            lines += _trace(error, set())
        text = "\n".join(lines)
        for secret in self._secrets:
            text = text.replace(secret, "[token]")
        return text


def set_up(tokens: Sequence[str], level: int) -> None:
    handler = logging.StreamHandler(_StandardError())
    handler.setFormatter(Redacting(tokens))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    # Each of these would otherwise print straight to standard error.
    logging.raiseExceptions = False
    sys.excepthook = lambda *failure: log.critical("Stopped", exc_info=failure)
    threading.excepthook = lambda hook: log.error("A thread failed", exc_info=hook.exc_value)
    sys.unraisablehook = lambda hook: log.error("Clearing up failed", exc_info=hook.exc_value)
    warnings.showwarning = lambda _, kind, file, line, *__: log.warning(
        "%s at %s:%d", kind.__name__, file, line
    )
    # For the worker, where matplotlib would name each character that its font lacks.
    os.environ["PYTHONWARNINGS"] = "ignore"


class _StandardError:
    """Looked up at each write, since the terminal chat replaces it to keep its prompt whole."""

    def write(self, text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "bot":
        return record.getMessage()
    if record.name == "asyncio":
        # It goes on to show a callback's arguments, or a task's result.
        return re.split(r"[\n(<]", str(record.msg))[0]
    if not (record.args and isinstance(record.args, tuple)):
        return record.msg if isinstance(record.msg, str) else _WITHHELD
    shown = (each if isinstance(each, int | float) else _WITHHELD for each in record.args)
    return str(record.msg) % tuple(shown)


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    if id(error) in seen:
        return
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in filter(None, (cause, *members)):
        yield from _trace(earlier, seen)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    if type(error).__name__ == "_RemoteTraceback":
        yield from _REMOTE_FRAME.findall(str(error))
    yield ": ".join(filter(None, (type(error).__qualname__, _harmless_detail(error))))


def _harmless_detail(error: BaseException) -> str | None:
    match error:
        case OperatorError() | ImportError():
            return str(error)
        case OSError(errno=int(number)) if number > 0:
            return os.strerror(number)
        case _:
            return getattr(error, "sqlite_errorname", None)
