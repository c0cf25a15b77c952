"""What the library's errors mean for the bot.

They can quote an interaction's token, so callers raise ours `from None`.
"""

from datetime import timedelta
from http import HTTPStatus

import aiohttp
import discord

from bot.chat.platform import DeliveryError, MaybeSentError, NotSentError, UnreachableError
from bot.platforms.doubt import NEVER_LEFT

# Everything that a request can end in. A timeout is an OSError.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

BAD_TOKEN = (
    "Discord refused the token. Open your application at https://discord.com/developers, "
    "choose Bot and Reset Token, and set the new one as MARGIN_DISCORD_TOKEN."
)

# Unknown channel, unknown user, no access, closed direct messages, no permission, no shared server.
_UNREACHABLE = {10003, 10013, 50001, 50007, 50013, 50278}
_OPENING_TOO_FAST = 40003
# Unknown webhook, unknown interaction, too many follow-ups, expired token.
_INTERACTION_OVER = {10015, 10062, 40094, 50027}
_COOLING_OFF = timedelta(minutes=1)


class InteractionOverError(DeliveryError):
    """The interaction takes no more messages. A direct message may still arrive."""


def delivery_error(error: Exception) -> DeliveryError:
    match error:
        case discord.RateLimited():
            return NotSentError(timedelta(seconds=error.retry_after))
        case discord.HTTPException():
            return _refusal(error.status, error.code)
        case _ if isinstance(error, NEVER_LEFT):
            return NotSentError()
        case _:
            return MaybeSentError(type(error).__name__)


def _refusal(status: int, code: int) -> DeliveryError:
    cause = f"Discord answered {status}, code {code}."
    if code in _UNREACHABLE:
        return UnreachableError(cause)
    if code in _INTERACTION_OVER:
        return InteractionOverError(cause)
    # Too many answers of 401 or 429 get the host's address banned, so these wait a while.
    if code == _OPENING_TOO_FAST or status in (
        HTTPStatus.UNAUTHORIZED,
        HTTPStatus.TOO_MANY_REQUESTS,
    ):
        return NotSentError(_COOLING_OFF)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return MaybeSentError(cause)
    return DeliveryError(cause)
