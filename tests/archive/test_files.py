"""Each file that is written, read by something else."""

import csv
import json
import tracemalloc
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pytest
import recurring_ical_events
from hypothesis import example, given, settings
from hypothesis import strategies as st
from icalendar import Calendar as Ics
from markdown_it import MarkdownIt

from bot.archive import document, ics, journal, tables
from bot.archive.snapshot import Snapshot, Win
from bot.habit.calendar import Calendar
from bot.habit.rule import Repeat, Rule
from bot.habit.zone import zone_of
from content.track import load_tracks
from quiz.doubt import UnreadableError

TODAY, DAY = date(2027, 6, 1), date(2027, 3, 13)
TRACKS = load_tracks()
EXPORT = Path(__file__).parents[1] / "fixtures" / "export-1.json"
notes = st.text("=+-@'\",; \n\tü1a", min_size=1, max_size=8).map(str.strip)


def read(text):
    return tables.Spreadsheet.find("a.csv", text, TRACKS).read(TRACKS, TODAY, None).wins


@settings(derandomize=True, max_examples=60, deadline=None)
@given(notes)
@example("=1+1")
@example("'quoted")
@example("'=1")
def test_a_note_is_no_formula_and_comes_back_unchanged(note):
    text = tables.write_wins([Win(1, DAY, note=note)]).decode("utf-8-sig")
    _, row = csv.reader(text.splitlines(keepends=True))
    assert not row[3].startswith(tuple("=+-@"))
    assert [win.note for win in read(text)] == [note]


@pytest.mark.parametrize(
    "text",
    [
        "My log\n\n;;;\nDAY;Track;Minutes (total);Note\n;;;\n13.03.2027;LABS;45,0;read\n",
        'note\tdate\tmins\ttrack\r\nread\t"Sat, March 13, 2027"\t45 min\tlabs\r\n',
        "day, track, minutes, note,,\n3/13/27 0:00, labs, 45.0, read,,\n",
        "day,track,minutes,note\n13-Mar-27,labs,45,read",
        "```\nday,track,minutes,note\n46459,labs,4.5E+01,read\n```",
    ],
)
def test_wins_are_read_as_spreadsheets_save_them(text):
    (win,) = read(text)
    assert (win.day, win.track, win.minutes, win.note) == (DAY, "labs", 45, "read")


@pytest.mark.parametrize(
    "row",
    ["3/14/2027,1,a", "2027-02-30,1,a", "3 March,1,a", "2028-01-01,1,a", ",1,a", "2027-01-01,-5,a",
     "2027-01-01,1,a,b", '2027-01-01,1,"a'],
)  # fmt: skip
def test_a_bad_row_is_named(row):
    with pytest.raises(UnreadableError, match=r"^Row 3"):
        read(f"day,minutes,note\n13/3/2027,45,read\n{row}\n")


def test_the_journal_keeps_words_as_words():
    note = "# h <b>x</b> [a](b) *c* `d` &amp;\n---\n1. e\n- f\n![g](h) \\"
    data = Snapshot(wins=[Win(1, DAY, note=note)])
    text = journal.write(data, Calendar(UTC, time(4)), str, {}).decode()
    quote = [each for each in MarkdownIt().parse(text) if each.type == "inline"][-1]
    assert {each.type for each in quote.children} == {"text", "hardbreak"}
    assert "".join(each.content or "\n" for each in quote.children) == note


@pytest.mark.parametrize("key", ["Europe/Berlin", "Australia/Lord_Howe", "UTC+05:30", "UTC-08:00"])
def test_the_calendar_file_has_each_block_of_a_year(key):
    zone, now = zone_of(key), datetime(2027, 3, 1, 11, tzinfo=UTC)
    end = now + timedelta(days=365)
    plans = [
        ("Weekly; with, signs", Rule(Repeat.WEEKLY, time(20), date(2027, 1, 1), (0, 6), 45)),
        ("Fortnightly", Rule(Repeat.FORTNIGHTLY, time(1), date(2027, 2, 25), (0, 3, 6), 30)),
        ("Once", Rule(Repeat.ONCE, time(2, 30, fold=1), date(2027, 10, 31), (), 10)),
    ]
    expected = set()
    for name, rule in plans:
        moment = now
        while (block := rule.next_after(moment, zone)) and (moment := block.due) < end:
            expected.add((f"Margin: {name}", moment))
    events = recurring_ical_events.of(Ics.from_ical(ics.write(plans, zone, now))).between(now, end)
    assert {(each["summary"], each.start.astimezone(UTC)) for each in events} == expected


@pytest.mark.parametrize("table", ["wins", "blocks", "answers"])
def test_the_daily_rows_of_an_export_are_never_all_held_as_dicts(table):
    rows = document.read(EXPORT.read_bytes()).rows(table)
    data, peaks = document.write(Snapshot(**{table: [*rows] * 100})), []
    for reader in document.read, json.loads:
        tracemalloc.start()
        reader(data)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[0] < peaks[1]


def test_damage_is_named_by_its_line():
    with pytest.raises(UnreadableError, match="at line 3:"):
        document.read(b'{"margin_format": 1,\n"wins": [],\n"plans": [1 2]}')


def test_a_newer_format_is_named_though_its_rows_come_first():
    with pytest.raises(UnreadableError, match="in format 2"):
        document.read(b'{"answers": [{"new": 1}], "margin_format": 2}')


@pytest.mark.parametrize("name", ["wins", "margin_format"])
def test_a_part_given_twice_is_refused_since_one_would_be_lost(name):
    start = '{"margin_format": 1, "wins": [{"id": 1, "day": "2027-03-01"}],'
    with pytest.raises(UnreadableError, match=f"“{name}” is there twice"):
        document.read(f'{start}\n"{name}": []}}'.encode())


@pytest.mark.parametrize("other", [[1], None, {"wins": [1]}])
def test_other_json_is_called_no_export(other):
    with pytest.raises(UnreadableError, match="not an export of mine"):
        document.read(json.dumps(other).encode())
