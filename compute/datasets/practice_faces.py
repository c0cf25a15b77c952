"""Generated portraits of nobody, with the size, scale and split of the ORL faces."""

from functools import cache

import numpy as np

from compute.datasets.dataset import FACE_SHAPE, PEOPLE, SHOTS, Dataset, split_faces
from compute.maths import Array


@cache
def practice_faces() -> Dataset:
    random = np.random.default_rng(0)
    shots = np.array([_sitting(random) for _ in range(PEOPLE)])
    return split_faces("practice data (generated faces)", shots, practice=True)


def _sitting(random: np.random.Generator) -> Array:
    """All the shots of one person, painted as soft ovals from the back to the front."""

    def trait(low: float, high: float) -> float:
        return random.uniform(low, high)

    def pose(spread: float) -> Array:
        return random.normal(0, spread, (SHOTS, 1, 1)).astype(np.float32)

    height, width = FACE_SHAPE
    zoom = 1 + pose(0.025)
    x = (np.arange(width, dtype=np.float32) - width / 2 + pose(1.5)) * zoom
    y = (np.arange(height, dtype=np.float32)[:, None] - height / 2 + pose(1.5)) * zoom
    image = np.full((SHOTS, height, width), trait(35, 55), np.float32)

    def oval(
        left: Array | float, down: float, wide: float, tall: Array | float, grey: Array | float
    ) -> None:
        radius = ((x - left) / wide) ** 2 + ((y - down) / tall) ** 2
        cover = np.clip((1 - radius) * min(wide / 4, 4), 0, 1)
        image[:] += cover * (grey - image)

    skin, hair, half, turn = trait(135, 195), trait(20, 115), trait(31, 38), pose(2.5)
    eyes, apart, mouth, hairline = trait(-7, -1), trait(13, 17), trait(26, 32), trait(40, 49)
    lit = skin * (1 - ((x - turn) / 65) ** 2 + x * pose(0.003))
    oval(0, 66, 55, 20, trait(40, 130))
    oval(0, 48, 20, 22, 0.7 * skin)
    oval(0, -14, half + trait(4, 9), trait(39, 46), hair)
    oval(turn / 3, 52 - hairline, half, hairline, lit)
    oval(trait(-14, 14), -43, trait(18, 32), trait(8, 17), hair)
    for side in (turn - apart, turn + apart):
        oval(side, eyes - 1, 11, 7, 0.8 * lit)
        oval(side, eyes - 8, 10, 2.4, 0.6 * hair)
        oval(side, eyes, 7, 3.2, 1.15 * skin)
        oval(side, eyes, 4, 3.6, 10)
    oval(1.3 * turn, mouth - 13, trait(7, 10), 4, 0.6 * skin)
    oval(1.3 * turn, mouth - 20, 5, 11, 1.12 * skin)
    oval(turn, mouth, trait(11, 16), 2.5 + abs(pose(1.5)), 0.5 * skin)
    grain = 4 * random.standard_normal(image.shape, np.float32)
    shots: Array = np.clip(image * (1 + pose(0.04)) + grain, 0, 255).astype(np.uint8)
    return shots
