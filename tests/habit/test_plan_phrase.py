from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.habit.plan_phrase import read_plan
from bot.habit.rule import Repeat, Rule
from quiz.doubt import AmbiguousError, UnreadableError

BERLIN = ZoneInfo("Europe/Berlin")
LOS_ANGELES = ZoneInfo("America/Los_Angeles")
MONDAY = datetime(2027, 3, 1, 13, tzinfo=BERLIN)


def brief(rules):
    """Each rule as "024 20:00 90": its weekdays or its date, its time, and any length."""

    def one(rule):
        days = "".join(map(str, rule.weekdays)) or f"{rule.first:%m-%d}"
        if rule.repeat is Repeat.FORTNIGHTLY:
            days += f" fortnightly from {rule.first:%m-%d}"
        elif rule.repeat is Repeat.WEEKLY and rule.first != MONDAY.date():
            days += f" from {rule.first:%m-%d}"
        return f"{days} {rule.at:%H:%M} {rule.minutes or ''}".strip()

    return ", ".join(map(one, rules))


def candidates(text, now=MONDAY):
    with pytest.raises(AmbiguousError) as asked:
        read_plan(text, now)
    return asked.value.candidates


def test_a_weekly_rule_starts_today_and_leaves_the_length_to_the_track():
    assert read_plan("Mon Wed Fri 8pm", MONDAY) == [
        Rule(Repeat.WEEKLY, time(20), date(2027, 3, 1), (0, 2, 4), None)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MWF 7 a.m.", "024 07:00"),
        ("Tues & thurs @ 9p", "13 21:00"),
        ("TTh 1830", "13 18:30"),
        ("M/W/F 830pm", "024 20:30"),
        ("M-F 0730", "01234 07:30"),
        ("Mon-Wed-Fri 8pm", "024 20:00"),
        ("fri to mon 8pm", "0456 20:00"),
        ("from monday to friday at 8pm", "01234 20:00"),
        ("weeknights 8.30pm", "01234 20:30"),
        ("weeknights at 8", "01234 20:00"),
        ("Mon–Thu 20:30", "0123 20:30"),
        ("daily except sun 20h30", "012345 20:30"),
        ("every day at 8pm but not sat or sun", "01234 20:00"),
        ("weekdays except wed and fri, 07:30", "013 07:30"),
        ("daily 8pm on weekdays", "01234 20:00"),
        ("weekends at ten in the morning", "56 10:00"),
        ("every morning at 7", "0123456 07:00"),
        ("evenings at half past seven", "0123456 19:30"),
        ("mon evenings, quarter to 8", "0 19:45"),
        ("at 7pm every monday", "0 19:00"),
        ("every monday at 7pm", "0 19:00"),
        ("Sunday’s at noon.", "6 12:00"),
        ("“MON\u00a0—\u2009WED 8\u202fP.M.”\u200b", "012 20:00"),
        ("ｍｏｎ ８ｐｍ, please!", "0 20:00"),
        ("mon seven thirty pm", "0 19:30"),
        ("mon 8 o’clock at night", "0 20:00"),
        ("mon 7h30", "0 07:30"),
        ("fri night at 1", "5 01:00"),
        ("sun 24:00", "0 00:00"),
        ("daily at midnight", "0123456 00:00"),
        ("3x a week, mon wed fri 8pm", "024 20:00"),
        ("mon 8pm starting 15 march", "0 from 03-15 20:00"),
        ("weekdays 7am from next week", "01234 from 03-08 07:00"),
        ("mon 8pm from 20 feb", "0 20:00"),
    ],
)
def test_weekly_days_and_times(text, expected):
    assert brief(read_plan(text, MONDAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wed 8-9:30pm", "2 20:00 90"),
        ("thu 11:30pm-12:15am", "3 23:30 45"),
        ("sat 11-1pm", "5 11:00 120"),
        ("sat from 9am until 10", "5 09:00 60"),
        ("sat between 2 and 3pm", "5 14:00 60"),
        ("mon 20h-21h30", "0 20:00 90"),
        ("mon 8pm 30m", "0 20:00 30"),
        ("mon 8pm 45", "0 20:00 45"),
        ("mon 8pm - 1h", "0 20:00 60"),
        ("mon 8pm - 45 min", "0 20:00 45"),
        ("sat 09:00 6h", "5 09:00 360"),
        ("mon 3h-4h", "0 03:00 60"),
        ("mon 8pm 1h30", "0 20:00 90"),
        ("mon 20:00 for 45", "0 20:00 45"),
        ("sat 10am for 1½ hours", "5 10:00 90"),
        ("an hour every mon at 8pm", "0 20:00 60"),
        ("mon for 1h 20:00", "0 20:00 60"),
        ("mon 1h 10 pm", "0 22:00 60"),
    ],
)
def test_lengths_and_ranges(text, expected):
    assert brief(read_plan(text, MONDAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mon 8pm, sat 10am for 1h", "0 20:00, 5 10:00 60"),
        ("mon 8pm for 30m sat 10am", "0 20:00 30, 5 10:00"),
        ("mon, wed 8pm, fri, sat 10am", "02 20:00, 45 10:00"),
        ("8pm mon and wed, 10am sat", "02 20:00, 5 10:00"),
        ("mon 8pm, 10am sat", "0 20:00, 5 10:00"),
        ("Mon 8pm.\nSat 10am.", "0 20:00, 5 10:00"),
        ("mon 7am and 8pm for 1h", "0 07:00 60, 0 20:00 60"),
        ("mon 8pm, wed 7pm for 1h each", "0 20:00 60, 2 19:00 60"),
        ("mon 8pm, tue 9pm next week", "03-08 20:00, 03-09 21:00"),
        ("tomorrow and friday 8pm", "03-02 20:00, 03-05 20:00"),
        ("mon 8pm, mon 20:00", "0 20:00"),
        ("mon 8pm, tomorrow 7am", "0 20:00, 03-02 07:00"),
        ("mon 8pm, sat 10am, starting 15 march", "0 from 03-15 20:00, 5 from 03-15 10:00"),
    ],
)
def test_several_blocks(text, expected):
    assert brief(read_plan(text, MONDAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tonight at 8", "03-01 20:00"),
        ("tonight at midnight", "03-02 00:00"),
        ("today at 8", "03-01 20:00"),
        ("this afternoon at 3", "03-01 15:00"),
        ("in half an hour", "03-01 13:30"),
        ("in 1h30 for 20 min", "03-01 14:30 20"),
        ("2 hours from now", "03-01 15:00"),
        ("at 16", "03-01 16:00"),
        ("9am", "03-02 09:00"),
        ("tomorrow 7am for 1h", "03-02 07:00 60"),
        ("the day after tomorrow at noon", "03-03 12:00"),
        ("in 3 days at 8pm", "03-04 20:00"),
        ("12 march 7pm", "03-12 19:00"),
        ("Friday, March 12th, 2027 at 7pm", "03-12 19:00"),
        ("7pm on the 12th", "03-12 19:00"),
        ("2027-03-12 19:00", "03-12 19:00"),
        ("2027-03-12T10:00", "03-12 10:00"),
        ("13/3 7pm", "03-13 19:00"),
        ("thu 3/4 7pm", "03-04 19:00"),
        ("this sat 10am", "03-06 10:00"),
        ("sat 10am just once", "03-06 10:00"),
        ("next monday 8pm", "03-08 20:00"),
        ("this wed and fri 8pm", "03-03 20:00, 03-05 20:00"),
        ("tue thu next week 8pm", "03-09 20:00, 03-11 20:00"),
    ],
)
def test_single_blocks(text, expected):
    rules = read_plan(text, MONDAY)
    assert brief(rules) == expected
    assert {rule.repeat for rule in rules} == {Repeat.ONCE}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("every other tue 7pm", "1 fortnightly from 03-02 19:00"),
        ("tue 7pm fortnightly", "1 fortnightly from 03-02 19:00"),
        ("every 2 weeks on tuesday at 7pm", "1 fortnightly from 03-02 19:00"),
        ("alternate mondays 8pm", "0 fortnightly from 03-01 20:00"),
        ("every other mon 9am", "0 fortnightly from 03-08 09:00"),
        ("every second weekend 10am", "56 fortnightly from 03-06 10:00"),
        ("every other tue 7pm starting 10 march", "1 fortnightly from 03-16 19:00"),
        ("every other tue 7pm from 23 feb", "1 fortnightly from 03-09 19:00"),
        ("every mon 8pm every other tue 7pm", "0 20:00, 1 fortnightly from 03-02 19:00"),
    ],
)
def test_a_fortnightly_rule_starts_on_its_first_block(text, expected):
    assert brief(read_plan(text, MONDAY)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("everyday at 8", ["0123456 08:00", "0123456 20:00"]),
        ("mon 7:30", ["0 07:30", "0 19:30"]),
        ("wed 8-9", ["2 08:00 60", "2 20:00 60"]),
        ("friday midnight", ["4 00:00", "5 00:00"]),
        ("friday 12am", ["4 00:00", "5 00:00"]),
        ("8", ["03-02 08:00", "03-01 20:00"]),
        ("3/4 7pm", ["03-04 19:00", "04-03 19:00"]),
        ("next friday 8pm", ["03-05 20:00", "03-12 20:00"]),
        ("this weekend 10am", ["03-06 10:00", "03-07 10:00"]),
        ("next weekend 9am", ["03-06 09:00", "03-07 09:00", "03-13 09:00", "03-14 09:00"]),
        ("3x a week at 8pm", ["024 20:00", "135 20:00", "136 20:00"]),
        ("biweekly tue 7pm", ["1 19:00", "1 fortnightly from 03-02 19:00"]),
        ("sat evening for 1h", ["5 18:00 60", "5 19:00 60", "5 20:00 60", "5 21:00 60"]),
        ("today", ["03-01 18:00", "03-01 20:00", "03-01 21:00"]),
    ],
)
def test_a_doubt_is_asked_and_each_answer_is_one_reading(text, expected):
    assert [brief(read_plan(each.phrase, MONDAY)) for each in candidates(text)] == expected


