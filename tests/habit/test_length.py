import pytest

from bot.habit.length import read_length
from quiz.doubt import AmbiguousError, UnreadableError

SPELLINGS = {
    1: ["1", "a minute"],
    15: ["a quarter of an hour", "¼ h", "fifteen minutes"],
    30: ["half an hour", "a half-hour", "½ hour", ".5h", "0:30"],
    45: ["45", "45m", "45 Mins.", "for about 45 min", "forty-five", "three quarters of an hour"],
    60: ["1h", "an hour", "one hour", "1:00"],
    65: ["1h05", "1 hour and 5 minutes"],
    90: ["1h30", "1,5h", "1½ hours", "an hour and a half", "1 1/2 hrs", "1h 30m", "1:30", "1.5 h"],
    150: ["two and a half hours"],
    480: ["8h", "480"],
}


@pytest.mark.parametrize(
    ("text", "minutes"), [(text, minutes) for minutes in SPELLINGS for text in SPELLINGS[minutes]]
)
def test_a_length_is_read_in_minutes(text, minutes):
    assert read_length(text) == minutes


@pytest.mark.parametrize(("text", "readings"), [("1.5", [90]), ("1,5", [90]), ("1.30", [78, 90])])
def test_a_decimal_without_a_unit_is_asked(text, readings):
    with pytest.raises(AmbiguousError) as asked:
        read_length(text)
    assert [read_length(each.phrase) for each in asked.value.candidates] == readings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "1 minute to 8 hours"),
        ("481", "1 minute to 8 hours"),
        ("2 days", "1 minute to 8 hours"),
        ("-5", "“-5”"),
        ("45 pages", "“pages”"),
        ("30-45", "“-45”"),
        ("8pm", "“8pm”"),
        ("", "missing"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_length(text)
