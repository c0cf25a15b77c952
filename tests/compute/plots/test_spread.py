import pytest

from compute.plots.spread import as_bars, on_a_line


@pytest.mark.parametrize(
    ("said", "truth"), [([0, 0], 0), ([-1e308, 0.5, 1e308], 0.5), ([1e308], 1)]
)
def test_predictions_with_no_spread_or_a_vast_one_are_drawn(said, truth):
    picture = on_a_line(said, truth, None, as_share=False)
    assert picture.data.startswith(b"\x89PNG")
    assert picture.alt.endswith(f"against the answer, {truth}.")


def test_the_answer_has_a_bar_even_if_nobody_gave_it():
    assert as_bars(("3×2", 0), [("$2$×3", 2)]).alt.endswith("Answer: 3×2: 0; $2$×3: 2.")
