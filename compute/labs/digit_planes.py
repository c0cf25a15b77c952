"""Digits as flat pieces of pixel space: a plane through each image, or one for each class."""

import numpy as np

from compute.datasets.dataset import Dataset
from compute.labs.report import Report, against, as_given, counted
from compute.labs.scoring import (
    Score,
    difference,
    error_curve,
    neighbour_score,
    pixel_neighbours,
    pixel_score,
)
from compute.maths import Array
from compute.maths.subspace import class_bases, residuals
from compute.maths.tangent import (
    MOVES,
    nearest_by_tangents,
    orthonormal,
    smooth,
    tangent_distances,
    tangents,
)
from compute.plots.charts import curves
from compute.plots.sheet import Sheet
from compute.plots.tones import ink, signed
from compute.results import Picture

LARGEST_BASIS = 50


def tangent(data: Dataset, sigma: float, shortlist: int) -> Report:
    # Paper must be 0, since that is what the blur takes to lie beyond the frame.
    train, test = (
        smooth(data.images(X + 1).astype(np.float32), sigma) for X in (data.train, data.test)
    )
    by_tangents, by_pixels = nearest_by_tangents(train, test, shortlist), pixel_neighbours(data)
    score, pixels = (Score(data, data.train_labels[found]) for found in (by_tangents, by_pixels))
    blurred = neighbour_score(data, train.reshape(len(train), -1), test.reshape(len(test), -1))
    mended, broken = (
        np.setdiff1d(pixels.wrong, score.wrong),
        np.setdiff1d(score.wrong, pixels.wrong),
    )

    pair = np.array([test[0], train[by_tangents[0]]], dtype=float)
    T, (a, b) = tangents(pair), pair.reshape(2, -1)
    Q = orthonormal(T)
    direct = np.linalg.lstsq(np.vstack(list(T)).T, a - b)[1]
    slip = difference(tangent_distances(a, Q[0], b[None], Q[1:]), direct)

    moves = Sheet("Seven small ways to change", data.name)
    moves.note("Red gains ink and blue loses it.")
    moves.tiles([*ink(pair[:1] - 1), *signed(data.images(T[0]))], 4, ["blurred", *MOVES])
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Pixel 1-NN: {pixels}",
            f"After a blur of σ = {as_given(sigma)}: {blurred}",
            f"Two-sided tangent distance, among the {shortlist} closest: {score}",
        ),
        verified=f"For one pair, the gap between planes matches np.linalg.lstsq to {slip}.",
        notice=(
            f"It mends {len(mended)} of the baseline's mistakes and adds {len(broken)}. "
            + (
                "The classifier is still 1-NN; only the distance changed, to forgive what leaves "
                "a digit the same."
                if shortlist > 1
                else "With one candidate there is nothing to choose, so that is the blur alone."
            )
        ),
        pictures=(
            moves.picture("tangents", f"A blurred digit and its tangents: {', '.join(MOVES)}."),
            _mended(data, mended[:6], by_pixels, by_tangents),
        ),
        values={**score.values, "blurred_errors": blurred.errors, "pixel_errors": pixels.errors},
    )


def _mended(data: Dataset, shown: Array, by_pixels: Array, by_tangents: Array) -> Picture:
    sheet = Sheet("Mistakes that it mends", data.name)
    sheet.note("Test digit")
    sheet.tiles(ink(data.images(data.test[shown])), 6, list(map(str, data.test_labels[shown])))
    for way, mark, found in (("pixels", "✗", by_pixels), ("tangents", "✓", by_tangents)):
        sheet.note(f"Nearest by {way}")
        captions = [f"{mark} {label}" for label in data.train_labels[found[shown]]]
        sheet.tiles(ink(data.images(data.train[found[shown]])), 6, captions)
    alt = (
        "Test digits above their nearest neighbours: of the wrong class by pixels, and of the "
        "right one by tangent distance."
    )
    return sheet.picture("mended", alt)


def subspace(data: Dataset, k: int) -> Report:
    bases = class_bases(data.train, data.train_labels, LARGEST_BASIS)
    left = residuals(data.test, bases)
    scores = {j: Score(data, row.argmin(axis=1)) for j, row in enumerate(left, start=1)}
    score, pixels = scores[k], pixel_score(data)
    Vt = np.linalg.svd(data.train[data.train_labels == 0], full_matrices=False)[2]
    direct = np.linalg.lstsq(Vt[:k].T, data.test.T)[1]

    chart = Sheet("Errors against basis size", data.name)
    curves(
        chart,
        [error_curve("Smallest residual", scores)],
        "Singular vectors for each digit, k",
        f"Errors on {len(data.test):,} test digits",
        chosen=k,
        levels={"Pixel 1-NN": pixels.errors},
    )
    sheet = Sheet("A basis for each digit", data.name)
    for j in range(min(k, 4)):
        sheet.note(f"Singular vector {j + 1}")
        # A sign is arbitrary; this one draws the first vector's paper in blue and its ink in red.
        vectors = -np.sign(bases[:, j].sum(axis=1, keepdims=True)) * bases[:, j]
        sheet.tiles(signed(data.images(vectors)), len(bases))
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"{counted(k, 'singular vector')} for each digit: {score}",
            f"Pixel 1-NN: {pixels}",
            f"It keeps {bases[:, :k].size:,} numbers; 1-NN keeps {data.train.size:,}.",
        ),
        verified=(
            "The residuals for digit 0 match np.linalg.svd with np.linalg.lstsq to "
            f"{difference(left[k - 1, :, 0], direct)}."
        ),
        notice=(
            f"It makes {against(score.errors, pixels.errors, '1-NN')} with "
            f"{bases[:, :k].size / data.train.size:.1%} of the memory. Every digit gets the same "
            "k here; whether a 1 needs as many as an 8 is a question to make your own."
        ),
        pictures=(
            chart.picture(
                "subspace-errors",
                f"Errors fall from {scores[1].errors} with one vector for each digit to "
                f"{min(s.errors for s in scores.values())} at best; 1-NN makes {pixels.errors}.",
            ),
            sheet.picture(
                "bases",
                "Leading singular vectors of the digits 0 to 9. The first looks like the digit, "
                "and any others show how it varies.",
            ),
        ),
        values={**score.values, "pixel_errors": pixels.errors},
    )
