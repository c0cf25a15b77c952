"""Whatever is typed gets an answer or a refusal. `bot` fails a test in which anything crashed."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import OperatorError
from bot.script import play
from content import names, own
from content.model import ContentError
from content.track import load_tracks

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
TRACKS = load_tracks()
PLAIN = "labs grad usps new zone daily day summary last until yesterday mon 8pm for in week"
NUMBERS = "0 -1 - 3 1e999 nan ² ٣ ½ k=25 --w 99999999999999999999 0001-01-01 9999-12-31 29/2"
WORDS = (
    *PLAIN.split(),
    *NUMBERS.split(),
    *("\n", "\0", "\u202e", "🎸", "İ", "'", '"', ":", ",", "|", "%", "{0}", "\\", "/", "x" * 400),
)


def phrase(random):
    return " ".join(random.choices(WORDS, k=random.randint(1, 4)))


@pytest.mark.on("terminal")
async def test_any_command_line_is_answered(me, bot):
    random = Random(1)
    # A lab's parameters have a test of their own, and its results are slow.
    for command in sorted(bot.app.resources.registry.commands.keys() - {"lab"}) * 25:
        assert await me.say(f"/{command} {phrase(random)}")


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    "asking",
    [
        ["/done", "Edit", "Day"],
        ["/plan labs mon 8pm", "/plan", "Move"],
        ["/pause resume", "/pause"],
        ["/settings summary"],
        ["/track new {number}"],
        ["/track new {number}", "Scales", "Tips"],
        ["/track new {number}", "Scales", "Ladder"],
    ],
    ids=" ".join,
)
async def test_any_text_at_a_prompt_is_answered(me, asking):
    random = Random(1)
    for number in range(12):
        for step in asking:
            typed = step.startswith("/") or step == "Scales"
            await (me.say(step.format(number=f"Own {number}")) if typed else me.tap(step))
        assert await me.say(f"{random.choice(PLAIN.split())} {phrase(random)}")


@pytest.mark.parametrize(
    "moment", ["0001-01-01T00:00Z", "0001-01-01T00:00+14:00", "9999-12-31T23:59-12:00", "2027-W09"]
)
async def test_a_script_is_played_or_its_line_is_named(settings, tmp_path, moment, caplog):
    random = Random(moment)
    directives = (":at", ":down", ":AS", ":tap", ":send", ":0", ":999", ":", "#")
    odd = [f"{each} {phrase(random)}" for each in directives]
    for line in (f":at {moment}", *odd, ":send ~nobody/x", f":send {'x' * 400}", ":send \0"):
        try:
            await play(f"{line}\n/settings zone Tokyo", settings, tmp_path, len, as_json=True)
        except OperatorError as error:
            assert str(error).startswith("Line ")  # noqa: PT017
    assert not caplog.records


@seeded
@given(st.lists(st.sampled_from(WORDS) | st.text("aé-+ \t", max_size=5), max_size=4).map(" ".join))
def test_a_name_is_split_off_without_changing_the_rest(text):
    track, rest = names.split(text, TRACKS)
    assert track in [None, *TRACKS]
    assert rest in text
    assert (rest == text) == (track is None)


@seeded
@given(st.randoms(use_true_random=False))
def test_a_damaged_track_file_is_refused_or_survives_a_round_trip(random):
    rows = own.EXAMPLE.read_text().splitlines()
    place = random.randrange(len(rows))
    value = random.choice(
        ["0", "[]", "{}", "true", "inf", "2027-03-01", '""', '"\\u0000"', "[[1]]"]
    )
    rows[place] = random.choice(["", random.choice(rows), f"{rows[place].split('=')[0]}= {value}"])
    with suppress(ContentError):
        track = own.read("damaged.toml", "\n".join(rows).encode())
        assert own.read("again.toml", own.write(track).encode()) == track
