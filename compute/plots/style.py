"""The look that every picture shares: legible at 400 pixels wide, safe for colour-blind eyes.

Matplotlib takes longer to load than most pictures take to draw, so it waits for the first figure.
"""

from functools import cache
from importlib.metadata import distribution
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image, ImageFont

from compute.plots.png import png
from compute.results import Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH_INCHES = 4.5
DPI = 200
INK, MUTED, FAINT = "#1c1c1c", "#5c5c5c", "#dedede"
# Okabe and Ito's palette.
BLUE, ORANGE, GREEN, PINK, SKY, RED = PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
)

_SETTINGS: dict[Any, Any] = {
    "font.size": 11,
    # People's words reach titles and legends, and two dollar signs would start a formula.
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
}


@cache
def font(points: float = 11, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Matplotlib's own typeface, for words that Pillow draws."""
    file = f"matplotlib/mpl-data/fonts/ttf/DejaVuSans{'-Bold' if bold else ''}.ttf"
    return ImageFont.truetype(str(distribution("matplotlib").locate_file(file)), points * DPI / 72)


def canvas(height_inches: float) -> "Figure":
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update(_SETTINGS)
    return Figure(figsize=(WIDTH_INCHES, height_inches), dpi=DPI, frameon=False)


def picture(figure: "Figure", name: str, alt: str, beneath: Image.Image | None = None) -> Picture:
    """The figure, drawn on white or over an RGBA image of its size."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    renderer = FigureCanvasAgg(figure).get_renderer()  # type: ignore[no-untyped-call]
    pixels = np.asarray(renderer.buffer_rgba())
    pixels[:] = beneath or 255
    figure.draw(renderer)
    return Picture(f"{name}.png", png(pixels), alt)
