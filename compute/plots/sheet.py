"""A picture laid out from the top down, in pixels, so that no layout engine has to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Affine2D
from PIL import Image

from compute.maths import Array
from compute.plots.style import DPI, MUTED, WIDTH_INCHES, canvas, picture
from compute.results import Picture

WIDTH = round(WIDTH_INCHES * DPI)
MARGIN, GAP, LINE = 24, 8, 38
# Images up to this many pixels wide are enlarged as blocks, since their pixels are the point.
BLOCKY = 64


@dataclass(frozen=True, slots=True)
class Place:
    """Where an image was put, and how much it was enlarged."""

    left: int
    top: int
    zoom: float

    def of(self, points: Array) -> Array:
        """Where points (x, y) of the image lie on the sheet."""
        placed: Array = (points + 0.5) * self.zoom + (self.left, self.top)
        return placed


class Sheet:
    """A title, then whatever is added, then the name of the data set."""

    def __init__(self, title: str, dataset: str) -> None:
        self.figure = canvas(1)
        self.dataset = dataset
        # From pixels below the top to matplotlib's pixels above the bottom, once that is known.
        self.transform = Affine2D().scale(1, -1)
        self._mosaic = _Mosaic()
        self._axes: list[tuple[Axes, int, int, int]] = []
        self.figure.add_artist(self._mosaic)
        self.text(MARGIN, MARGIN + 18, title, size=13, weight="bold")
        self.bottom = MARGIN + 52

    def reserve(self, height: int) -> int:
        """Take the next strip of the sheet, and return its top."""
        self.bottom += height
        return self.bottom - height

    def text(self, x: float, y: float, words: str, **style: Any) -> None:
        self.figure.text(x, y, words, transform=self.transform, va="center_baseline", **style)

    def add(self, artist: Artist) -> None:
        """Draw an artist whose coordinates are the sheet's pixels."""
        artist.set_transform(self.transform)
        self.figure.add_artist(artist)

    def note(self, words: str, *, bold: bool = False) -> None:
        middle = self.reserve(LINE + GAP) + LINE / 2
        self.text(MARGIN, middle, words, size=10.5, weight="bold" if bold else "normal")

    def image(self, image: Array, left: int, top: int, width: int) -> Place:
        """Place a grey or RGB image whose values run from 0 to 1."""
        zoom = width / image.shape[1]
        small = Image.fromarray((np.clip(image, 0, 1) * 255).round().astype(np.uint8))
        method = Image.Resampling.NEAREST if small.width <= BLOCKY else Image.Resampling.BILINEAR
        large = small.resize((width, round(small.height * zoom)), method)
        self._mosaic.tiles.append((large, (left, top)))
        return Place(left, top, zoom)

    def tiles(
        self, images: Array | Sequence[Array], columns: int, captions: Sequence[str] = ()
    ) -> list[Place]:
        """Rows of images of one shape, each above its caption if there are any."""
        pitch = (WIDTH - 2 * MARGIN + GAP) // columns
        width = pitch - GAP
        lines = max((len(caption.splitlines()) for caption in captions), default=0)
        places = []
        for index, image in enumerate(images):
            height = round(width * image.shape[0] / image.shape[1])
            if index % columns == 0:
                top = self.reserve(height + GAP + (lines * LINE + 4 if lines else 0))
            left = MARGIN + index % columns * pitch
            places.append(self.image(image, left, top, width))
            for row, words in enumerate(captions[index].splitlines() if captions else ()):
                middle = top + height + 4 + (row + 0.5) * LINE
                self.text(left + width / 2, middle, words, size=10, ha="center")
        self.reserve(GAP)
        return places

    def axes(self, height: int, left: int, below: int) -> Axes:
        """Axes across the sheet, with room for their labels to the left and below."""
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._axes.append((axes, left, self.reserve(height + below) + height, height))
        return axes

    def picture(self, name: str, alt: str) -> Picture:
        dataset = self.dataset[0].upper() + self.dataset[1:]
        self.text(MARGIN, self.reserve(LINE) + LINE / 2, dataset, size=9.5, color=MUTED)
        total = self.bottom + MARGIN // 2
        self.figure.set_figheight(total / DPI)
        self.transform.translate(0, total)
        for axes, left, bottom, height in self._axes:
            width = WIDTH - left - 2 * MARGIN
            axes.set_position((left / WIDTH, 1 - bottom / total, width / WIDTH, height / total))
        return picture(self.figure, name, f"{alt} {dataset}.")


class _Mosaic(Artist):
    """Images that already have their final size, and so skip matplotlib's slow resampling."""

    zorder = -1

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[tuple[Image.Image, tuple[int, int]]] = []

    def draw(self, renderer: RendererBase) -> None:
        context = renderer.new_gc()
        _, total = renderer.get_canvas_width_height()
        for tile, (left, top) in self.tiles:
            upwards = np.asarray(tile.convert("RGBA"))[::-1]
            renderer.draw_image(context, left, total - top - tile.height, upwards)
