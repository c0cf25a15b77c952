"""Discord, through discord.py, with no privileged intent."""

from bot.platforms.discord.platform import Discord

__all__ = ["Discord"]
