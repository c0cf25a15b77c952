import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content import names, own
from content.listing import LISTINGS
from content.model import BUILT_IN, ContentError
from content.track import load_tracks

GUITAR = own.EXAMPLE.read_text("utf-8")
LAB = '[[labs]]\nid = "a"\nname = "A"\nweeks = [{title = "a", task = "b"}]\n'


@pytest.mark.parametrize("track", load_tracks(own.EXAMPLE.parent), ids=lambda track: track.id)
def test_a_track_survives_its_file(track):
    assert own.over(own.read("t.toml", own.write(track).encode()), track) == track


def test_the_guides_example_is_a_track():
    guide = (BUILT_IN.parent / "docs/tracks.md").read_text("utf-8")
    assert own.read("guide", re.search("```toml(.*?)```", guide, re.DOTALL)[1].encode()).cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GUITAR + LAB, "labs: only the bot's operator"),
        (GUITAR + 'experiment = "fit"', "cards.1.*experiment: Extra inputs"),
        (GUITAR + 'type = "computed"', "cards.1: .*'computed'"),
        (GUITAR.replace('id = "sore"', 'id = "sore"\noffers_check = true'), "offers_check"),
        (GUITAR.replace('id = "song"', 'id = "x win.remove 1"'), "actions.2.id"),
        (GUITAR.replace('id = "listener"', 'id = "chords"'), "entries: chords appears twice"),
        (GUITAR + "#" * own.MAX_BYTES, "64 KB"),
        ("a = " + "[" * 30_000, "nested"),
        ("a." * 30_000 + "a = 1", "nested"),
    ],
    ids=range(9),
)
def test_a_file_holds_words_alone_and_within_limits(text, cause):
    with pytest.raises(ContentError, match=f"^g.toml: .*{cause}"):
        own.read("g.toml", text.encode())


@pytest.mark.parametrize(
    ("part", "typed", "entries"),
    [
        ("actions", "scales, songs", [("Scales", None), ("Songs", None)]),
        (
            "actions",
            "iOS app, übung, x2 drills",
            [("iOS app", None), ("Übung", None), ("x2 drills", None)],
        ),
        ("actions", "音阶，练曲", [("音阶", None), ("练曲", None)]),
        ("actions", "Scales: slow, then fast", [("Scales", "slow, then fast")]),
        ("actions", "Write 1,000 words", [("Write 1,000 words", None)]),
        ("ladder", "1. Run 5:30\r\n\r\n- Race - a 10k", [("Run 5:30", None), ("Race", "a 10k")]),
        ("cards", "Note: lowest? E; or D", [("Note: lowest?", "E; or D")]),
        ("cards", "perro = dog; gato = cat", [("perro", "dog"), ("gato", "cat")]),
        ("cards", "What is |x|? Its size", [("What is |x|?", "Its size")]),
    ],
)
def test_lists_are_read_as_people_type_them(part, typed, entries):
    listing = LISTINGS[part]
    assert [
        (row[listing.head], row.get(listing.tail)) for row in listing.read(typed, [])
    ] == entries


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("cC+# 2é吉🎸-", min_size=1, max_size=4).filter(str.strip), max_size=5))
def test_every_track_answers_to_its_own_id_and_name(wanted):
    tracks = []
    for each in wanted:
        name = own.free_name(each, tracks)
        taken = [word for track in tracks for word in (track.id, track.name)]
        tracks.append(SimpleNamespace(id=own.free_id(name, taken), name=name, aliases=()))
    for track in tracks:
        assert names.split(f"{track.id} 20m", tracks) == (track, "20m")
        assert names.find(track.name, tracks) is track