def test_a_count_asks_for_the_days_and_then_the_time():
    days = candidates("3x a week")[0]
    at = candidates(days.phrase)[0]
    assert (days.label, at.label) == ("Mon Wed Fri", "7am")
    assert brief(read_plan(at.phrase, MONDAY)) == "024 07:00"


def test_a_block_beside_a_fortnightly_one_is_not_assumed_weekly():
    labels = [each.label for each in candidates("every other week mon 8pm, sat 10am")]
    assert labels == ["Every week", "Every other week"]


def test_an_answer_keeps_its_date_after_midnight():
    late = MONDAY.replace(hour=23, minute=50)
    morning = candidates("tomorrow at 8", late)[0]
    assert brief(read_plan(morning.phrase, late + timedelta(hours=5))) == "03-02 08:00"


@pytest.mark.parametrize(
    ("text", "labels"),
    [("tomorrow 7am", ["Mon 1 Mar", "Tue 2 Mar"]), ("tonight at 2", ["Mon 1 Mar", "Tue 2 Mar"])],
)
def test_the_small_hours_put_the_day_in_doubt(text, labels):
    night = MONDAY.replace(hour=1)
    answers = candidates(text, night)
    assert [each.label for each in answers] == labels
    assert [read_plan(each.phrase, night)[0].first.day for each in answers] == [1, 2]


