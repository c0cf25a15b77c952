"""A confusion matrix as a shaded table."""

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle

from compute.maths import Array
from compute.maths.warps import mix
from compute.plots.sheet import LINE, MARGIN, WIDTH, Sheet
from compute.plots.style import FAINT, INK, MUTED, ORANGE


def confusion_table(sheet: Sheet, counts: Array, boxed: tuple[int, int]) -> None:
    """Only mistakes set the shade: beside the diagonal, they would all look white."""
    classes, left = len(counts), MARGIN + 3 * LINE - 2
    cell = (WIDTH - MARGIN - left) // classes
    side, right = cell * classes, np.eye(classes, dtype=bool)
    wrong = np.where(right, 0, counts)[..., None]
    shades = mix(np.full(3, 0.98), np.array(to_rgb(ORANGE)), wrong / max(wrong.max(), 1))
    shades[right] = to_rgb(FAINT)

    sheet.text(left + side / 2, sheet.reserve(LINE) + LINE / 2, "Predicted", "middle")
    top = sheet.reserve(LINE + side + 12) + LINE
    sheet.text(MARGIN, top + side / 2, "True")
    place = sheet.image(shades, left, top, side)
    for label, (x, y) in enumerate(place.of(np.arange(classes)[:, None])):
        for across, down in ((x, top - LINE / 2), (left - LINE / 2, y)):
            sheet.text(across, down, str(label), "middle", bold=True, grey=MUTED)
    for true, called in np.argwhere(counts):
        x, y = place.of(np.array([called, true]))
        sheet.text(x, y, str(counts[true, called]), "middle", size=10.5)
    for true, called in (boxed, boxed[::-1]):
        corner = left + called * cell, top + true * cell
        sheet.add(Rectangle(corner, cell, cell, fill=False, color=INK, lw=1.5))
