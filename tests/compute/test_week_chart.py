from io import BytesIO

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor

from compute.jobs import week_chart
from compute.plots.style import PALETTE
from compute.results import Series


@pytest.mark.parametrize(
    "names", [[], ["Labs"], [r"$5 and $\frac", "_hidden", "x" * 40, "ギター🎸"]]
)
def test_the_chart_draws_any_track_names_and_describes_itself(names):
    series = [Series(name, 5 + index, [45, 0, 0, 0, 10, 0, 0]) for index, name in enumerate(names)]
    chart = week_chart("1 Mar – 7 Mar", series, [1, 0, 0, 0, 2, 0, 0])
    assert Image.open(BytesIO(chart.data)).width == 900
    assert chart.alt.endswith(f"Fri: 2 won, {10 * len(names)} min.")


def chart_of(*series):
    return week_chart("1 Mar – 7 Mar", series, [1, 0, 0, 0, 0, 0, 0]).data


def test_stacked_bars_are_as_tall_as_their_minutes():
    chart = chart_of(Series("A", 0, [30, 0, 0, 0, 0, 0, 0]), Series("B", 1, [90, 0, 0, 0, 0, 0, 0]))
    monday = np.asarray(Image.open(BytesIO(chart)).convert("RGB"))[140:, 174]
    first, second = (
        (monday == ImageColor.getrgb(colour)).all(axis=1).sum() for colour in PALETTE[:2]
    )
    assert second / first == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize(("name", "label"), [("ギター🎸", "Track 1"), ("Café\n🎸", "Café")])
def test_what_the_font_lacks_is_left_out_of_a_label(name, label):
    assert chart_of(Series(name, 0, [45] * 7)) == chart_of(Series(label, 0, [45] * 7))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.text(max_size=40), min_size=1, max_size=20))
@example(["‱" * 40])
def test_no_name_breaks_the_chart_or_runs_off_its_edge(names):
    chart = chart_of(*(Series(name, index, [index] * 7) for index, name in enumerate(names)))
    assert np.asarray(Image.open(BytesIO(chart)).convert("L"))[:, -4:].min() == 255
