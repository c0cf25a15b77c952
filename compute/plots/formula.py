"""Formulas as pictures. Mathtext has no matrices, so those are laid out and bracketed here.

Every piece is an outline around the baseline y = 0, in units where the type is 100 high.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox

from compute.plots.style import DPI, INK, WIDTH_INCHES, canvas, picture
from compute.results import Picture

Matrix: TypeAlias = Sequence[Sequence[str]]
Line: TypeAlias = str | Sequence[str | Matrix]

FONT = FontProperties(math_fontfamily="stix")
SPACE, LEADING, PADDING, RULE = 35, 60, 55, 5
# The height of a minus sign, on which a matrix is centred.
AXIS = 25
LARGEST_ZOOM = 0.75


def typeset(lines: Sequence[Line], alt: str) -> Picture:
    """Centred lines, as large as fits the width."""
    placed, top = [], 0.0
    for outline in map(_line, lines):
        box = _box(outline)
        placed.append(_moved(outline, -(box.x0 + box.x1) / 2, top - box.y1))
        top -= box.height + LEADING
    whole = Path.make_compound_path(*placed)
    box, width = _box(whole), WIDTH_INCHES * DPI
    zoom = min(LARGEST_ZOOM, (width - 2 * PADDING) / box.width)
    height = box.height * zoom + 2 * PADDING
    figure = canvas(height / DPI)
    fit = Affine2D().scale(zoom).translate(width / 2, height - PADDING)
    figure.add_artist(PathPatch(whole, transform=fit, color=INK, lw=0))
    return picture(figure, "formula", alt)


def _line(line: Line) -> Path:
    placed, left = [], 0.0
    for piece in [line] if isinstance(line, str) else line:
        outline = _mathtext(piece) if isinstance(piece, str) else _matrix(piece)
        box = _box(outline)
        placed.append(_moved(outline, left - box.x0, 0))
        left += box.width + SPACE
    return Path.make_compound_path(*placed)


def _matrix(rows: Matrix) -> Path:
    if len({len(row) for row in rows}) != 1:
        raise ValueError("The rows of a matrix must all have the same length.")
    cells = [[_mathtext(entry) for entry in row] for row in rows]
    widths = np.array([[_box(cell).width for cell in row] for row in cells]).max(axis=0) + 2 * SPACE
    middles = widths.cumsum() - widths / 2
    pitch = max(125, *(_box(cell).height + SPACE for row in cells for cell in row))
    placed = [
        _moved(cell, middle - _box(cell).intervalx.mean(), ((len(rows) - 1) / 2 - index) * pitch)
        for index, row in enumerate(cells)
        for cell, middle in zip(row, middles, strict=True)
    ]
    half = len(rows) * pitch / 2
    upper = np.array([(0, half), (22, half), (22, half - RULE), (RULE, half - RULE)])
    bracket = np.vstack([upper, upper[::-1] * (1, -1), upper[:1]])
    left, right = (Path(bracket * (side, 1), closed=True) for side in (1, -1))
    return Path.make_compound_path(
        *placed, _moved(left, 0, AXIS), _moved(right, widths.sum(), AXIS)
    )


def _mathtext(source: str) -> Path:
    vertices, codes = text_to_path.get_text_path(FONT, f"${source}$", ismath=True)
    return Path(vertices, codes)


def _box(outline: Path) -> Bbox:
    """The bounds of the control points: near enough, and far quicker than the curves' own."""
    points = np.asarray(outline.vertices)[np.asarray(outline.codes) != Path.CLOSEPOLY]
    return Bbox([points.min(axis=0), points.max(axis=0)])


def _moved(outline: Path, x: float, y: float) -> Path:
    return outline.transformed(Affine2D().translate(x, y))
