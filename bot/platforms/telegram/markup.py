"""Text as Telegram's HTML."""

import html

from bot.chat.split import units
from bot.chat.text import Span, Style, Text

MESSAGE_LIMIT = 4096
CAPTION_LIMIT = 1024
# Telegram drops the formatting of any further spans.
STYLED_LIMIT = 100

_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.CODE: "code"}


def render(text: Text) -> str:
    return "".join(map(_element, text.spans))


def fits(text: Text, limit: int = MESSAGE_LIMIT) -> bool:
    """Telegram counts what is left once the markup is removed."""
    styled = sum(span.style is not Style.PLAIN for span in text.spans)
    return units(str(text)) <= limit and styled <= STYLED_LIMIT


def _element(span: Span) -> str:
    escaped = html.escape(span.text, quote=False)
    tag = _TAGS.get(span.style)
    return f"<{tag}>{escaped}</{tag}>" if tag and escaped else escaped
