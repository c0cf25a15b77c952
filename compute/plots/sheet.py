"""A picture laid out from the top down, in pixels, so that no layout engine has to run.

Pillow places the images and words. Only smooth lines and shapes go through matplotlib.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from compute.maths import Array
from compute.plots.png import png
from compute.plots.style import DPI, INK, MUTED, WIDTH_INCHES, canvas, font, picture
from compute.results import Picture

if TYPE_CHECKING:
    from matplotlib.artist import Artist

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
    """A title, then whatever is added, then the name of the data set if there is one."""

    def __init__(self, title: str, dataset: str = "") -> None:
        self.dataset = dataset
        self._images: list[tuple[Image.Image, tuple[int, int]]] = []
        self._words: list[tuple[tuple[int, int], str, str, ImageFont.FreeTypeFont, str]] = []
        self._artists: list[Artist] = []
        self.text(MARGIN, MARGIN + 18, title, size=13, bold=True)
        self.bottom = MARGIN + 52

    def reserve(self, height: int) -> int:
        """Take the next strip of the sheet, and return its top."""
        self.bottom += height
        return self.bottom - height

    def text(
        self,
        x: float,
        y: float,
        words: str,
        align: Literal["left", "middle", "right"] = "left",
        *,
        size: float = 11,
        bold: bool = False,
        grey: str = INK,
    ) -> None:
        """One line, with its middle at the height y."""
        anchor = f"{align[0]}m"
        self._words.append(((round(x), round(y)), words, grey, font(size, bold=bold), anchor))

    def add(self, artist: "Artist") -> None:
        """Draw an artist, whose coordinates are the sheet's pixels, over the images and words."""
        self._artists.append(artist)

    def paste(self, image: Image.Image, left: int, top: int) -> None:
        self._images.append((image, (left, top)))

    def rule(self, left: int, y: int, right: int, grey: str = MUTED) -> None:
        self.paste(Image.new("L", (right - left, 2), grey), left, y - 1)

    def upright(self, x: int, top: int, bottom: int) -> None:
        self.paste(Image.new("L", (2, bottom - top), MUTED), x - 1, top)

    def note(self, words: str, *, bold: bool = False) -> None:
        self.text(MARGIN, self.reserve(LINE + GAP) + LINE / 2, words, size=10.5, bold=bold)

    def legend(self, labels: Sequence[str], sample: int, size: float) -> list[tuple[int, int]]:
        """Labels in rows that wrap. Returns the left and middle of the room kept before each."""
        places, left = [], WIDTH
        for label in labels:
            width = sample + 12 + round(font(size).getlength(label))
            if left + width > WIDTH - MARGIN:
                left, middle = MARGIN, self.reserve(LINE + 4) + LINE // 2
            places.append((left, middle))
            self.text(left + sample + 12, middle, label, size=size)
            left += width + 36
        return places

    def image(self, image: Array, left: int, top: int, width: int) -> Place:
        """Place a grey or RGB image whose values run from 0 to 1."""
        zoom = width / image.shape[1]
        small = Image.fromarray((np.clip(image, 0, 1) * 255).round().astype(np.uint8))
        method = Image.Resampling.NEAREST if small.width <= BLOCKY else Image.Resampling.BILINEAR
        large = small.resize((width, round(small.height * zoom)), method)
        self.paste(large, left, top)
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
                self.text(left + width / 2, middle, words, "middle", size=10)
        self.reserve(GAP)
        return places

    def picture(self, name: str, alt: str) -> Picture:
        if self.dataset:
            dataset = self.dataset[0].upper() + self.dataset[1:]
            self.text(MARGIN, self.reserve(LINE) + LINE / 2, dataset, size=9.5, grey=MUTED)
            alt = f"{alt} {dataset}."
        page = self._page()
        if not self._artists:
            return Picture(f"{name}.png", png(np.asarray(page)), alt)

        from matplotlib.transforms import Affine2D

        # Half a pixel over, since the renderer rounds down.
        figure = canvas((page.height + 0.5) / DPI)
        upwards = Affine2D().scale(1, -1).translate(0, page.height)
        for artist in self._artists:
            artist.set_transform(upwards)
            figure.add_artist(artist)
        return picture(figure, name, alt, beneath=page)

    def _page(self) -> Image.Image:
        grey = not self._artists and all(image.mode == "L" for image, _ in self._images)
        page = Image.new("L" if grey else "RGBA", (WIDTH, self.bottom + MARGIN // 2), "white")
        for image, corner in self._images:
            page.paste(image, corner)
        pen = ImageDraw.Draw(page)
        for words in self._words:
            pen.text(*words)
        return page
