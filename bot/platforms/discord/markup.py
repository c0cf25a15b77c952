"""Text as Discord's Markdown.

The library's `escape_markdown` lets numbered lists, `<@id>` and `<t:…>` through, and knows nothing
of code spans.
"""

import re
from itertools import groupby

from bot.chat.split import units
from bot.chat.text import Style, Text

MESSAGE_LIMIT = 2000

_GAP = "\N{ZERO WIDTH SPACE}"
_LIVE = re.compile(
    r"""
      (?P<address> https?://[\w\-.~:/?\#@!$&+,;=%]*[\w/=] )
    | ^[^\S\n]* [>\#+\-]                                 # quote, heading, small print, list
    | ^[^\S\n]* \d+ [.)] (?=\s|$)                        # numbered list
    | [\\*_~|`<\[]                                       # emphasis, code, mention, masked link
    | @ (?=everyone|here)
    | : (?= // | (?!\d\d:)[\w+\-]+: )                    # other addresses, :emoji:
    """,
    re.MULTILINE | re.VERBOSE,
)


def render(text: Text) -> str:
    rendered = ""
    previous = Style.PLAIN
    spans = (span for span in text.spans if span.text)
    for style, run in groupby(spans, key=lambda span: span.style):
        # Two marks that touch would be read as one longer mark.
        gap = "" if Style.PLAIN in (previous, style) else _GAP
        rendered += gap + _styled("".join(span.text for span in run), style)
        previous = style
    return rendered


def fits(text: Text) -> bool:
    """Discord counts the markup too."""
    return len(str(text)) <= MESSAGE_LIMIT and units(render(text)) <= MESSAGE_LIMIT


def _styled(words: str, style: Style) -> str:
    match style:
        case Style.PLAIN:
            return _escape(words)
        case Style.BOLD:
            return _emphasise(words, "**")
        case Style.ITALIC:
            return _emphasise(words, "*")
        case Style.CODE:
            mark = "``" if "`" in words else "`"
            return f"{mark}{_part_backticks(words)}{mark}"


def _emphasise(words: str, mark: str) -> str:
    """A mark must touch a word, so white space at the ends stays outside."""
    core = words.strip()
    return words.replace(core, f"{mark}{_escape(core)}{mark}", 1) if core else words


def _part_backticks(words: str) -> str:
    # A backslash means nothing inside code.
    return words.replace("`", f"{_GAP}`{_GAP}")


def _escape(words: str) -> str:
    return _LIVE.sub(_disarm, words)


def _disarm(live: re.Match[str]) -> str:
    if live["address"]:
        # A backslash would become part of it. In brackets it stays whole and gets no preview.
        return f"<{live[0]}>"
    return f"{live[0][:-1]}\\{live[0][-1]}"
