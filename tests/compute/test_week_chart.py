from io import BytesIO

import pytest
from PIL import Image

from compute.jobs import week_chart
from compute.results import Series


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize(
    "names", [[], ["Labs"], [r"$5 and $\frac", "_hidden", "x" * 40, "ギター🎸"]]
)
def test_the_chart_draws_any_track_names_and_describes_itself(names):
    series = [Series(name, 5 + index, [45, 0, 0, 0, 10, 0, 0]) for index, name in enumerate(names)]
    chart = week_chart("1 Mar – 7 Mar", series, [1, 0, 0, 0, 2, 0, 0])
    assert Image.open(BytesIO(chart.data)).width == 900
    assert chart.alt.endswith(f"Fri: 2 won, {10 * len(names)} min.")
