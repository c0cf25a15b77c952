"""The platforms that have a token. A library is imported only if its platform is wanted."""

from typing import Protocol

from bot.chat.platform import Platform
from bot.health import Health
from bot.settings import Settings


class RemotePlatform(Platform, Protocol):
    async def identify(self) -> str | None:
        """The bot's name there, or None without an answer. Raises PlatformError."""


def remote_platforms(settings: Settings, health: Health) -> list[RemotePlatform]:
    platforms: list[RemotePlatform] = []
    if token := settings.telegram_token:
        from bot.platforms.telegram import Telegram

        url = str(settings.telegram_api_url or "")
        platforms.append(
            Telegram(token.get_secret_value(), url, pulse=health.pulses[Telegram.name])
        )
    if token := settings.discord_token:
        from bot.platforms.discord import Discord

        platforms.append(Discord(token.get_secret_value(), pulse=health.pulses[Discord.name]))
    return platforms
