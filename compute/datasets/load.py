"""Each data set as arrays, read once per process. Practice data stands in for absent files."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from PIL import Image

from compute.datasets.dataset import DIGIT_SHAPE, PEOPLE, SHOTS, Dataset, Portraits, split_faces
from compute.datasets.practice_digits import practice_digits
from compute.datasets.practice_faces import practice_faces
from compute.datasets.sources import ORL, PORTRAITS, USPS, Source, missing
from compute.maths import Array


def load(source: Source, folder: Path) -> object:
    """The data behind a source, as its own loader below gives it."""
    if source.files:
        return {USPS: digits, ORL: faces}[source](folder)
    return portraits() if source == PORTRAITS else grid()


def digits(folder: Path) -> Dataset:
    """7291 digits to train and 2007 to test, with pixels from −1 (paper) to 1 (ink)."""
    return practice_digits() if missing(folder, USPS) else _usps(folder)


def faces(folder: Path) -> Dataset:
    """200 faces to train and 200 to test, ordered by person and shot, in grey levels to 255."""
    return practice_faces() if missing(folder, ORL) else _orl(folder)


@cache
def portraits() -> Portraits:
    with (files(__package__) / "portraits.npz").open("rb") as stream, np.load(stream) as saved:
        return Portraits(
            saved["image_a"] / 255,
            saved["image_b"] / 255,
            saved["points_a"].astype(float),
            saved["points_b"].astype(float),
        )


def grid() -> Array:
    """A 50×50 image of zeros in which every fifth row and column is 1."""
    image = np.zeros((50, 50))
    image[::5] = image[:, ::5] = 1
    return image


@lru_cache(maxsize=1)
def _usps(folder: Path) -> Dataset:
    train, test = (np.loadtxt(folder / file.name) for file in USPS.files)
    return Dataset(
        USPS.name,
        practice=False,
        shape=DIGIT_SHAPE,
        train=train[:, 1:].copy(),
        train_labels=train[:, 0].astype(int),
        test=test[:, 1:].copy(),
        test_labels=test[:, 0].astype(int),
    )


@lru_cache(maxsize=1)
def _orl(folder: Path) -> Dataset:
    with ZipFile(folder / ORL.files[0].name) as archive:
        shots = [
            np.asarray(Image.open(archive.open(f"s{person}/{shot}.pgm")))
            for person in range(1, PEOPLE + 1)
            for shot in range(1, SHOTS + 1)
        ]
    return split_faces(ORL.name, np.array(shots), practice=False)
