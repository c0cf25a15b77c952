"""The morphs lab with scikit-image and pyplot."""

from io import BytesIO
from pathlib import Path

import numpy as np
from matplotlib.patches import Circle
from PIL import Image
from scipy.spatial import Delaunay
from skimage.draw import polygon
from skimage.transform import AffineTransform, warp

from tests.benchmarks.baselines.figures import page, saved, tiles

NAME, GREYS = "Collins and Hopper portraits", (0, 1)
TURN = AffineTransform(rotation=np.radians(30))


def load(_folder):
    pair = np.load(Path(__file__).parents[3] / "compute" / "datasets" / "portraits.npz")
    images = [pair[f"image_{side}"] / 255 for side in "ab"]
    return images, [pair[f"points_{side}"].astype(float) for side in "ab"]


def grid():
    return np.logical_or(*np.indices((50, 50)) % 5 == 0).astype(float)


def centred(transform, side):
    shift = AffineTransform(translation=[(side - 1) / 2] * 2)
    return shift.inverse + transform + shift


def disc(side):
    return np.hypot(*np.indices((side, side)) - (side - 1) / 2) <= 0.4 * side


def outline(axes, side):
    axes.add_patch(Circle([(side - 1) / 2] * 2, 0.4 * side, fill=False, color="skyblue"))


def mesh_warps(images, landmarks, shape, triangles):
    """Each image, with its landmarks moved to the shape.

    PiecewiseAffineTransform is slower, and would choose other triangles for each frame.
    """
    size = images[0].shape
    sources = np.zeros((len(images), 2, *size))
    for triangle in triangles:
        rows, columns = polygon(*shape[triangle].T[::-1], size)
        pixels = np.column_stack([columns, rows])
        for source, points in zip(sources, landmarks, strict=True):
            back = AffineTransform.from_estimate(shape[triangle], points[triangle])
            source[:, rows, columns] = back(pixels).T[::-1]
    return [
        warp(*each, order=1, mode="edge", clip=False) for each in zip(images, sources, strict=True)
    ]


def morph_frames(images, landmarks, times):
    triangles = Delaunay(np.mean(landmarks, axis=0)).simplices
    frames = []
    for t in times:
        a, b = mesh_warps(
            images, landmarks, landmarks[0] + t * (landmarks[1] - landmarks[0]), triangles
        )
        frames.append((1 - t) * a + t * b)
    return frames


def forward(_images, _landmarks):
    image, pixels = grid(), np.indices((50, 50))[::-1].reshape(2, -1).T
    maps = {
        "holes": TURN,
        "scale_holes": AffineTransform(scale=1.5),
        "shear_holes": AffineTransform(np.array([[1, 0.5, 0], [0, 1, 0], [0, 0, 1]])),
    }
    shown, holes = [image], {}
    for name, linear in maps.items():
        transform = centred(linear, 50)
        landed = np.floor(transform(pixels) + 0.5 + 1e-9).astype(int)
        inside = ((landed >= 0) & (landed < 50)).all(axis=1)
        warped = np.full((50, 50), np.nan)
        warped[*landed[inside].T[::-1]] = image.ravel()[inside]
        gaps = np.isnan(warped) & (warp(np.ones((50, 50)), transform.inverse) > 0.999)
        holes[name] = np.sum(gaps & disc(50))
        shown.append(
            np.where(gaps[..., None], (0.9, 0.6, 0), np.nan_to_num(warped, nan=0.85)[..., None])
        )
    (cell,) = page("Forward warping", "50×50 test grid", 4.6)
    for axes in tiles(cell, shown, 2, ["Source", *(f"{n} holes" for n in holes.values())])[1:]:
        outline(axes, 50)
    return holes, [saved()]


def round_trip(images, _landmarks):
    values, pictures = {}, []
    for name, image in (("grid", grid()), ("portrait", images[0])):
        transform = centred(TURN, len(image))
        turned = warp(image, transform.inverse, clip=False)
        back = warp(turned, transform, clip=False)
        lost = abs(back - image) * disc(len(image))
        values[f"{name}_rmse"] = np.sqrt(np.mean(lost[disc(len(image))] ** 2))
        (cell,) = page(f"Warp and undo: the {name}", NAME, 4.4)
        captions = ["Source", "Turned 30°", "Turned back", "Error (dark is more)"]
        outline(tiles(cell, [image, turned, back, -lost], 2, captions)[-1], len(image))
        pictures.append(saved())
    return values, pictures


def mesh(images, landmarks):
    mean = np.mean(landmarks, axis=0)
    triangles = Delaunay(mean).simplices
    (cell,) = page("One mesh for two faces", NAME, 4.6)
    shown = [*images, *mesh_warps(images, landmarks, mean, triangles)]
    captions = ["Collins", "Hopper", "Collins, mean shape", "Hopper, mean shape"]
    panels = tiles(cell, shown, 2, captions, GREYS)
    for axes, points in zip(panels, [*landmarks, mean, mean], strict=True):
        axes.fill(*points[triangles[19]].T, color="orange", alpha=0.75)
        axes.triplot(*points.T, triangles, "o-", color="skyblue", lw=0.75, ms=2.6, mfc="white")
    moved = np.linalg.norm(landmarks[0] - mean, axis=1).max()
    return {"triangles": len(triangles), "largest_move": moved}, [saved()]


def film(images, landmarks):
    import av  # Here, so that the other weeks' fresh scripts do not pay for it.

    *frames, halfway = morph_frames(images, landmarks, [*np.linspace(0, 1, 30), 0.5])
    video = BytesIO()
    with av.open(video, "w", format="mp4") as container:
        stream = container.add_stream("libx264", 12, {"preset": "superfast"}, width=400, height=400)
        for frame in frames:
            grey = Image.fromarray((255 * frame).astype(np.uint8))
            large = np.asarray(grey.resize((400, 400), Image.Resampling.BILINEAR))
            container.mux(stream.encode(av.VideoFrame.from_ndarray(large, "gray")))
        container.mux(stream.encode())
    above, below = page("Dissolve and morph at t = 0.5", NAME, 2.1, 1.1)
    tiles(above, [np.mean(images, axis=0), halfway], 2, ["Blend only", "Warp, then blend"], GREYS)
    shown = (0, 10, 19, 29)
    tiles(below, [frames[i] for i in shown], 4, [f"Frame {i + 1}" for i in shown], GREYS)
    return {"frames": len(frames)}, [video.getvalue(), saved()]


WEEKS = (forward, round_trip, mesh, film)
