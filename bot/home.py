"""The home: the folder of the database, which one process uses at a time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import OperatorError


@contextmanager
def occupy(home: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(home / "margin.lock", timeout=0, mode=0o600))
        except Timeout:
            raise OperatorError(
                f"Another Margin is using {home}. Stop it, or set another MARGIN_HOME."
            ) from None
        except OSError as error:
            raise OperatorError(f"Cannot use {home} as the home: {error.strerror}.") from None
        yield
