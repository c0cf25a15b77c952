"""Handwritten digits: the baseline, their components, two classifiers and their mistakes."""

import numpy as np

from compute.datasets.dataset import Dataset
from compute.labs.catalog import DIGIT_KS
from compute.labs.report import Report, against, counted, number
from compute.labs.scoring import (
    Score,
    difference,
    error_curve,
    linear_scores,
    pixel_score,
    scores_by_k,
    training_space,
    verify_distances,
)
from compute.maths import Array
from compute.maths.confusion import confusion_matrix, worst_pair
from compute.maths.least_squares import least_squares, one_hot, predict, scores
from compute.plots.charts import Curve, curves
from compute.plots.confusion import confusion_table
from compute.plots.sheet import Sheet
from compute.plots.tones import ink, signed
from compute.results import Picture


def baseline(data: Dataset, seed: int) -> Report:
    score = pixel_score(data)
    n, d = data.train.shape
    shown = np.random.default_rng(seed).choice(n, 100, replace=False)
    sheet = Sheet("100 random training digits", data.name)
    sheet.tiles(ink(data.images(data.train[shown])), 10)
    first_row = " ".join(map(str, data.train_labels[shown[:10]]))
    alt = f"A ten by ten grid of handwritten digits. The first row reads {first_row}."
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"{n:,} digits train and {len(data.test):,} test; each is {d} numbers.",
            f"Pixel 1-NN: {score}",
        ),
        verified=verify_distances(data),
        notice=(
            f"Copying the label of the closest digit scores {score.accuracy:.1%} with no training "
            f"at all. The price is keeping {data.train.size:,} numbers and searching them for "
            "every answer."
        ),
        pictures=(sheet.picture("digits", alt),),
        values=score.values,
    )


def components(data: Dataset, k: int) -> Report:
    space = training_space(data)
    shares, errors = space.cumulative_variance(), space.reconstruction_errors(data.test)
    needed = int(np.searchsorted(shares, 0.9)) + 1
    ks = sorted({*DIGIT_KS, k})
    spread = space.encode(data.train, 20).var(axis=0, ddof=1)

    top = Sheet("The top 20 components", data.name)
    top.note("Red adds ink and blue takes it away.")
    top.tiles(signed(data.images(space.components[:20])), 5, [str(i + 1) for i in range(20)])
    rebuilt = Sheet("Test digits, rebuilt", data.name)
    samples = data.test[np.unique(data.test_labels, return_index=True)[1]]
    rows = {f"k = {j}": space.decode(space.encode(samples, j)) for j in ks} | {"Original": samples}
    for label, row in rows.items():
        rebuilt.note(label)
        rebuilt.tiles(ink(data.images(row)), len(row))
    chart = Sheet("Cumulative variance", data.name)
    curve = Curve("Variance kept", np.arange(1, len(shares) + 1), 100 * shares)
    curves(chart, [curve], "Components, k", "Share of the variance, %", chosen=k)
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=tuple(
            f"k = {j}: {shares[j - 1]:.1%} of the variance, test MSE {errors[j - 1]:.3f}"
            for j in ks
        ),
        verified=(
            "The variance along each of the top 20 components matches its eigenvalue to "
            f"{difference(spread, space.variances[:20])}."
        ),
        notice=(
            f"{needed} of the {len(shares)} directions hold 90% of the variance, because "
            "neighbouring pixels are inked together. The first components are broad strokes, and "
            "later ones add finer detail."
        ),
        pictures=(
            top.picture("components", "Twenty red and blue patterns, from broad strokes to fine."),
            rebuilt.picture(
                "reconstructions",
                f"The digits 0 to 9 rebuilt from {', '.join(map(str, ks))} components, sharper "
                "in each row, with the originals last.",
            ),
            chart.picture("variance", f"Variance kept rises steeply, passing 90% at k = {needed}."),
        ),
        values={
            "variance": float(shares[k - 1]),
            "mse": float(errors[k - 1]),
            "components_for_90": needed,
        },
    )


