from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from compute.plots.png import png

RAMP = np.tile(np.arange(256, dtype=np.uint8), (8, 1))


def decoded(pixels, mode):
    return np.asarray(Image.open(BytesIO(png(pixels))).convert(mode), dtype=int)


def test_a_grey_picture_loses_nothing():
    assert np.array_equal(decoded(RAMP, "L"), RAMP)


@pytest.mark.parametrize("colour", [(230, 159, 0), (9, 9, 200), (200, 9, 9), (0, 0, 0)])
def test_greys_stay_smooth_beside_a_colour_and_white_stays_white(colour):
    pixels = np.dstack([RAMP, RAMP, RAMP, np.full_like(RAMP, 255)])
    pixels[0, :, :3] = colour
    back = decoded(pixels, "RGBA")
    assert np.abs(back - pixels).max() <= 1
    assert back[1, -1].tolist() == [255] * 4


def test_a_colour_scale_keeps_its_shades():
    pixels = np.dstack([RAMP, RAMP // 2, 255 - RAMP, np.full_like(RAMP, 255)])
    assert np.abs(decoded(pixels, "RGBA") - pixels).max() < 16
