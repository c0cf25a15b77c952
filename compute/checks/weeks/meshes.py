"""Weeks 3 and 4 of the morphs lab: two portraits on one mesh."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from compute.checks.kinds import AffineMaps, Fixed, Frames, Triangles, warped
from compute.checks.result import Result, Scale, scaled
from compute.checks.weeks.turns import GREYS, in_disc
from compute.datasets.load import portraits
from compute.maths import Array
from compute.maths.morph import (
    affine_maps,
    delaunay,
    mesh_warp,
    morph,
    piecewise_warp,
    runs_of_pixels,
)
from compute.maths.warps import mix

SWAPPED = "x and y are swapped. A landmark is (x, y), but an image is indexed [y, x]."
EXCHANGED = "forward for inverse: the source and destination meshes have changed places."
FORWARD = "forward for inverse. To fill a pixel, map it from the new mesh back to the portrait."


def mesh(_: Path) -> list[Result]:
    both = portraits()
    mean, triangles = _mean_mesh()
    ends = {"A": (both.image_a, both.points_a), "B": (both.image_b, both.points_b)}
    maps = {}
    warps: dict[str, Callable[[], Array]] = {}
    for end, (image, points) in ends.items():
        backwards = "forward for inverse: these lead from the mean mesh to the portrait."
        maps[f"for {end}, {backwards}"] = scaled(affine_maps, mean, points, triangles)
        maps[f"for {end}, {SWAPPED}"] = scaled(
            affine_maps, points[:, ::-1], mean[:, ::-1], triangles
        )
        warps[f"for {end}, {FORWARD}"] = partial(_mesh_warp_forwards, image, points, mean)
        warps[f"for {end}, {EXCHANGED}"] = partial(mesh_warp, image, mean, points, triangles)
        warps[f"for {end}, {SWAPPED}"] = partial(
            mesh_warp, image, points[:, ::-1], mean[:, ::-1], triangles
        )
        warps[f"portrait {end} has not moved."] = image.copy
    return [
        Result(
            "Mean mesh",
            Fixed(mean.shape),
            {"": lambda _: mean},
            {SWAPPED: lambda _: mean[:, ::-1]},
        ),
        Result(
            "Triangles",
            Triangles(len(triangles)),
            {"": lambda _: triangles},
            {
                f"these come from portrait {end}'s landmarks. Triangulate the mean mesh.": scaled(
                    delaunay, points
                )
                for end, (_, points) in ends.items()
            },
        ),
        Result(
            "Affine maps",
            AffineMaps(len(triangles)),
            {
                end: scaled(affine_maps, points, mean, triangles)
                for end, (_, points) in ends.items()
            },
            maps,
        ),
        Result(
            "Portrait on the mean mesh",
            warped(both.image_a.shape),
            {end: scaled(mesh_warp, *pair, mean, triangles) for end, pair in ends.items()},
            in_disc(warps),
            GREYS,
        ),
    ]


def frames(_: Path) -> list[Result]:
    both = portraits()
    a, b, triangles = both.image_a, both.image_b, _mean_mesh()[1]
    ends = ((a, both.points_a), (b, both.points_b))

    def blended(warp: Callable[..., Array], t: float, weight: float) -> Array:
        shape = mix(both.points_a, both.points_b, t)
        first, second = (warp(image, points, shape) for image, points in ends)
        return mix(first, second, weight)

    right = partial(morph, a, b, both.points_a, both.points_b, triangles)
    slips: dict[str, Callable[[float], Array]] = {
        "this is a cross-dissolve alone. Warp both to the shape at t first.": partial(mix, a, b),
        FORWARD: lambda t: blended(_mesh_warp_forwards, t, t),
        EXCHANGED: lambda t: blended(lambda image, a, b: mesh_warp(image, b, a, triangles), t, t),
        SWAPPED: partial(morph, a, b, both.points_a[:, ::-1], both.points_b[:, ::-1], triangles),
        "the weights are exchanged. A gets 1 − t and B gets t.": lambda t: blended(
            partial(mesh_warp, triangles=triangles), t, 1 - t
        ),
        "the frames run from B to A. At t = 0 the frame is A.": lambda t: right(1 - t),
    }

    others = {f"t = {step / 20}": scaled(right, step / 20) for step in range(1, 20)}

    def moving(frame: Callable[[float], Array]) -> Callable[[Scale], Callable[[float], Array]]:
        return lambda scale: lambda t: scale(frame(t))

    return [
        Result(
            "Frame at t = 0.5",
            warped(a.shape),
            {"": scaled(right, 0.5)},
            in_disc({slip: partial(frame, 0.5) for slip, frame in slips.items()}),
            GREYS,
            retuned=lambda _: [Result("Frame", warped(a.shape), others, scales=GREYS)],
        ),
        Result(
            "Frames",
            Frames(a.shape),
            {"": moving(right)},
            {slip: moving(frame) for slip, frame in slips.items()},
            GREYS,
        ),
    ]


@lru_cache(maxsize=1)
def _mean_mesh() -> tuple[Array, Array]:
    mean = mix(portraits().points_a, portraits().points_b, 0.5)
    return mean, delaunay(mean)


def _mesh_warp_forwards(image: Array, source: Array, destination: Array) -> Array:
    """Each destination triangle filled through its map, where the inverse belongs."""
    triangles = _mean_mesh()[1]
    maps = affine_maps(source, destination, triangles)
    return piecewise_warp(image, maps, runs_of_pixels(destination, triangles, image.shape))
