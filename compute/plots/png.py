"""Pixels as a PNG of one byte each: quicker to encode than RGB, and about half the upload."""

import zlib
from io import BytesIO

import numpy as np
from PIL import Image

from compute.maths import Array

# Half of the palette is kept for greys, or a photo beside a coloured line would come out in bands.
HALF = 128
GREYS = np.linspace(0, 255, HALF).round().astype(np.uint8).repeat(3).tobytes()


def png(pixels: Array) -> bytes:
    """From rows of grey bytes, or of opaque RGBA ones."""
    data = BytesIO()
    if pixels.ndim == 2:
        Image.fromarray(pixels).save(data, "PNG", compress_type=zlib.Z_RLE)
    else:
        _with_palette(pixels).save(data, "PNG", compress_level=1)
    return data.getvalue()


def _with_palette(rgba: Array) -> Image.Image:
    packed = rgba.view("<u4")[..., 0]
    red = packed.astype(np.uint8)
    # In a grey, the pair of red and green equals the pair of green and blue.
    coloured = packed.astype(np.uint16) != rgba[..., 1:3].view("<u2")[..., 0]
    picked = packed[coloured]
    colours = Image.frombytes("RGB", (len(picked), 1), picked, "raw", "RGBX")
    reduced = colours.quantize(HALF, Image.Quantize.FASTOCTREE)
    indices = red // 2
    indices[coloured] = HALF + np.asarray(reduced).ravel()
    image = Image.fromarray(indices)
    image.putpalette(GREYS + bytes(reduced.getpalette() or ()))
    return image
