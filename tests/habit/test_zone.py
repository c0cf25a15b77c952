from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest

from bot.habit import places
from bot.habit.zone import read_zone, suggest_zones, zone_of
from quiz.doubt import AmbiguousError, UnreadableError

JULY = datetime(2027, 7, 1, tzinfo=UTC)
SPELLINGS = {
    "America/New_York": ["NYC", "america/new york", "EST", "Eastern Time", "Portland ME", "Ohio"],
    "America/Los_Angeles": ["pacific", "LA", "Portland, Oregon", "Portland OR USA", "California"],
    "America/Toronto": ["London, Ontario"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo."],
    "Asia/Kolkata": ["Mumbai", "Bombay", "India", "Bangalore"],
    "Asia/Calcutta": ["ASIA/CALCUTTA"],
    "Asia/Tokyo": ["東京", "Japan"],
    "Asia/Shanghai": ["China", "北京"],
    "Europe/Berlin": ["München", "Muenchen", "Köln", "Cologne", "I’m in Berlin", "Germany"],
    "Europe/London": ["London", "London UK", "Scotland"],
    "Europe/Moscow": ["Москва", "St. Petersburg, Russia"],
    "Europe/Paris": ["Paris France", "“Paris”"],
    "Europe/Warsaw": ["Łódź", "lodz"],
    "Australia/Lord_Howe": ["Lord Howe"],
    "UTC": ["utc", "UTC+0"],
    "UTC+02:00": ["GMT+2", "utc + 02:00", "(UTC+0200)"],
    "UTC-02:00": ["Etc/GMT+2"],
    "UTC-05:00": ["utc−5", "–5"],
    "UTC+05:30": ["+5:30", "UTC+5.5", "gmt+5.30", "+530"],
}


@pytest.mark.parametrize(("text", "key"), [(text, k) for k in SPELLINGS for text in SPELLINGS[k]])
def test_a_zone_is_read(text, key):
    assert read_zone(text) == key


@pytest.mark.parametrize(
    ("text", "hours"), [("EST", -4), ("GMT+2", 2), ("utc−5", -5), ("+5:30", 5.5), ("-3:30", -3.5)]
)
def test_the_offset_in_july(text, hours):
    assert JULY.astimezone(zone_of(read_zone(text))).utcoffset() == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("IST", {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}),
        ("GMT", {"Europe/London", "UTC"}),
        ("Portland", {"America/Los_Angeles", "America/New_York"}),
        ("Australia", {"Australia/Sydney", "Australia/Brisbane", "Australia/Perth"}),
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
        ("Washington", {"America/New_York", "America/Los_Angeles"}),
        ("Paris, Texas", {"America/Chicago"}),
        ("Kleinkleckersdorf, Germany", {"Europe/Berlin"}),
        ("Berln", {"Europe/Berlin"}),
        ("Europe/Berln", {"Europe/Berlin"}),
    ],
)
def test_a_doubt_is_asked(text, offered):
    with pytest.raises(AmbiguousError) as asked:
        read_zone(text)
    assert offered <= {read_zone(each.phrase) for each in asked.value.candidates}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Xyzzyville", "nearest big city"),
        ("UTC+25", "No place has that offset"),
        ("+5:17", "No place has that offset"),
        ("", "a city"),
        ("a" * 301, "300 characters"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_zone(text)


def test_namesakes_in_one_country_have_different_labels():
    with pytest.raises(AmbiguousError) as asked:
        read_zone("Campo Grande")
    assert len({each.label for each in asked.value.candidates}) == len(asked.value.candidates)


def test_every_iana_name_with_a_region_reads_as_the_same_clock():
    for name in files("tzdata").joinpath("zones").read_text().split():
        if "/" in name:
            read, named = (JULY.astimezone(zone_of(key)) for key in (read_zone(name), name))
            assert read.utcoffset() == named.utcoffset(), name


def test_every_zone_in_the_table_can_be_an_answer():
    zones = {place.zone for place in places.starting_with("", 100_000)}
    assert {read_zone(zone) for zone in zones} == zones


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("ber", "Berlin, Germany"),
        ("portland, m", "Portland, Maine"),
        ("europe/ber", "Europe/Berlin"),
        ("Моск", "Moscow, Russia"),
        ("pst", "America/Los_Angeles"),
        ("+2", "UTC+02:00"),
    ],
)
def test_suggestions_complete_what_is_typed(typed, first):
    assert suggest_zones(typed)[0] == first


@pytest.mark.parametrize("typed", ["", "ber", "lon", "new y", "tok"])
def test_suggestions_are_few_and_can_be_read(typed):
    phrases = suggest_zones(typed)
    assert 0 < len(phrases) <= 25
    assert all(zone_of(read_zone(phrase)) for phrase in phrases)
