"""A lamp beside the face, modelled as a ramp of brightness across the image."""

import numpy as np

from compute.maths import Array


def ramp(shape: tuple[int, int]) -> Array:
    """A flattened image that runs from −1 at the left edge to 1 at the right."""
    height, width = shape
    return np.tile(np.linspace(-1, 1, width), height)


def side_lit(X: Array, shape: tuple[int, int], strength: float) -> Array:
    """Add a random multiple of the ramp to each row, with this standard deviation."""
    lamps = np.random.default_rng(0).normal(0, strength, len(X))
    lit: Array = X + np.outer(lamps, ramp(shape))
    return lit
