"""What the library's errors mean for the bot.

They can quote the token, so callers raise ours `from None`.
"""

import logging
from datetime import timedelta

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
)

from bot.chat.platform import DeliveryError, MaybeSentError, NotSentError, UnreachableError
from bot.health import Pulse
from bot.platforms.doubt import NEVER_LEFT

BAD_TOKEN = (
    "Telegram refused the token. Ask @BotFather for the current one with /token, "
    "and set it as MARGIN_TELEGRAM_TOKEN."
)
SECOND_POLLER = (
    "Another program is reading this Telegram bot's messages. Stop it, or ask @BotFather for "
    "a new token with /revoke and set that as MARGIN_TELEGRAM_TOKEN."
)
LONGEST_PAUSE = 30
# Longer than any request may take, or any update that is being handled.
STUCK_SECONDS = 180

log = logging.getLogger(__name__)


def delivery_error(error: TelegramError) -> DeliveryError:
    match error:
        case RetryAfter():
            return NotSentError(_retry_after(error))
        case Forbidden():
            return UnreachableError(error.message)
        case BadRequest() if "chat not found" in error.message.lower():
            return UnreachableError(error.message)
        case BadRequest() | ChatMigrated():
            # What follows a colon can quote the message, and this text is logged.
            return DeliveryError(error.message.partition(":")[0])
        case InvalidToken():
            # It can still go out once the operator has mended the token.
            return NotSentError()
        case _ if isinstance(error.__cause__, NEVER_LEFT):
            return NotSentError()
        case _:
            return MaybeSentError(type(error).__name__)


def back_off(error: TelegramError, failures: int, pulse: Pulse) -> float:
    """Reports so many failures in a row, and returns the seconds to wait before asking again."""
    pause: float = min(1 << (failures - 1), LONGEST_PAUSE)
    if isinstance(error, RetryAfter):
        pause = _retry_after(error).total_seconds()
    cause = f"No answer from Telegram ({type(error).__name__})"
    if isinstance(error, Conflict):
        cause = "A poll clashed with another program's, or with a webhook"
    log.warning("%s; next in %g s", cause, pause)
    pulse.wait(f"{cause}. Still trying.", pause + STUCK_SECONDS)
    return pause


def _retry_after(error: RetryAfter) -> timedelta:
    wait = error.retry_after
    return wait if isinstance(wait, timedelta) else timedelta(seconds=wait)
