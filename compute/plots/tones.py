"""From the labs' numbers to images whose values run from 0 to 1."""

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_rgb

from compute.maths import Array
from compute.plots.style import ORANGE


def photos(grey_levels: Array) -> Array:
    return grey_levels / 255


def ink(digits: Array) -> Array:
    """Dark ink on paper just grey enough to show where each image ends."""
    greys: Array = 0.94 * (1 - np.clip(digits, -1, 1)) / 2
    return greys


def relief(images: Array) -> Array:
    """Light above zero and dark below, each image scaled by its own largest entry."""
    greys: Array = 0.5 + images / (2 * np.abs(images).max(axis=(1, 2), keepdims=True))
    return greys


def signed(images: Array) -> Array:
    """The same, in red above zero and blue below."""
    colours: Array = colormaps["RdBu_r"](relief(images))[..., :3]
    return colours


def with_holes(image: Array, holes: Array) -> Array:
    """A forward warp, with its holes in orange and what lies beyond it in grey."""
    return np.where(holes[..., None], to_rgb(ORANGE), np.nan_to_num(image, nan=0.85)[..., None])
