"""Morphs and warps: from one matrix for an image to one for each triangle."""

import numpy as np

from compute.datasets.dataset import Portraits
from compute.datasets.load import grid
from compute.datasets.sources import GRID, PORTRAITS
from compute.labs.report import Report, as_given, counted, number, tiny
from compute.labs.scoring import difference, matrix_text
from compute.maths import Array, warps
from compute.maths.morph import affine_maps, corners, delaunay, mesh_warp, morph
from compute.maths.warps import about_centre, central_disc, forward_warp, inverse_warp, mix
from compute.plots.film import mp4
from compute.plots.overlays import draw_disc, draw_mesh
from compute.plots.sheet import Sheet
from compute.plots.tones import with_holes
from compute.results import Picture

FRAMES = 30


def forward(image: Array, angle: float, scale: float, shear: float) -> Report:
    R = warps.rotation(angle)
    maps = {
        f"Rotate {as_given(angle)}°": R,
        f"Scale ×{as_given(scale)}": warps.scaling(scale, scale),
        f"Shear {as_given(shear)}": warps.shear(shear),
    }
    disc = central_disc(image.shape)
    tiles, holes = [image], []
    for linear in maps.values():
        A = about_centre(linear, image.shape)
        warped = forward_warp(image, A)
        # An empty pixel is a hole only where the warped image ought to be.
        gaps = np.isnan(warped) & (inverse_warp(np.ones_like(image), A) > 0.999)
        tiles.append(with_holes(warped, gaps))
        holes.append(int(np.sum(gaps & disc)))

    captions = [f"{name}: {counted(n, 'hole')}" for name, n in zip(maps, holes, strict=True)]
    sheet = Sheet("Forward warping", GRID.name)
    sheet.note("Holes are orange, counted inside the circle.")
    for place in sheet.tiles(tiles, 2, ["Source", *captions])[1:]:
        draw_disc(sheet, place, disc)
    alt = f"A grid and three forward warps of it, with holes in orange. {'. '.join(captions)}."
    return Report(
        dataset=GRID.name,
        lines=(
            f"Holes among the central {disc.sum():,} pixels:",
            *(
                f"{name}, {matrix_text(linear)}: {count:,}"
                for (name, linear), count in zip(maps.items(), holes, strict=True)
            ),
        ),
        verified=(
            "The rotation's transpose matches np.linalg.inv to "
            f"{difference(R.T, np.linalg.inv(R))}."
        ),
        notice=(
            "Each source pixel is rounded to one place, and nothing makes sure that every place "
            "gets one. " + _why_holes(rotated=holes[0], scaled=holes[1])
        ),
        pictures=(sheet.picture("forward-warps", alt),),
        values={
            "holes": holes[0],
            "scale_holes": holes[1],
            "shear_holes": holes[2],
            "hole_share": holes[0] / int(disc.sum()),
        },
    )


def _why_holes(rotated: int, scaled: int) -> str:
    if rotated:
        return "A rotation keeps area, yet where two pixels land together a neighbour goes without."
    if scaled:
        return "This angle happens to fill them all, but enlarging has too few pixels to go round."
    return "This angle and scale happen to fill them all; try angle=30 or scale=2."


def round_trip(pair: Portraits, angle: float, trips: int) -> Report:
    grid_error, grid_picture = _warp_and_undo(grid(), GRID.name, "grid", angle, trips)
    error, picture = _warp_and_undo(pair.image_a, "Eileen Collins (NASA)", "portrait", angle, trips)

    A = about_centre(warps.rotation(angle), pair.image_a.shape)
    points = start = np.broadcast_arrays(*warps.coordinates(pair.image_a.shape))
    for _ in range(trips):
        points = warps.transform(np.linalg.inv(A), *warps.transform(A, *points))
    drift = float(np.abs(np.subtract(points, start)).max())
    undo = about_centre(warps.rotation(-angle), pair.image_a.shape)
    return Report(
        dataset=f"{GRID.name} and a portrait",
        lines=(
            f"For the portrait, A = {matrix_text(A)}",
            f"After {counted(trips, 'round trip')} of {as_given(angle)}°:",
            f"Coordinates are off by at most {tiny(drift)} pixels.",
            f"Intensities (0 to 1) are off by {grid_error:.3f} RMS on the grid "
            f"and {error:.3f} on the portrait.",
        ),
        verified=(
            f"Turning by {as_given(-angle)}° matches np.linalg.inv(A) to "
            f"{difference(undo, np.linalg.inv(A))}."
        ),
        notice=(
            "Every pixel asks where it came from, so there are no holes. "
            + (
                "The coordinates come back but the intensities don't: each warp averages four "
                "neighbours, and sharp edges suffer most."
                if grid_error > 1e-9
                else "At this angle pixels land exactly on pixels, so nothing blurs; try angle=30."
            )
        ),
        pictures=(grid_picture, picture),
        values={"grid_rmse": grid_error, "portrait_rmse": error, "coordinate_error": drift},
    )


def _warp_and_undo(
    image: Array, dataset: str, name: str, angle: float, trips: int
) -> tuple[float, Picture]:
    A, disc = about_centre(warps.rotation(angle), image.shape), central_disc(image.shape)
    back = image
    for _ in range(trips):
        back = inverse_warp(inverse_warp(back, A), np.linalg.inv(A))
    lost = np.abs(back - image) * disc
    error = float(np.sqrt(np.mean(lost[disc] ** 2)))

    sheet = Sheet(f"Warp and undo: the {name}", dataset)
    undone = "Turned back" if trips == 1 else f"After {trips} round trips"
    gain = max(round(0.25 / max(error, 0.025)), 1)
    places = sheet.tiles(
        [image, inverse_warp(image, A), back, 1 - gain * lost],
        2,
        ["Source", f"Turned {as_given(angle)}°", undone, f"Error ×{gain} (dark is more)"],
    )
    draw_disc(sheet, places[-1], disc)
    alt = (
        f"The {name}, turned by {as_given(angle)}° with no holes, then turned back, and a map of "
        f"the difference, which is {error:.3f} RMS within the central circle."
    )
    return error, sheet.picture(f"round-trip-{name}", alt)


