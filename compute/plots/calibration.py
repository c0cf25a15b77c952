"""How often each level of sureness was right."""

from collections.abc import Sequence

from compute.plots.style import BLUE, FAINT, MUTED, canvas, picture
from compute.results import Picture


def draw(tallies: Sequence[tuple[str, int, int]]) -> Picture:
    """Each tally is a label, the number right and the number answered."""
    height = 1.05 + 0.6 * len(tallies)
    figure = canvas(height)
    figure.text(0.04, 1 - 0.34 / height, "How often you were right", size=14, weight="bold")
    axes = figure.add_axes((0.23, 0.4 / height, 0.58, 1 - 0.95 / height))
    labels = [label for label, _, _ in tallies]
    axes.barh(labels, 1, height=0.62, color=FAINT)
    axes.barh(labels, [right / total for _, right, total in tallies], height=0.62, color=BLUE)
    for row, (_, right, total) in enumerate(tallies):
        axes.text(1.04, row, f"{right / total:.0%}", va="bottom", weight="bold")
        axes.text(1.04, row + 0.04, f"{right} of {total}", va="top", color=MUTED, size=9)
    axes.set(xlim=(0, 1), ylim=(len(tallies) - 0.5, -0.5))
    axes.set_xticks([0, 0.5, 1], ["0", "50%", "100%"])
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0, pad=6)
    said = "; ".join(f"{label}: {right} of {total}" for label, right, total in tallies)
    return picture(figure, "calibration", f"Right answers by how sure you were. {said}.")
