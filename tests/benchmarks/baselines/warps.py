"""Warps and morphs with scikit-image."""

import numpy as np
from scipy.spatial import Delaunay
from skimage.draw import polygon
from skimage.transform import AffineTransform, warp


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