def mesh(pair: Portraits, triangle: int) -> Report:
    mean = mix(pair.points_a, pair.points_b, 0.5)
    triangles = delaunay(mean)
    maps = affine_maps(pair.points_a, mean, triangles)
    growth = np.linalg.det(maps)
    areas = np.abs(np.linalg.det(corners(mean, triangles))) / 2
    frame = np.prod(np.ptp(mean, axis=0))
    moved = float(np.linalg.norm(pair.points_a - mean, axis=1).max())
    landed = difference(maps @ corners(pair.points_a, triangles), corners(mean, triangles))

    faces = [(pair.image_a, pair.points_a), (pair.image_b, pair.points_b)]
    sheet = Sheet("One mesh for two faces", PORTRAITS.name)
    sheet.note(f"Triangle {triangle} is filled in orange.")
    places = sheet.tiles(
        [pair.image_a, pair.image_b, *(mesh_warp(*face, mean, triangles) for face in faces)],
        2,
        ["Collins", "Hopper", "Collins, mean shape", "Hopper, mean shape"],
    )
    for place, points in zip(places, [pair.points_a, pair.points_b, mean, mean], strict=True):
        draw_mesh(sheet, place, points, triangles, triangle - 1)
    alt = (
        f"Two portraits under the same {len(triangles)} triangles, then both warped so that "
        "their eyes, noses and mouths lie in the same places."
    )
    return Report(
        dataset=PORTRAITS.name,
        lines=(
            f"{len(mean)} landmarks make {len(triangles)} Delaunay triangles.",
            f"The furthest landmark moves {moved:.1f} pixels to reach the mean.",
            f"Collins's triangle {triangle}: A = {matrix_text(maps[triangle - 1])}",
            f"Its area changes by det A = {number(growth[triangle - 1])}; "
            f"across the mesh that runs from {number(growth.min())} to {number(growth.max())}.",
        ),
        verified=(
            f"Each map lands its corners to {landed}, and the triangles' areas "
            f"add up to the frame's to {difference(areas.sum(), frame)}."
        ),
        notice=(
            "Three corners give six equations, just enough for an affine map's six unknowns. "
            "Neighbouring triangles share two corners, so they agree along the edge and no seam "
            "shows."
        ),
        pictures=(sheet.picture("mesh", alt),),
        values={
            "triangles": len(triangles),
            "largest_move": moved,
            "area_ratio": float(growth[triangle - 1]),
        },
    )


def film(pair: Portraits, t: float) -> Report:
    ends = pair.image_a, pair.image_b, pair.points_a, pair.points_b
    triangles = delaunay(mix(pair.points_a, pair.points_b, 0.5))
    times = np.linspace(0, 1, FRAMES)
    frames = film_frames(pair, triangles, times)
    shapes = mix(pair.points_a, pair.points_b, times[:, None, None])
    turns = np.sign([np.linalg.det(corners(shape, triangles)) for shape in shapes])
    flipped = int(np.any(turns != turns[0], axis=0).sum())
    gap = float(np.linalg.norm(pair.points_a - pair.points_b, axis=1).max())
    first, last = (morph(*ends, triangles, time) for time in (0, 1))
    slip = difference(np.array([first, last]), np.array([pair.image_a, pair.image_b]))

    sheet = Sheet(f"Dissolve and morph at t = {as_given(t)}", PORTRAITS.name)
    stills = [mix(pair.image_a, pair.image_b, t), morph(*ends, triangles, t)]
    sheet.tiles(stills, 2, ["Blend only", "Warp, then blend"])
    shown = np.linspace(0, FRAMES - 1, 4).round().astype(int)
    sheet.tiles([frames[i] for i in shown], 4, [f"Frame {i + 1}" for i in shown])
    story = "Eileen Collins's portrait turns into Grace Hopper's"
    alt = f"A plain blend beside the morph at t = {as_given(t)}. Below, {story} in four frames."
    return Report(
        dataset=PORTRAITS.name,
        lines=(
            f"{FRAMES} frames, each from {2 * len(triangles)} affine maps.",
            f"At t = {as_given(t)}: {1 - t:.0%} Collins and {t:.0%} Hopper, in shape and in shade.",
            f"Triangles that fold over on the way: {flipped}.",
        ),
        verified=f"At t = 0 and t = 1 the morph matches the two portraits to {slip}.",
        notice=(
            f"Matching landmarks start up to {gap:.0f} pixels apart, so midway a plain blend "
            "shows features twice. Warping both faces to one shape first leaves only shade to mix."
        ),
        pictures=(
            mp4(frames, "morph", PORTRAITS.name, f"{story} over {FRAMES} frames."),
            sheet.picture("morph-stills", alt),
        ),
        values={"frames": len(frames), "flipped": flipped, "largest_gap": gap},
    )


def film_frames(pair: Portraits, triangles: Array, times: Array) -> list[Array]:
    """Frames that are only looked at: float32 is right to a hundredth of a grey level."""
    a, b = pair.image_a.astype(np.float32), pair.image_b.astype(np.float32)
    return [morph(a, b, pair.points_a, pair.points_b, triangles, t) for t in times]
