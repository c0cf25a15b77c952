import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quiz.doubt import AmbiguousError, UnreadableError
from quiz.flags import read_flags

FLAGS = {
    "w": float,
    "b": float,
    "lr": float,
    "k": int,
    "steps": int,
    "plot": bool,
    "model": ("one", "affine"),
    "method": ("manual", "sgd", "batch"),
}


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", {}),
        ("--w 1.5", {"w": 1.5}),
        ("w=1.5", {"w": 1.5}),
        ("K = 25", {"k": 25}),
        ("—w 1,5 —b 0", {"w": 1.5, "b": 0}),
        ("–w −1 -b -.5", {"w": -1, "b": -0.5}),
        ("w 1,5, b: 1/2", {"w": 1.5, "b": 0.5}),
        ("w=1,b=2", {"w": 1, "b": 2}),
        ("--lr=2.5e-2 --steps 1,000", {"lr": 0.025, "steps": 1000}),
        ("--plot --model One", {"plot": True, "model": "one"}),
        ("--meth 'sgd' plot=off", {"method": "sgd", "plot": False}),
        ("--w 1 --w 1", {"w": 1}),
        ("uv run … starter.py --w 1 --plot", {"w": 1, "plot": True}),
        ("$ uv run --with numpy code/starter.py \\\n  --w 1  # first trial", {"w": 1}),
        ("python3 starter.py", {}),
    ],
)
def test_flags_are_read_however_they_are_spelled(typed, read):
    assert read_flags(typed, FLAGS) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--colour red", "“colour”. The flags are w, b"),
        ("please --w 1", "“please”"),
        ("--w", "w needs a number"),
        ("--w 1 2", "w: .* more than one number"),
        ("--w nan", "w: .*“nan”"),
        ("k=2.5", "k: I need a whole number"),
        ("--model cubic", "model can be one, affine"),
        ("--model", "model can be one, affine"),
        ("--plot twice", "“twice”"),
    ],
)
def test_nothing_is_silently_ignored(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_flags(typed, FLAGS)


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("--w 1,231 --plot", [{"w": 1.231, "plot": True}, {"w": 1231, "plot": True}]),
        ("w=1 b=0 w=2", [{"w": 1, "b": 0}, {"w": 2, "b": 0}]),
        ("--stpes 3", [{"steps": 3}]),
        ("--model afine --w 1", [{"model": "affine", "w": 1}]),
    ],
)
def test_a_candidate_stands_for_the_whole_line(typed, meanings):
    with pytest.raises(AmbiguousError) as doubt:
        read_flags(typed, FLAGS)
    assert [read_flags(each.phrase, FLAGS) for each in doubt.value.candidates] == meanings


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*FLAGS, *"-—=  ,.1#\n", "sgd", "a.py"]), max_size=10))
def test_any_line_gives_declared_flags_or_a_message(pieces):
    try:
        read = read_flags("".join(pieces), FLAGS)
    except (UnreadableError, AmbiguousError):
        read = {}
    assert read.keys() <= FLAGS.keys()
