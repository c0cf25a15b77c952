import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.text import Span, Style, Text, bold, code, italic
from bot.platforms.discord.markup import render
from tests.doubles.discord_markdown import visible

GAP = "\N{ZERO WIDTH SPACE}"
FRAGMENTS = [*"\\*_~|`<>[]()#-+.:@ \na1", "```", "https://a.b/c_d", "@here", ":tada:", "1. ", "- "]


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Mon 20:00, week 2 - day 1. Go (now)!", "Mon 20:00, week 2 - day 1. Go (now)!"),
        ("# a\n> b\n  - c\n-# d\n12. e", "\\# a\n\\> b\n  \\- c\n\\-# d\n12\\. e"),
        ("<@1> <t:1> @everyone :tada:", "\\<@1> \\<t:1> \\@everyone \\:tada:"),
        ("[a](https://a.b/c_d).", "\\[a](<https://a.b/c_d>)."),
        (Text.of("1") + ". a", "1\\. a"),
        (italic(" a*b ") + bold("c"), f" *a\\*b* {GAP}**c**"),
        (code("a_b"), "`a_b`"),
        (code("`"), f"``{GAP}`{GAP}``"),
    ],
)
def test_text_is_rendered(text, markdown):
    assert render(Text.of(text)) == markdown


words = st.lists(st.sampled_from(FRAGMENTS), max_size=6).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.builds(Span, words, st.sampled_from(Style)), max_size=4))
def test_a_person_sees_exactly_the_text(spans):
    text = Text(tuple(spans))
    assert visible(render(text)) == str(text)
