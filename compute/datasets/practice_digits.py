"""Generated handwriting with the size, scale and split of the USPS digits."""

from functools import cache

import numpy as np

from compute.datasets.dataset import DIGIT_SHAPE, Dataset
from compute.maths import Array

NAME = "practice data (generated digits)"
TRAIN, TEST = 7291, 2007
DOTS = 40
# The pen's route for each digit, in two hands. Each "xy" is a point on a 10×10 grid, y downwards.
ROUTES = (
    ("50 21 14 17 49 78 85 82 50 30", "60 32 15 28 49 77 84 71 40"),
    ("50 53 56 59", "32 50 53 56 59"),
    ("22 30 60 72 64 37 19 59 89", "21 50 72 66 38 18 26 57 89"),
    ("21 50 71 63 44 75 87 59 28", "20 70 53 44 75 77 49 18"),
    ("30 22 15 45 85 74 70 75 69", "60 33 15 46 86 65 60 65 69"),
    ("80 50 30 24 54 76 68 49 18", "80 41 31 33 64 77 59 28"),
    ("60 32 25 28 59 77 65 45 27", "50 23 16 39 78 86 55 47 49"),
    ("10 50 80 73 56 49", "22 20 50 80 63 56 59"),
    ("71 50 21 33 66 78 49 28 36 63 71", "60 30 22 55 77 59 38 45 72 80"),
    ("71 50 21 23 45 73 71 75 69", "70 40 12 24 54 72 75 67 49"),
)


@cache
def practice_digits() -> Dataset:
    random = np.random.default_rng(0)
    count = TRAIN + TEST
    labels, hands = random.integers(10, size=count), random.integers(2, size=count)
    routes = np.array([[_dots(route) for route in pair] for pair in ROUTES])
    pixels = _ink(_unsteady(routes[labels, hands], random), random)
    train, test = np.split(pixels, [TRAIN])
    return Dataset(NAME, True, DIGIT_SHAPE, train, labels[:TRAIN], test, labels[TRAIN:])


def _dots(route: str) -> Array:
    """Evenly spaced points along a route, centred on the origin."""
    corners = np.array([[int(x), int(y)] for x, y in map(tuple, route.split())]) - 4.5
    travelled = np.r_[0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()]
    stops = np.linspace(0, travelled[-1], DOTS)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in corners.T])


def _unsteady(dots: Array, random: np.random.Generator) -> Array:
    """Give each digit its own wobble, slant, width and place, in pixel coordinates."""
    count = len(dots)
    waves = np.cos(np.outer(np.linspace(0, np.pi, DOTS), np.arange(1, 7)))
    wobble = waves @ random.normal(0, 0.28, (count, 6, 2))
    slant = np.diag([1.35, 1.45]) + random.normal(0, [[0.18, 0.12], [0.25, 0.06]], (count, 2, 2))
    placed: Array = (dots + wobble) @ slant + random.normal(7.5, 0.45, (count, 1, 2))
    return placed


def _ink(dots: Array, random: np.random.Generator) -> Array:
    """A round blot is a column times a row, so one matrix product draws a whole stroke."""
    count = len(dots)
    nib = random.uniform(0.8, 1.3, (count, 1, 1, 1)).astype(np.float32)
    offsets = np.subtract.outer(dots, np.arange(16), dtype=np.float32) / nib
    blots = np.exp(-np.minimum(offsets**2, 30))
    ink = (blots[:, :, 1].mT @ blots[:, :, 0]).reshape(count, -1)
    # The grain keeps the corner pixels from being constant, which would make XᵀX singular.
    grain = random.normal(-0.03, 0.02, ink.shape)
    pixels: Array = (2 * np.clip(1.1 * np.tanh(ink) + grain, 0, 1) - 1).round(3)
    return pixels
