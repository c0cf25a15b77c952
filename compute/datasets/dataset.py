"""The shapes that the labs' data takes."""

from dataclasses import dataclass

import numpy as np

from compute.maths import Array

DIGIT_SHAPE, FACE_SHAPE = (16, 16), (112, 92)
PEOPLE, SHOTS, TRAINING_SHOTS = 40, 10, 5


@dataclass(frozen=True, eq=False)
class Dataset:
    """Labelled images as rows of float64 pixels. Hashed by identity, so it can key a cache."""

    name: str
    practice: bool
    shape: tuple[int, int]
    """Height and width of one image."""
    train: Array
    train_labels: Array
    test: Array
    test_labels: Array
    grey_levels: bool = False
    """Whether every pixel is a whole number from 0 to 255."""

    def __post_init__(self) -> None:
        freeze(self.train, self.train_labels, self.test, self.test_labels)

    def images(self, rows: Array) -> Array:
        return rows.reshape(-1, *self.shape)


@dataclass(frozen=True, eq=False)
class Portraits:
    """Two 256×256 images in [0, 1], each with the same 40 landmarks as rows of (x, y)."""

    image_a: Array
    image_b: Array
    points_a: Array
    points_b: Array

    def __post_init__(self) -> None:
        freeze(self.image_a, self.image_b, self.points_a, self.points_b)


def freeze(*arrays: Array) -> None:
    """One copy serves every request in a process, so no request may change it."""
    for array in arrays:
        array.flags.writeable = False


def split_faces(name: str, shots: Array, *, practice: bool) -> Dataset:
    """Each person's first shots train and the rest test. People are numbered from 1."""
    rows = shots.reshape(PEOPLE, SHOTS, -1)
    train, test = (
        half.reshape(-1, rows.shape[-1]).astype(float)
        for half in np.split(rows, [TRAINING_SHOTS], axis=1)
    )
    labels = np.repeat(np.arange(1, PEOPLE + 1), TRAINING_SHOTS)
    return Dataset(name, practice, FACE_SHAPE, train, labels, test, labels, shots.dtype == np.uint8)
