"""The eigenfaces lab's results."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from compute.checks.kinds import Fixed, Labels
from compute.checks.result import PERCENT, SAME, Result, Scale, pixels, scaled
from compute.checks.weeks.principal import (
    INDICES,
    NOT_CENTRED,
    NOT_NORMALISED,
    TRUE_LABELS,
    model,
    nearest_labels,
    neighbours,
    pca_results,
    uncentred,
    wrong_split,
)
from compute.datasets.dataset import PEOPLE, Dataset, split_faces
from compute.datasets.load import faces
from compute.labs.catalog import FACE_KS
from compute.maths import Array
from compute.maths.neighbours import nearest, nearest_city_block
from compute.maths.pca import PCA, pca

GREYS = pixels(0, 255, (0, 1), (-1, 1))
NUMBERING = (SAME, Scale(1, -1, "numbering people from 0"))
SWAPPED = wrong_split("shots 6–10 trained and 1–5 were tested. It is the other way round")
BY_NAME = wrong_split("the shots were sorted by name, so 10.pgm came second. Sort by number")
LEAKED = wrong_split("the components were fitted on all 400 faces. Fit on shots 1–5 alone")
ALL_FACES = {
    wrong_split("these are 400 labels. Predict only shots 6–10"): lambda v: v.shape == (400,)
}


def baseline(folder: Path) -> list[Result]:
    data = faces(folder)

    def predicted(split: Dataset) -> Array:
        return np.asarray(split.train_labels[nearest(split.train, split.test)])

    return [
        Result(
            "Predicted labels",
            Labels(data.test_labels.shape),
            {"pixel 1-NN": scaled(nearest_labels, data)},
            {
                TRUE_LABELS: scaled(lambda: data.test_labels),
                INDICES: scaled(neighbours, data),
                SWAPPED: scaled(predicted, _swapped(data)),
                BY_NAME: scaled(lambda: predicted(_by_name(data))),
                "these come from city-block distance. It does better here, but the baseline is "
                "Euclidean.": scaled(
                    lambda: data.train_labels[nearest_city_block(data.train, data.test)]
                ),
            },
            NUMBERING,
            ALL_FACES,
        ),
        Result(
            "Training faces",
            Fixed(data.train.shape, image=data.shape),
            {"": scaled(lambda: data.train)},
            {
                wrong_split("these are shots 6–10, the test faces"): scaled(lambda: data.test),
                BY_NAME: scaled(lambda: _by_name(data).train),
            },
            GREYS[:2],
        ),
    ]


def components(folder: Path) -> list[Result]:
    return pca_results(faces(folder), GREYS, "Eigenfaces")


def reconstruction(folder: Path) -> list[Result]:
    data = faces(folder)
    right, at = model(data), np.array(FACE_KS) - 1
    wrong = {
        NOT_CENTRED: cache(lambda: uncentred(data.train, FACE_KS[-1])),
        "the mean was not subtracted before projecting, nor added back after.": lambda: replace(
            right, mean=np.zeros_like(right.mean)
        ),
        LEAKED: cache(partial(_leaked, data)),
    }
    forgetful = "the mean face was not added back after projecting."

    def rebuilt(fitted: PCA, X: Array = data.test[0]) -> Array:
        code = fitted.encode(X, FACE_KS[-1])
        return np.array([fitted.decode(code[..., :k]) for k in FACE_KS])

    def errors(fitted: PCA, X: Array = data.test) -> Array:
        top = replace(fitted, components=fitted.components[: FACE_KS[-1]])
        return np.asarray(top.reconstruction_errors(X)[at])

    mse = errors(right)
    return [
        Result(
            "Test errors",
            Fixed((len(FACE_KS),)),
            {"": scaled(lambda: mse)},
            {
                "these are summed over pixels. Take the mean.": scaled(
                    lambda: mse * right.mean.size
                ),
                "these are root errors. Leave them squared.": lambda scale: np.sqrt(scale(mse)),
                wrong_split("these are the training faces' errors. Rebuild shots 6–10"): scaled(
                    errors, right, data.train
                ),
                **{slip: scaled(lambda fit: errors(fit()), fit) for slip, fit in wrong.items()},
                forgetful: scaled(lambda: _errors_without_mean(right, data.test)[at]),
            },
            tuple(replace(scale, gain=scale.gain**2, offset=0) for scale in GREYS),
            {
                NOT_NORMALISED.replace("the directions are right, but", "errors this large mean"): (
                    lambda values: values.shape == (len(FACE_KS),) and values.min() > 1e9
                )
            },
        ),
        Result(
            "First test face, rebuilt",
            Fixed((len(FACE_KS), right.mean.size), image=data.shape),
            {"": scaled(rebuilt, right)},
            {
                forgetful: scaled(lambda: rebuilt(right) - right.mean),
                NOT_NORMALISED: scaled(lambda: rebuilt(_unnormalised(data))),
                wrong_split("this is a training face"): scaled(rebuilt, right, data.train[0]),
                **{slip: scaled(lambda fit: rebuilt(fit()), fit) for slip, fit in wrong.items()},
            },
            GREYS,
        ),
    ]


def recognition(folder: Path) -> list[Result]:
    data = faces(folder)

    def predicted(fitted: PCA, split: Dataset = data) -> Array:
        train, test = (fitted.encode(X, FACE_KS[-1]) for X in (split.train, split.test))
        return np.array([split.train_labels[nearest(train[:, :k], test[:, :k])] for k in FACE_KS])

    right = np.array([nearest_labels(data, k) for k in FACE_KS])
    wrong = {
        NOT_NORMALISED: cache(lambda: predicted(_unnormalised(data))),
        NOT_CENTRED: cache(lambda: predicted(uncentred(data.train, FACE_KS[-1]))),
        LEAKED: cache(lambda: predicted(_leaked(data))),
        SWAPPED: cache(lambda: predicted(pca(data.test, FACE_KS[-1]), _swapped(data))),
    }
    hits = (right == data.test_labels).mean(axis=1)
    return [
        Result(
            "Predicted labels",
            Labels(data.test_labels.shape),
            {f"k = {k}": scaled(nearest_labels, data, k) for k in FACE_KS},
            {
                TRUE_LABELS: scaled(lambda: data.test_labels),
                "these come from raw pixels, as in week 1. Project the faces first.": scaled(
                    nearest_labels, data
                ),
                **{
                    f"at k = {k}, {slip}": scaled(lambda work, row: work()[row], work, row)
                    for slip, work in wrong.items()
                    for row, k in enumerate(FACE_KS)
                },
            },
            NUMBERING,
            ALL_FACES,
        ),
        Result(
            "Score at each k",
            Fixed((len(FACE_KS),)),
            {
                "accuracy": scaled(lambda: hits),
                "error rate": scaled(lambda: 1 - hits),
                "errors": lambda _: np.rint((1 - hits) * len(data.test)),
            },
            {
                wrong_split("only faces that were trained on score this well"): scaled(
                    np.ones, len(FACE_KS)
                ),
                **{
                    slip: scaled(lambda work: (work() == data.test_labels).mean(axis=1), work)
                    for slip, work in wrong.items()
                },
            },
            (SAME, PERCENT),
        ),
    ]


def _swapped(data: Dataset) -> Dataset:
    return replace(data, train=data.test, test=data.train)


def _by_name(data: Dataset) -> Dataset:
    shots = np.hstack([X.reshape(PEOPLE, -1, X.shape[1]) for X in (data.train, data.test)])
    order = sorted(range(shots.shape[1]), key=lambda shot: str(shot + 1))
    return split_faces(data.name, shots[:, order], practice=data.practice)


def _leaked(data: Dataset) -> PCA:
    return pca(np.vstack([data.train, data.test]), FACE_KS[-1])


def _unnormalised(data: Dataset) -> PCA:
    right = model(data)
    lengths = np.sqrt(right.variances * (len(data.train) - 1))
    return replace(right, components=right.components * lengths[:, None])


def _errors_without_mean(fitted: PCA, X: Array) -> Array:
    """‖x − V_k c‖² = ‖x‖² − 2c·V_kᵀx + ‖c‖², where c is the code of the centred face."""
    code = fitted.encode(X)
    change = np.sum(code**2 - 2 * code * (X @ fitted.components.T), axis=0).cumsum()
    return np.asarray((np.vdot(X, X) + change) / X.size)