@pytest.mark.parametrize("start", ["2027-03-14T09:45Z", "2027-11-07T08:45Z", "2027-11-07T09:15Z"])
def test_a_delay_is_real_time_across_a_clock_change(start):
    now = datetime.fromisoformat(start)
    (rule,) = read_plan("in half an hour", now.astimezone(LOS_ANGELES))
    assert rule.next_after(now, LOS_ANGELES).due == now + timedelta(minutes=30)


def test_a_bare_time_in_the_repeated_hour_is_the_one_still_to_come():
    now = datetime(2027, 11, 7, 9, 10, tzinfo=UTC)
    (rule,) = read_plan("1:30am", now.astimezone(LOS_ANGELES))
    assert rule.next_after(now, LOS_ANGELES).due == now + timedelta(minutes=20)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a day and a time"),
        ("mon 25:00", "“25:00” is not a time"),
        ("mon 8:75pm", "not a time"),
        ("mon 20am", "not a time"),
        ("mon morning 8pm", "not a time in the morning"),
        ("in 9999999 days", "more than a year"),
        ("in 9999999 hours", "more than a year"),
        ("2029-01-01 8pm", "more than a year"),
        ("today 9am", "has passed"),
        ("yesterday 8pm", "has passed"),
        ("28 feb 8pm", "has passed"),
        ("31 april 8pm", "not a date"),
        ("mon 12 march 8pm", "Fri 12 Mar"),
        ("monthly 8pm", "“monthly”"),
        ("mon 8pm every month", "“every month”"),
        ("first monday of the month 8pm", "“first monday of the month”"),
        ("every other day 8pm", "“every other day”"),
        ("every 3 weeks mon 8pm", "“every 3 weeks”"),
        ("every 15th at 8pm", "A date happens once"),
        ("daily 8pm until june", "“until june”"),
        ("daily 8pm for 3 weeks", "“for 3 weeks”"),
        ("mon 8pm with sam", "“with sam”"),
        ("mon 8pm est", "“est”"),
        ("mon 8pm for 9h", "8 hours"),
        ("mon 9pm-8pm", "8 hours"),
        ("mon 8-9pm for 2h", "more than one length"),
        ("daily 8pm except sun 10am", "its own days"),
        ("mon except mon 8pm", "no days"),
        ("twice a week mon wed fri 8pm", "2 a week"),
        ("2nd and 4th tuesday 7pm", "“2nd and 4th tuesday”"),
        ("friday in 2 weeks 8pm", "which day"),
        ("13.03. 19:00", "month's name"),
        ("mon 8pm 20", "a time or a length"),
        ("mon 8pm once biweekly", "more than one way"),
        ("mon in 2 hours", "counts from now"),
        ("mon 8pm " * 40, "300 characters"),
    ],
)
def test_a_refusal_names_the_cause_and_gives_an_example(text, cause):
    with pytest.raises(UnreadableError, match=f"{cause}.* Try “mon wed 8pm”"):
        read_plan(text, MONDAY)
