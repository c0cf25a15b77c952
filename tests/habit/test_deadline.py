from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.habit.deadline import read_deadline
from quiz.doubt import AmbiguousError, UnreadableError

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    ["15 dec", "Dec. 15th, 2027", "12/15", "15.12.2027", "2027-12-15", "due by 15 December"],
)
def test_a_date_is_read_however_it_is_spelt(typed):
    assert read_deadline(typed, NOW) == date(2027, 12, 15)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("2/3", ["2027-03-02", "2028-02-03"]),
        ("12/01/2028", ["2028-01-12", "2028-12-01"]),
        ("15 feb", ["2028-02-15"]),
    ],
)
def test_a_doubtful_date_is_asked_about(typed, readings):
    with pytest.raises(AmbiguousError) as doubt:
        read_deadline(typed, NOW)
    assert [each.phrase for each in doubt.value.candidates] == readings


@pytest.mark.parametrize("typed", ["2026-12-15", "31 april", "december", "15 dec or so"])
def test_what_is_no_coming_day_is_refused(typed):
    with pytest.raises(UnreadableError):
        read_deadline(typed, NOW)


@settings(derandomize=True, max_examples=40)
@given(st.dates(NOW.date(), date(2035, 1, 1)))
def test_a_date_in_full_is_itself(day):
    assert read_deadline(f"{day:%a %d %B %Y}", NOW) == read_deadline(str(day), NOW) == day