def classifiers(data: Dataset, k: int) -> Report:
    Y = one_hot(data.train_labels)
    W = least_squares(data.train, Y)
    linear, pixels = Score(data, predict(data.test, W)), pixel_score(data)
    slip = difference((Y - scores(data.train, W)).T @ data.train / len(Y), 0)

    ks = sorted({*DIGIT_KS, k})
    space = training_space(data, ks[-1])
    train, test = space.encode(data.train), space.encode(data.test)
    neighbours = scores_by_k(data, train, test, ks)
    # The codes are uncorrelated, so dropping some leaves the weights of the rest as they are.
    U = least_squares(train, Y)
    fitted = {j: Score(data, predict(test[:, :j], np.vstack([U[:j], U[-1]]))) for j in ks}

    sheet = Sheet("Do fewer dimensions help?", data.name)
    curves(
        sheet,
        [error_curve("Least squares", fitted), error_curve("1-NN", neighbours)],
        "Principal components, k",
        f"Errors on {len(test):,} test digits",
        chosen=k,
        levels={"Least squares, pixels": linear.errors, "1-NN, pixels": pixels.errors},
    )
    outcome = (
        f"With {counted(k, 'component')}, 1-NN makes "
        f"{against(neighbours[k].errors, pixels.errors, 'on pixels')}, and least squares makes "
        f"{against(fitted[k].errors, linear.errors, 'on pixels')}."
    )
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Least squares, pixels: {linear}",
            f"Least squares, k = {k}: {fitted[k]}",
            f"1-NN, pixels: {pixels}",
            f"1-NN, k = {k}: {neighbours[k]}",
        ),
        verified=f"The residuals are orthogonal to every pixel column: Xᵀr/n = 0, to {slip}.",
        notice=f"{outcome} Dropping directions helps only when they hold more noise than signal.",
        pictures=(sheet.picture("errors-against-k", f"Test errors against k. {outcome}"),),
        values={
            **linear.values,
            "pca_errors": fitted[k].errors,
            "neighbour_errors": neighbours[k].errors,
            "pixel_neighbour_errors": pixels.errors,
        },
    )


def mistakes(data: Dataset, seed: int) -> Report:
    S = linear_scores(data)
    linear, pixels = Score(data, S.argmax(axis=1)), pixel_score(data)
    (a, b, mixed), linear_table = _confusion("Least squares", linear)
    (c, d, near_mixed), pixel_table = _confusion("1-NN", pixels)
    shown = np.random.default_rng(seed).choice(linear.wrong, 10, replace=False)
    second = float(np.mean(S[linear.wrong].argsort()[:, -2] == data.test_labels[linear.wrong]))
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Least squares: {linear}",
            f"No pair is worse than {a}↔{b}, mixed up {mixed} times.",
            f"1-NN: {pixels}",
            f"No pair is worse than {c}↔{d}, mixed up {near_mixed} times.",
        ),
        verified=(
            "One-hot targets and a bias make each digit's ten scores add up to 1; they do, to "
            f"{difference(S.sum(axis=1), 1)}."
        ),
        notice=(
            f"In {second:.0%} of its mistakes, least squares had the true digit in second place. "
            f"Its scores run from {number(S.min())} to {number(S.max())}, so they rank the digits "
            "but are not probabilities."
        ),
        pictures=(linear_table, pixel_table, _scored(data, S, shown)),
        values={
            **linear.values,
            "worst_pair_errors": mixed,
            "neighbour_worst_pair_errors": near_mixed,
            "second_place_share": second,
        },
    )


def _confusion(method: str, score: Score) -> tuple[tuple[int, int, int], Picture]:
    counts = confusion_matrix(score.data.test_labels, score.predicted)
    a, b, _ = pair = worst_pair(counts)
    sheet = Sheet(f"{method}: confusion matrix", score.data.name)
    sheet.note(f"The worst pair, {a}↔{b}, is boxed.")
    confusion_table(sheet, counts, (a, b))
    alt = (
        f"{method}: true digits in rows and predictions in columns. Times that {a} was called "
        f"{b}: {counts[a, b]}. Times that {b} was called {a}: {counts[b, a]}."
    )
    return pair, sheet.picture(f"confusion-{method.lower().replace(' ', '-')}", alt)


def _scored(data: Dataset, S: Array, shown: Array) -> Picture:
    cases = list(zip(S[shown], data.test_labels[shown], S[shown].argmax(axis=1), strict=True))
    captions = [
        f"{true}: {row[true]:z.2f}\n{called}: {row[called]:.2f}".replace("-", "−")
        for row, true, called in cases
    ]
    sheet = Sheet("Ten least-squares mistakes", data.name)
    sheet.note("The true digit's score, then the winner's")
    sheet.tiles(ink(data.images(data.test[shown])), 5, captions)
    story = ", ".join(f"{true} read as {called}" for _, true, called in cases)
    return sheet.picture("mistakes", f"Ten misread digits with their scores: {story}.")
