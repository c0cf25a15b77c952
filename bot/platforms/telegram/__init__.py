"""Telegram, through python-telegram-bot and long polling."""

from bot.platforms.telegram.platform import Telegram

__all__ = ["Telegram"]
