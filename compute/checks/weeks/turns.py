"""Weeks 1 and 2 of the morphs lab: one turn, applied forward and by its inverse."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from compute.checks.agreement import size
from compute.checks.kinds import AffineMaps, Fixed, warped
from compute.checks.result import Result, Scale, pixels, scaled
from compute.datasets.load import grid, portraits
from compute.labs.report import number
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
DEGREES = "degrees for radians. np.cos and np.sin take radians: convert with np.radians."
OTHER_WAY = (
    "it turns the other way. Either forward and inverse are exchanged (A for A⁻¹), or x and y are "
    "swapped: a point is (x, y), but an image is indexed [y, x]."
)


def forward(_: Path) -> list[Result]:
    image = grid()

    def other_maps(sent: Array) -> Iterator[Result]:
        yield from _retuned(_forward_warp, _angles_behind(image, _scattered, sent))
        maps = {f"scale {n / 10}": np.eye(2) * n / 10 for n in range(5, 31)}
        maps |= {f"shear {n / 10}": np.array([[1, n / 10], [0, 1]]) for n in range(-10, 11)}
        warps = {name: _scattered(image, about_centre(M, image.shape)) for name, M in maps.items()}
        # Neither the grid as it was, nor one whose lines were all written over, shows any work.
        right = {
            name: scaled(warp.copy)
            for name, warp in warps.items()
            if warp.any() and not np.array_equal(warp, image)
        }
        yield Result("Forward warp", warped(image.shape), right, scales=GREYS)

    return [
        replace(_rotation(ANGLE), retuned=lambda sent: _retuned(_rotation, _angle_of(sent))),
        replace(_forward_warp(ANGLE), retuned=other_maps),
    ]


def inverse(_: Path) -> list[Result]:
    def tunable(noun: str, image: Array, back: bool) -> Result:
        at, apply = partial(_turned, noun, image, back), partial(_apply, back, inverse_warp)
        return replace(
            at(ANGLE), retuned=lambda sent: _retuned(at, _angles_behind(image, apply, sent))
        )

    images = {"Grid": grid(), "Portrait": portraits().image_a}
    return [
        replace(_matrix(ANGLE), retuned=lambda sent: _retuned(_matrix, _angle_of(sent))),
        *(tunable(noun, image, back) for noun, image in images.items() for back in (False, True)),
    ]


def _rotation(angle: int) -> Result:
    return Result(
        "Rotation matrix",
        Fixed((2, 2), transposable=False),
        {"": scaled(rotation, angle)},
        {_backwards(angle): scaled(rotation, -angle), DEGREES: scaled(rotation, np.degrees(angle))},
    )


def _forward_warp(angle: int) -> Result:
    image = grid()
    A = about_centre(rotation(angle), image.shape)
    swap = np.eye(3)[[1, 0, 2]]
    return Result(
        "Forward warp",
        warped(image.shape),
        {
            "": scaled(_scattered, image, A),
            # Where two pixels land on one, the order of the loops decides which stays.
            "column by column": scaled(lambda: _scattered(image.T, swap @ A @ swap).T),
        },
        in_disc(
            {
                **_wrong_turns(partial(_scattered, image), image.shape, angle),
                "positions were cut down to whole numbers. Round to the nearest.": partial(
                    _scattered, image, homogeneous(np.eye(2), np.full(2, -0.5)) @ A
                ),
                "inverse for forward: this has no holes. Send each source pixel through A.": (
                    partial(inverse_warp, image, A)
                ),
                "inverse for forward: each destination pixel fetched its nearest source. "
                "Send each source pixel through A.": partial(_fetched, image, A),
                "this is the grid as it began. Write each pixel to its new place.": image.copy,
            }
        ),
        GREYS,
    )


def _matrix(angle: int) -> Result:
    shape = grid().shape
    return Result(
        "3×3 matrix",
        AffineMaps(1),
        {"": scaled(about_centre, rotation(angle), shape)},
        {slip: scaled(work) for slip, work in _wrong_turns(np.asarray, shape, angle).items()},
    )


def _turned(noun: str, image: Array, back: bool, angle: int) -> Result:
    A = about_centre(rotation(angle), image.shape)
    edges = {"": inverse_warp, "hard edge": _cut_off, "edge repeated": _clamped}
    slips: dict[str, Callable[[], Array]] = {
        **_wrong_turns(partial(_apply, back, inverse_warp, image), image.shape, angle, back),
        "forward for inverse, which leaves holes. Loop over the destination's pixels and "
        "read the source at A⁻¹p.": partial(_apply, back, _scattered, image, A),
        "each pixel took its nearest source. Blend the four around it.": partial(
            _apply, back, _fetched, image, A
        ),
        "this is the image as it began. Only a turn by a multiple of 90° comes back unblurred, "
        "and that shows no resampling: try another angle.": image.copy,
    }
    return Result(
        f"{noun}, turned and back" if back else f"{noun}, turned",
        warped(image.shape),
        {edge: scaled(_apply, back, warp, image, A) for edge, warp in edges.items()},
        in_disc(slips),
        GREYS,
        caveat=f"A round trip by {angle % 90}° comes out the same." if back and angle < 0 else "",
        names="round_?trip|undone|back" if back else "warped|turned|rotated",
    )


def _apply(back: bool, warp: Warp, image: Array, A: Array) -> Array:
    return warp(warp(image, A), np.linalg.inv(A)) if back else warp(image, A)


def _retuned(result_at: Callable[[int], Result], angles: Iterable[int]) -> Iterator[Result]:
    """A turn by −45° is right, but it is also what the commonest slip makes of 45°."""
    for angle in dict.fromkeys(signed for each in angles for signed in (abs(each), -abs(each))):
        # Against the week's own angle, the slip is by far the likelier reading.
        if angle not in {0, -ANGLE, -180}:
            result = result_at(angle)
            doubt = f"If you meant {-angle}°, {OTHER_WAY}" if angle < 0 else ""
            caveat = f"{result.caveat} {doubt}".strip()
            yield replace(result, title=f"{result.title}, at {number(angle)}°", caveat=caveat)


def _backwards(angle: int, back: bool = False) -> str:
    """A quarter turn loses nothing, so a round trip by −30° is also one by 60°."""
    also = f" or {number(90 - angle)}°" if back else ""
    return f"{OTHER_WAY} If you meant {number(-angle)}°{also}, it is right."


def _angle_of(matrix: Array) -> list[int]:
    entries = matrix.ravel()
    return [round(np.degrees(np.arctan2(-entries[1], entries[0])))]


def _angles_behind(image: Array, warp: Warp, sent: Array) -> list[int]:
    """The likeliest whole angles. A turn keeps the middle to itself, so only that is tried."""
    middle = np.s_[len(image) // 2 - 16 : len(image) // 2 + 16]
    patch, theirs = (each.reshape(image.shape)[middle, middle] for each in (image, sent))
    disc = central_disc(patch.shape)
    # In either scale of greys.
    theirs = theirs[disc] / (255 if theirs.max() > 2 else 1)

    def gap(angle: int) -> float:
        return size(warp(patch, about_centre(rotation(angle), patch.shape))[disc] - theirs)

    # A forward warp by 89° is the same as one by 90°, and the rounder angle is the likelier.
    angles = sorted(range(-179, 181), key=lambda angle: (angle % 5 != 0, abs(angle)))
    # The grid's middle looks the same after each quarter turn.
    return sorted(sorted(angles, key=gap)[:8], key=angles.index)


def _wrong_turns(
    use: Callable[[Array], Array], shape: tuple[int, ...], angle: int, back: bool = False
) -> dict[str, Callable[[], Array]]:
    turn = rotation(angle)
    matrices = {
        _backwards(angle, back): about_centre(rotation(-angle), shape),
        DEGREES: about_centre(rotation(np.degrees(angle)), shape),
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
