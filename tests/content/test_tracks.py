from datetime import date, timedelta

import pytest

from content import names
from content.model import BUILT_IN, ContentError, parse
from content.sections import Series
from content.track import Track, load_tracks

TRACKS = load_tracks()
BY_ID = {track.id: track for track in TRACKS}
GUITAR = 'id = "guitar"\nname = "Guitar"\n[[actions]]\nid = "scales"\ntitle = "Scales"\n'


def test_the_built_in_tracks_are_whole():
    assert {track.id: len(track.actions) for track in TRACKS} == {
        "youtube": 5,
        "grad": 4,
        "labs": 4,
    }
    assert [len(track.tips) for track in TRACKS] == [3, 3, 3]
    weeks = {lab.id: len(lab.weeks) for lab in BY_ID["labs"].labs}
    assert weeks.items() >= {"morphs": 4, "eigenfaces": 4, "usps": 4}.items()
    assert all(BY_ID["grad"].subject_on(date(2027, 3, 1) + timedelta(days)) for days in range(7))


def test_each_lab_lists_the_videos_that_end_on_it_by_their_own_titles():
    videos = list(enumerate(BY_ID["youtube"].section(Series, "videos").entries, 1))
    for lab in BY_ID["labs"].labs:
        ending = [(n, each) for n, each in videos if lab.id in each.detail.splitlines()[-1]]
        assert list(lab.videos) == [f"Video {n}: {each.title}" for n, each in ending]


def test_no_track_or_lab_is_named_in_the_bot():
    ids = ["youtube", "grad", "morphs", "eigenfaces", "usps"]
    for path in (BUILT_IN.parent / "bot").rglob("*.py"):
        words = path.read_text("utf-8").casefold().replace('"', " ").split()
        assert [each for each in ids if each in words] == [], path


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GUITAR.replace('title = "Scales"', ""), "guitar.toml: actions.1.title: Field required"),
        ("colour = 1\n" + GUITAR, "guitar.toml: colour: Extra inputs"),
        (GUITAR + '[[actions]]\nid = "scales"\ntitle = "Again"', "actions: scales appears twice"),
        ('first_lab = "x"\n' + GUITAR, "there is no lab x"),
        ("id = guitar", "guitar.toml: not UTF-8 TOML.*line 1"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_cause(text, message):
    with pytest.raises(ContentError, match=message):
        parse(Track, "guitar.toml", text.encode())


@pytest.mark.parametrize(
    ("typed", "track", "rest"),
    [
        ("Labs mon 8pm", "labs", "mon 8pm"),
        ("grad school 20m", "grad", "20m"),
        ("You Tube, tonight", "youtube", "tonight"),
        ("youtbe daily 8pm", "youtube", "daily 8pm"),
        ("gra", "grad", ""),
        ("mon 8pm for labs", "labs", "mon 8pm"),
        ("last friday", None, "last friday"),
        ("in 5 minutes", None, "in 5 minutes"),
        ("", None, ""),
    ],
)
def test_names_match_loosely(typed, track, rest):
    assert names.split(typed, TRACKS) == (BY_ID.get(track), rest)
