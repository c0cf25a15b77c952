from datetime import date

import pytest

from bot.habit.dates import read_past_day, split_leading_day
from quiz.doubt import AmbiguousError, UnreadableError

WEDNESDAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("today", "2027-03-10"),
        ("Yesterday.", "2027-03-09"),
        ("last night", "2027-03-09"),
        ("the day before yesterday", "2027-03-08"),
        ("monday", "2027-03-08"),
        ("wed", "2027-03-10"),
        ("last wednesday", "2027-03-03"),
        ("last friday", "2027-03-05"),
        ("3 days ago", "2027-03-07"),
        ("a week ago", "2027-03-03"),
        ("3 march", "2027-03-03"),
        ("on Dec 31st", "2026-12-31"),
        ("the 28th", "2027-02-28"),
        ("2027-03-01", "2027-03-01"),
        ("28/2", "2027-02-28"),
        ("3/3", "2027-03-03"),
        ("28.02.2027", "2027-02-28"),
    ],
)
def test_a_past_day(text, day):
    assert read_past_day(text, WEDNESDAY).isoformat() == day


def test_a_date_that_reads_both_ways_is_asked():
    with pytest.raises(AmbiguousError) as asked:
        read_past_day("3/4", WEDNESDAY)
    days = [read_past_day(each.phrase, WEDNESDAY) for each in asked.value.candidates]
    assert days == [date(2027, 3, 4), date(2026, 4, 3)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tomorrow", "still to come"),
        ("12 march", "still to come"),
        ("2027-04-01", "still to come"),
        ("30/2", "not a date"),
        ("monday at the library", "“at the library”"),
        ("9999999 days ago", "more than a year"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_past_day(text, WEDNESDAY)


@pytest.mark.parametrize(
    ("text", "day", "rest"),
    [
        ("yesterday read chapter 3", 9, "read chapter 3"),
        ("Yesterday: Two  Proofs\nand a Plot", 9, "Two  Proofs\nand a Plot"),
        ("yesterday", 9, ""),
        ("yesterday evening — 3 pages", 9, "3 pages"),
        ("yesterday -5 was the answer", 9, "-5 was the answer"),
        ("last night, SVD", 9, "SVD"),
        ("today 3 pages", 10, "3 pages"),
        ("on monday read", 8, "read"),
        ("last Friday read", 5, "read"),
        ("monday: read", 8, "read"),
        ("3 March: read", 3, "read"),
        ("2 days ago read", 8, "read"),
        ("2027-03-01 read", 1, "read"),
    ],
)
def test_a_note_can_open_with_its_day(text, day, rest):
    assert split_leading_day(text, WEDNESDAY) == (date(2027, 3, day), rest)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "read 3 pages, 20 left",
        "yesterday's exercises",
        "today’s lab",
        "yesterday and today I read",
        "sat down and read",
        "SAT: 20 practice questions",
        "may have found the bug",
        "3/4 of chapter 2",
        "3/4: done",
        "2nd: the proof",
        "Monday lecture notes",
        "on monday's sheet",
        "chapter 3: done",
        "last chapter",
        "2027-04-01 is the exam",
        "2027-02-30 read",
    ],
)
def test_anything_less_than_clear_stays_in_the_note(text):
    assert split_leading_day(text, WEDNESDAY) == (None, text)
