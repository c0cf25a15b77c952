from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.habit.rule import Repeat, Rule

LOS_ANGELES = ZoneInfo("America/Los_Angeles")
# A half-hour change, changes at midnight, one that ends at midnight, and the usual kind.
CHANGES = [
    ("Australia/Lord_Howe", "2027-04-04"),
    ("Australia/Lord_Howe", "2027-10-03"),
    ("America/Santiago", "2027-04-04"),
    ("America/Santiago", "2027-09-05"),
    ("Africa/Cairo", "2027-04-30"),
    ("Africa/Cairo", "2027-10-29"),
    ("America/Nuuk", "2027-03-28"),
    ("America/Los_Angeles", "2027-03-14"),
    ("America/Los_Angeles", "2027-11-07"),
]
STEP = timedelta(minutes=30)


def daily(at, after, count):
    rule = Rule(Repeat.WEEKLY, at, date(2027, 1, 1), tuple(range(7)))
    moments = [datetime.fromisoformat(after)]
    for _ in range(count):
        moments.append(rule.next_after(moments[-1], LOS_ANGELES).due)
    return [f"{moment.astimezone(LOS_ANGELES):%d %H:%M %Z}" for moment in moments[1:]]


def test_a_daily_block_keeps_its_local_time_across_a_clock_change():
    assert daily(time(19), "2027-03-13T12:00Z", 3) == [
        "13 19:00 PST",
        "14 19:00 PDT",
        "15 19:00 PDT",
    ]


def test_a_skipped_time_happens_once_after_the_gap():
    assert daily(time(2, 30), "2027-03-14T00:00Z", 2) == ["14 03:30 PDT", "15 02:30 PDT"]


def test_a_repeated_time_happens_once_at_the_first():
    assert daily(time(1, 30), "2027-11-07T00:00Z", 2) == ["07 01:30 PDT", "08 01:30 PST"]


def days_of(rule):
    if rule.repeat is Repeat.ONCE:
        return [rule.first]
    weeks = range(0, 10, 2 if rule.repeat is Repeat.FORTNIGHTLY else 1)
    days = (rule.first + timedelta(weeks=week, days=day) for week in weeks for day in range(7))
    return [day for day in days if day.weekday() in rule.weekdays]


def watch_the_clock(day, at, zone):
    """Step through UTC until the wall clock shows the time, or jumps over it."""
    wanted = datetime.combine(day, at)
    moment, shown = wanted.replace(tzinfo=UTC) - timedelta(hours=15), None
    while (wall := moment.astimezone(zone).replace(tzinfo=None)) < wanted:
        moment, shown = moment + STEP, wall
    return moment if wall == wanted else moment - STEP + (wanted - shown)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    change=st.sampled_from(CHANGES),
    repeat=st.sampled_from(Repeat),
    at=st.builds(time, st.sampled_from([0, 1, 2, 3, 19, 23]), st.sampled_from([0, 30])),
    weekdays=st.just(range(7)) | st.sets(st.integers(0, 6), min_size=1),
    lead=st.integers(-2, 2) | st.integers(-20, 20),
    steps=st.integers(-80, 80),
)
def test_the_next_block_is_the_one_that_watching_the_clock_finds(
    change, repeat, at, weekdays, lead, steps
):
    zone, changed = ZoneInfo(change[0]), date.fromisoformat(change[1])
    days = () if repeat is Repeat.ONCE else tuple(sorted(weekdays))
    rule = Rule(repeat, at, changed + timedelta(days=lead), days)
    moment = datetime.combine(changed, time(), UTC) + STEP * steps

    blocks = ((day, watch_the_clock(day, at, zone)) for day in days_of(rule))
    expected = next((block for block in blocks if block[1] > moment), None)

    found = rule.next_after(moment, zone)
    assert (found and (found.on, found.due)) == expected
