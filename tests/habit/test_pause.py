from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.habit.pause import read_pause
from quiz.doubt import AmbiguousError, UnreadableError

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2027, 3, 3, 13, tzinfo=BERLIN)


def march(day, hour=None):
    return date(2027, 3, day) if hour is None else datetime(2027, 3, day, hour, tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("till monday", march(8)),
        ("’Til Monday.", march(8)),
        ("until wednesday", march(10)),
        ("until friday next week", march(12)),
        ("through friday", march(6)),
        ("1 week", march(10)),
        ("for the next 3 days", march(6)),
        ("a couple of weeks", march(17)),
        ("a fortnight", march(17)),
        ("1w 2d", march(12)),
        ("a month", date(2027, 4, 3)),
        ("1 year", date(2028, 3, 3)),
        ("till 15 march", march(15)),
        ("until 15/3", march(15)),
        ("until april", date(2027, 4, 1)),
        ("until end of month", date(2027, 4, 1)),
        ("until the end of april", date(2027, 5, 1)),
        ("tomorrow", march(4)),
        ("until tomorrow morning", march(4)),
        ("today", march(4)),
        ("for today", march(4)),
        ("rest of the week", march(8)),
        ("for the rest of the week", march(8)),
        ("until next week", march(8)),
        ("until the weekend", march(6)),
        ("2h", march(3, 15)),
        ("60m", march(3, 14)),
        ("1.5 days", march(5, 1)),
        ("until 6pm", march(3, 18)),
        ("until 9am", march(4, 9)),
        ("until tonight at 8", march(3, 20)),
        ("until monday 9am", march(8, 9)),
        ("until 9am on monday", march(8, 9)),
        ("until I say", None),
        ("until I’m back", None),
        ("Indefinitely", None),
    ],
)
def test_the_end_of_a_pause(text, end):
    assert read_pause(text, WEDNESDAY) == end


@pytest.mark.parametrize(
    ("text", "hour", "ends"),
    [
        ("until 3/4", 13, [march(4), date(2027, 4, 3)]),
        ("1m", 13, [march(3, 13) + timedelta(minutes=1), date(2027, 4, 3)]),
        ("2", 13, [march(3, 15), march(5), march(17)]),
        ("until 15", 13, [march(3, 15), march(15)]),
        ("next week", 13, [march(8), march(15)]),
        ("until 6", 13, [march(3, 18), march(4, 6)]),
        ("until next friday", 13, [march(5), march(12)]),
        ("until tomorrow", 1, [march(3), march(4)]),
        ("today", 1, [march(3), march(4)]),
        ("until wednesday", 1, [march(3), march(10)]),
    ],
)
def test_a_doubt_is_asked_and_each_answer_is_one_reading(text, hour, ends):
    now = WEDNESDAY.replace(hour=hour)
    with pytest.raises(AmbiguousError) as asked:
        read_pause(text, now)
    assert [read_pause(each.phrase, now) for each in asked.value.candidates] == ends


def test_hours_are_real_hours_across_a_clock_change():
    now = datetime(2027, 3, 28, 1, tzinfo=BERLIN)
    assert read_pause("2 hours", now).astimezone(UTC) - now == timedelta(hours=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 years", "more than a year"),
        ("99999999999 hours", "more than a year"),
        ("until 2030-01-01", "more than a year"),
        ("until 1 march", "over already"),
        ("until 2028", "a year or a time"),
        ("0 days", "at least a minute"),
        ("until exams are over", "“exams are over”"),
        ("1 week from friday", "“from friday”"),
        ("until 30 feb", "not a date"),
    ],
)
def test_a_refusal_names_the_cause_and_gives_an_example(text, cause):
    with pytest.raises(UnreadableError, match=f"{cause}.* Try “1 week”"):
        read_pause(text, WEDNESDAY)
