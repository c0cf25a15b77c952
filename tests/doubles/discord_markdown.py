"""Reads Markdown as Discord's client does, and refuses any that Margin never means to write."""

import re

_TOKEN = re.compile(
    r"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | ```\n(?P<block>.*?)\n```
    | (?P<ticks>`+)(?P<code>.*?[^`])(?P=ticks)(?!`)
    | <(?P<address>https?://[^\s<>]+)>
    | \*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)
    | \*(?=\S)(?P<italic>(?:\\.|[^\\*])+?)(?<!\s)\*(?!\*)
    | (?P<live>
        [\\*_~|`<\[] | @everyone | @here | :[a-z]\w*: | ://
        | ^[ \t]*(?:>|\#{1,3}|-\#|[-+]|\d+\.)[ ]
      )
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)


def visible(markdown):
    return _TOKEN.sub(_read, markdown).replace("\N{ZERO WIDTH SPACE}", "")


def _read(token):
    assert not token["live"], f"Discord would act on {token['live']!r} in {token.string!r}"
    if emphasised := token["bold"] or token["italic"]:
        return visible(emphasised)
    return token["escaped"] or token["block"] or token["code"] or token["address"]
