from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat.reply import Button
from bot.chat.split import rows, split, units
from bot.chat.text import Span, Style, Text, bold


def within(limit):
    return lambda text: units(str(text)) <= limit


def plain_pieces(words, limit):
    return [str(piece) for piece in split(Text.of(words), within(limit))]


def labels(*names, at_most=None):
    laid_out = rows([Button(name, "x") for name in names], at_most)
    return [[button.label for button in row] for row in laid_out]


def test_an_emoji_counts_as_two_units():
    assert units("é🔥") == 3


def test_text_that_just_fits_stays_whole():
    assert plain_pieces("one two", 7) == ["one two"]


def test_blank_text_has_no_pieces():
    assert plain_pieces(" \n", 7) == []


def test_a_paragraph_break_beats_a_line_break():
    assert plain_pieces("one two three\n\nfour\nfive six", 22) == [
        "one two three",
        "four\nfive six",
    ]


def test_a_line_break_beats_a_space():
    assert plain_pieces("one two\nsix ten nine", 12) == ["one two", "six ten nine"]


def test_an_early_break_leaves_no_stub():
    assert plain_pieces("Hi\n\none two three four", 18) == ["Hi\n\none two three", "four"]


def test_a_word_is_cut_only_if_it_cannot_fit_alone():
    assert plain_pieces("a bcdefghi abcdefghij", 8) == ["a", "bcdefghi", "abcdefgh", "ij"]


def test_an_accent_stays_with_its_letter():
    assert plain_pieces("abce\u0301f", 4) == ["abc", "e\u0301f"]


def test_a_style_carries_over_a_break():
    assert split("a " + bold("bb cc"), within(4)) == ["a " + bold("bb"), bold("cc")]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.builds(Span, st.text("ab🔥 \n", max_size=30), st.sampled_from(Style)), max_size=5),
    st.integers(2, 20),
)
def test_every_piece_fits_and_no_letter_or_style_is_lost(spans, limit):
    def letters(*texts):
        return [(c, s.style) for text in texts for s in text.spans for c in s.text if c.strip()]

    text = Text(tuple(spans))
    pieces = split(text, within(limit))
    assert all(map(within(limit), pieces))
    assert letters(*pieces) == letters(text)


def test_short_buttons_share_a_row():
    assert labels("Start", "Later", "Skip") == [["Start", "Later", "Skip"]]


def test_a_long_label_has_a_row_to_itself():
    long = "Read one paper's abstract"
    assert labels("Yes", "No", long, "Undo") == [["Yes", "No"], [long], ["Undo"]]


def test_a_row_holds_five_buttons_at_most():
    assert labels(*"123456") == [list("12345"), ["6"]]


def test_too_many_rows_are_packed_tighter():
    assert [len(row) for row in labels(*["x" * 30] * 6, at_most=5)] == [2, 2, 2]
