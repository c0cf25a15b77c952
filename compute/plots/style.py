"""The look that every picture shares: legible at 400 pixels wide, safe for colour-blind eyes."""

from io import BytesIO

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from compute.results import Picture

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

mpl.rcParams.update(
    {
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
)


def canvas(height_inches: float) -> Figure:
    return Figure(figsize=(WIDTH_INCHES, height_inches), dpi=DPI)


def picture(figure: Figure, name: str, alt: str) -> Picture:
    agg = FigureCanvasAgg(figure)
    agg.draw()  # type: ignore[no-untyped-call]
    pixels = Image.frombuffer("RGBA", agg.get_width_height(), agg.buffer_rgba())  # type: ignore[no-untyped-call]
    png = BytesIO()
    pixels.convert("RGB").save(png, "PNG", compress_level=1)
    return Picture(f"{name}.png", png.getvalue(), alt)
