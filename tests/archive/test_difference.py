from dataclasses import replace
from datetime import UTC, date, datetime

from bot.archive.difference import difference
from bot.archive.snapshot import Snapshot, Win

DAY = date(2027, 3, 1)
NOON, EVENING = (datetime(2027, 3, 1, hour, tzinfo=UTC) for hour in (12, 20))


def test_a_win_with_no_moment_is_the_first_like_it_and_leaves_an_edited_one_its_match():
    before = Win(2, DAY, EVENING, note="raed")
    edited = replace(before, note="read", former=before.fingerprint)
    mine = [Win(1, DAY, NOON, note="read"), edited, Win(3, DAY, NOON, note="read")]
    theirs = [Win(1, DAY, note="read"), before]
    assert not difference(Snapshot(wins=theirs), Snapshot(wins=mine), ())
