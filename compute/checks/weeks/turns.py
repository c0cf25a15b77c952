"""Weeks 1 and 2 of the morphs lab: one turn, applied forward and by its inverse."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from compute.checks.kinds import AffineMaps, Fixed, warped
from compute.checks.result import Result, Scale, pixels, scaled
from compute.datasets.load import grid, portraits
from compute.maths import Array
from compute.maths.warps import (
    about_centre,
    bilinear,
    central_disc,
    coordinates,
    forward_warp,
    homogeneous,
    inverse_warp,
    rotation,
    transform,
)

Warp = Callable[[Array, Array], Array]

ANGLE = 30
GREYS = pixels(0, 1, (0, 255))
DEGREES = "degrees for radians. np.cos and np.sin take radians: use np.radians(30)."
BACKWARDS = (
    "it turns the other way. Either forward and inverse are exchanged (A for A⁻¹), or x and y are "
    "swapped: a point is (x, y), but an image is indexed [y, x]."
)


def forward(_: Path) -> list[Result]:
    image = grid()
    A = about_centre(rotation(ANGLE), image.shape)
    swap = np.eye(3)[[1, 0, 2]]
    return [
        Result(
            "Rotation matrix",
            Fixed((2, 2), transposable=False),
            {"": scaled(rotation, ANGLE)},
            {BACKWARDS: scaled(rotation, -ANGLE), DEGREES: scaled(rotation, np.degrees(ANGLE))},
        ),
        Result(
            "Forward warp",
            warped(image.shape),
            {
                "": scaled(_scattered, image, A),
                # Where two pixels land on one, the order of the loops decides which stays.
                "column by column": scaled(lambda: _scattered(image.T, swap @ A @ swap).T),
            },
            in_disc(
                {
                    **_wrong_turns(partial(_scattered, image), image.shape),
                    "positions were cut down to whole numbers. Round to the nearest.": partial(
                        _scattered, image, homogeneous(np.eye(2), np.full(2, -0.5)) @ A
                    ),
                    "inverse for forward: this has no holes. Send each source pixel through A.": (
                        partial(inverse_warp, image, A)
                    ),
                    "inverse for forward: each destination pixel fetched its nearest source. "
                    "Send each source pixel through A.": partial(_fetched, image, A),
                }
            ),
            GREYS,
        ),
    ]


def inverse(_: Path) -> list[Result]:
    shape = grid().shape
    matrix = Result(
        "3×3 matrix",
        AffineMaps(1),
        {"": scaled(about_centre, rotation(ANGLE), shape)},
        {slip: scaled(work) for slip, work in _wrong_turns(np.asarray, shape).items()},
    )
    return [matrix, *_turned("Grid", grid()), *_turned("Portrait", portraits().image_a)]


def _turned(noun: str, image: Array) -> list[Result]:
    A = about_centre(rotation(ANGLE), image.shape)
    edges = {"": inverse_warp, "hard edge": _cut_off, "edge repeated": _clamped}

    def there_and_back(warp: Warp, A: Array) -> Array:
        return warp(warp(image, A), np.linalg.inv(A))

    def slips(apply: Callable[[Warp, Array], Array]) -> dict[str, Callable[[], Array]]:
        return {
            **_wrong_turns(partial(apply, inverse_warp), image.shape),
            "forward for inverse, which leaves holes. Loop over the destination's pixels and "
            "read the source at A⁻¹p.": partial(apply, _scattered, A),
            "each pixel took its nearest source. Blend the four around it.": partial(
                apply, _fetched, A
            ),
            "this is the image as it began; resampling would have blurred it.": image.copy,
        }

    return [
        Result(
            f"{noun}, {title}",
            warped(image.shape),
            {edge: scaled(apply, warp, A) for edge, warp in edges.items()},
            in_disc(slips(apply)),
            GREYS,
            names=names,
        )
        for title, names, apply in (
            ("turned", "warped|turned|rotated", lambda warp, A: warp(image, A)),
            ("turned and back", "round_?trip|undone|back", there_and_back),
        )
    ]


def _wrong_turns(
    use: Callable[[Array], Array], shape: tuple[int, ...]
) -> dict[str, Callable[[], Array]]:
    turn = rotation(ANGLE)
    matrices = {
        BACKWARDS: about_centre(rotation(-ANGLE), shape),
        DEGREES: about_centre(rotation(np.degrees(ANGLE)), shape),
        "it turns about the corner. Shift the centre to the origin, turn, and shift back.": (
            homogeneous(turn, np.zeros(2))
        ),
        "the centre is half a pixel off. With n pixels it is (n − 1)/2.": about_centre(
            turn, tuple(side + 1 for side in shape)
        ),
    }
    return {slip: partial(use, matrix) for slip, matrix in matrices.items()}


def in_disc(slips: dict[str, Callable[[], Array]]) -> dict[str, Callable[[Scale], Array]]:
    """A slip is told by the middle of the image, however the learner treated its edge."""

    def middle(work: Callable[[], Array]) -> Array:
        image = work()
        return np.where(central_disc(image.shape), image, np.nan)

    return {slip: scaled(middle, work) for slip, work in slips.items()}


def _scattered(image: Array, A: Array) -> Array:
    return np.nan_to_num(forward_warp(image, A))


def _sources(image: Array, A: Array) -> Array:
    return np.array(transform(np.linalg.inv(A), *coordinates(image.shape)))


def _fetched(image: Array, A: Array) -> Array:
    return bilinear(image, *np.rint(_sources(image, A)))


def _clamped(image: Array, A: Array) -> Array:
    return bilinear(image, *_sources(image, A).clip(0, len(image) - 1))


def _cut_off(image: Array, A: Array) -> Array:
    sources = _sources(image, A)
    inside = ((sources >= 0) & (sources <= len(image) - 1)).all(axis=0)
    return np.where(inside, bilinear(image, *sources), 0)
