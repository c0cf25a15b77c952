"""The eigenfaces lab's results."""

from collections.abc import Iterator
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
    codes,
    model,
    nearest_labels,
    neighbours,
    pca_results,
    uncentred,
    wrong_split,
)
from compute.checks.weeks.scores import ONE_NUMBER, PERFECT, lone_scores, neighbours_at_any_k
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

    wrong = {
        SWAPPED: lambda: predicted(_swapped(data)),
        BY_NAME: lambda: predicted(_by_name(data)),
        "city-block distance gives this. It does better here, but the baseline is Euclidean.": (
            lambda: data.train_labels[nearest_city_block(data.train, data.test)]
        ),
    }
    return [
        Result(
            "Predicted labels",
            Labels(data.test_labels.shape),
            {"pixel 1-NN": scaled(nearest_labels, data)},
            {
                TRUE_LABELS: scaled(lambda: data.test_labels),
                INDICES: scaled(neighbours, data),
                **{slip: scaled(work) for slip, work in wrong.items()},
                "these are the farthest faces' labels. Take argmin of the distances.": scaled(
                    _farthest, data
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
        *lone_scores(data, {"pixel 1-NN": partial(nearest_labels, data)}),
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
    pixel_count = right.mean.size
    half_centred = "the mean was added back, but not subtracted before projecting."
    forgetful = "the mean face was not added back after projecting."

    def rebuilt(fitted: PCA, X: Array = data.test[0]) -> Array:
        code = fitted.encode(X, FACE_KS[-1])
        return np.array([fitted.decode(code[..., :k]) for k in FACE_KS])

    def errors(fitted: PCA, X: Array = data.test) -> Array:
        top = replace(fitted, components=fitted.components[: FACE_KS[-1]])
        return np.asarray(top.reconstruction_errors(X)[at])

    def off_centre(X: Array) -> Array:
        return rebuilt(right, X + right.mean)

    mse = errors(right)
    squared = tuple(replace(scale, gain=scale.gain**2, offset=0) for scale in GREYS)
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
                half_centred: scaled(
                    lambda: mse + np.cumsum((right.components @ right.mean) ** 2)[at] / pixel_count
                ),
            },
            squared,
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
                half_centred: scaled(off_centre, data.test[0]),
                NOT_NORMALISED: scaled(lambda: rebuilt(_unnormalised(data))),
                wrong_split("this is a training face"): scaled(rebuilt, right, data.train[0]),
                **{slip: scaled(lambda fit: rebuilt(fit()), fit) for slip, fit in wrong.items()},
            },
            GREYS,
        ),
        replace(_one_face(data, 0, 50), retuned=partial(_likeliest_faces, data)),
        Result(
            "Test error",
            ONE_NUMBER,
            {f"k = {k}": scaled(np.atleast_1d, one) for k, one in zip(FACE_KS, mse, strict=True)},
            scales=squared,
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
        "only the training faces were centred. Subtract the same mean from the test faces.": cache(
            lambda: predicted(model(data), replace(data, test=data.test + model(data).mean))
        ),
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
                "raw pixels give these, as in week 1. So may a large k: try a smaller.": scaled(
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
            retuned=partial(neighbours_at_any_k, data, NUMBERING),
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
                PERFECT: scaled(np.ones, len(FACE_KS)),
                **{
                    slip: scaled(lambda work: (work() == data.test_labels).mean(axis=1), work)
                    for slip, work in wrong.items()
                },
            },
            (SAME, PERCENT),
        ),
        *lone_scores(data, {f"k = {k}": partial(nearest_labels, data, k) for k in FACE_KS[::-1]}),
    ]


def _one_face(data: Dataset, row: int, k: int) -> Result:
    key = f"person {data.test_labels[row]}, k = {k}"
    right = {key: scaled(model(data).decode, codes(data)[1][row, :k])}
    return Result("Rebuilt face", Fixed(data.test[row].shape, image=data.shape), right, {}, GREYS)


def _likeliest_faces(data: Dataset, sent: Array) -> Iterator[Result]:
    """A rebuilt face has a test face's code for k entries, and zeros after them."""
    for face, _ in Fixed(data.test[0].shape, image=data.shape).layouts(sent):
        for scale in GREYS:
            code = model(data).encode((face - scale.offset) / scale.gain)
            gaps = np.cumsum((codes(data)[1] - code) ** 2 - code**2, axis=1)
            row, last = np.unravel_index(gaps.argmin(), gaps.shape)
            yield _one_face(data, int(row), int(last) + 1)


def _farthest(data: Dataset) -> Array:
    distances = np.sum(data.train**2, axis=1) - 2 * data.test @ data.train.T
    return np.asarray(data.train_labels[distances.argmax(axis=1)])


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
