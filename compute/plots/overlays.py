"""Lines drawn over an image on a sheet."""

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon

from compute.maths import Array
from compute.maths.warps import centre
from compute.plots.sheet import Place, Sheet
from compute.plots.style import ORANGE, SKY


def draw_disc(sheet: Sheet, place: Place, disc: Array) -> None:
    """Outline a centred disc, given as a mask."""
    radius = np.sqrt(disc.sum() / np.pi) * place.zoom
    sheet.add(Circle(tuple(place.of(centre(disc.shape))), radius, fill=False, color=SKY, lw=1.6))


def draw_mesh(sheet: Sheet, place: Place, points: Array, triangles: Array, filled: int) -> None:
    placed = place.of(points)
    sheet.add(Polygon(placed[triangles[filled]], color=ORANGE, alpha=0.75, lw=0))
    sheet.add(PolyCollection(list(placed[triangles]), facecolor="none", edgecolor=SKY, lw=0.75))
    sheet.add(Line2D(*placed.T, ls="", marker="o", ms=2.6, mfc="white", mec="black", mew=0.4))
