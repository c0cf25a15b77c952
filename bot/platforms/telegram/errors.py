"""What the library's errors mean for the bot.

They can quote the token, so callers raise ours `from None`.
"""

from datetime import timedelta

import httpx
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from bot.chat.platform import DeliveryError, MaybeSentError, NotSentError, UnreachableError

BAD_TOKEN = (
    "Telegram refused the token. Ask @BotFather for the current one with /token, "
    "and set it as MARGIN_TELEGRAM_TOKEN."
)
SECOND_POLLER = (
    "Another program is reading this Telegram bot's messages. Stop it, or ask @BotFather for "
    "a new token with /revoke and set that as MARGIN_TELEGRAM_TOKEN."
)
LONGEST_PAUSE = 30

_NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)


def delivery_error(error: TelegramError) -> DeliveryError:
    match error:
        case RetryAfter():
            return NotSentError(_retry_after(error))
        case Forbidden():
            return UnreachableError(error.message)
        case BadRequest() if "chat not found" in error.message.lower():
            return UnreachableError(error.message)
        case BadRequest() | ChatMigrated():
            return DeliveryError(error.message)
        case InvalidToken():
            # It can still go out once the operator has mended the token.
            return NotSentError()
        case _ if isinstance(error.__cause__, _NEVER_LEFT):
            return NotSentError()
        case _:
            return MaybeSentError(type(error).__name__)


def pause_after(error: TelegramError, failures: int) -> float:
    """Seconds to wait before asking again, after so many failures in a row."""
    if isinstance(error, RetryAfter):
        return _retry_after(error).total_seconds()
    return min(1 << (failures - 1), LONGEST_PAUSE)


def _retry_after(error: RetryAfter) -> timedelta:
    wait = error.retry_after
    return wait if isinstance(wait, timedelta) else timedelta(seconds=wait)
