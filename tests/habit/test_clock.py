from datetime import time

import pytest

from bot.habit.clock import read_time, read_weekly_time
from quiz.doubt import AmbiguousError, UnreadableError


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("8am", time(8)),
        ("20:30", time(20, 30)),
        ("07:30", time(7, 30)),
        ("noon", time(12)),
        ("12pm", time(12)),
        ("12:15 a.m.", time(0, 15)),
        ("midnight", time(0)),
        ("24:00", time(0)),
        ("at 7.30 pm", time(19, 30)),
        ("8 in the evening", time(20)),
        ("every morning at 7", time(7)),
        ("quarter to midnight", time(23, 45)),
    ],
)
def test_a_time_of_day(text, at):
    assert read_time(text) == at


@pytest.mark.parametrize(("text", "hours"), [("8", [8, 20]), ("7:30", [7, 19]), ("12", [12, 0])])
def test_a_time_that_comes_twice_a_day_is_asked(text, hours):
    with pytest.raises(AmbiguousError) as asked:
        read_time(text)
    assert [read_time(each.phrase).hour for each in asked.value.candidates] == hours


@pytest.mark.parametrize(
    ("text", "cause"),
    [("25", "not a time"), ("8am 9am", "“9am”"), ("mon 8am", "“mon"), ("evening", "a time in")],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_time(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sat 9am", (5, time(9))),
        ("monday", (0, time(18))),
        ("19:00", (6, time(19))),
        ("at 7pm on Fridays", (4, time(19))),
        ("friday night at 1", (5, time(1))),
    ],
)
def test_a_weekly_time_keeps_what_is_left_out(text, expected):
    assert read_weekly_time(text, 6, time(18)) == expected


def test_a_weekly_midnight_is_asked():
    with pytest.raises(AmbiguousError) as asked:
        read_weekly_time("sunday midnight", 2, time(18))
    answers = [read_weekly_time(each.phrase, 2, time(18)) for each in asked.value.candidates]
    assert answers == [(6, time(0)), (0, time(0))]


def test_a_weekly_time_has_one_day():
    with pytest.raises(UnreadableError, match="“sun 6pm”\\. Try"):
        read_weekly_time("sat sun 6pm", 6, time(18))
