"""Logging that cannot show a token."""

import logging
import sys
from collections.abc import Sequence
from urllib.parse import quote


class Redacting(logging.Formatter):
    """Works on the finished record, since libraries put tokens into tracebacks as well."""

    def __init__(self, tokens: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [form for token in tokens for form in (token, quote(token))]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[token]")
        return text


def set_up(tokens: Sequence[str], level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(tokens))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(level)
    sys.excepthook = lambda *failure: logging.getLogger("bot").critical("Stopped", exc_info=failure)
