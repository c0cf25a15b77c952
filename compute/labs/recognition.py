"""Eigenfaces: naming a face by its nearest neighbour, in pixels and in face space."""

from itertools import product

import numpy as np

from compute.datasets.dataset import TRAINING_SHOTS, Dataset
from compute.labs.report import Report, against, counted
from compute.labs.scoring import (
    Score,
    difference,
    pixel_neighbours,
    pixel_score,
    scores_by_k,
    training_space,
    verify_distances,
)
from compute.maths import Array
from compute.maths.lighting import ramp
from compute.maths.neighbours import nearest_city_block, squared_distances
from compute.plots.charts import Curve, curves
from compute.plots.sheet import Sheet
from compute.plots.tones import photos
from compute.results import Picture

KS = (1, 2, 3, 5, 10, 15, 25, 50, 100, 150, 199)
# A cause is named only if undoing it removes this share of the squared difference.
TELLING_SHARE = 0.2


def baseline(data: Dataset, person: int) -> Report:
    closest = pixel_neighbours(data)
    score = Score(data, data.train_labels[closest])
    people, firsts = np.unique(data.train_labels, return_index=True)
    theirs = np.flatnonzero(data.test_labels == person)
    named = score.predicted[theirs]
    right = int(np.sum(named == person))

    everyone = Sheet(f"The {len(people)} people", data.name)
    everyone.tiles(photos(data.images(data.train[firsts])), 10)
    everyone.note(f"Held-out photos of person {person}")
    everyone.tiles(photos(data.images(data.test[theirs])), len(theirs))
    everyone.note("The nearest training photo to each")
    captions = [f"{'✓' if name == person else '✗'} {name}" for name in named]
    everyone.tiles(photos(data.images(data.train[closest[theirs]])), len(theirs), captions)
    alt = (
        f"One photo of each of {len(people)} people. Below, {len(theirs)} held-out photos of "
        f"person {person} and their nearest training photos, {right} of the right person."
    )
    (height, width), (n, d) = data.shape, data.train.shape
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"A {width}×{height} photo flattens to {d:,} numbers.",
            f"{n} photos train and {len(data.test)} are held out, {len(theirs)} of each person.",
            f"Pixel 1-NN: {score}",
            f"Person {person}: {right} of {len(theirs)} right",
        ),
        verified=verify_distances(data),
        notice=(
            f"A guess would be right {1 / len(people):.1%} of the time; plain distance, with no "
            f"idea what a face is, reaches {score.accuracy:.1%}. That is the score for face space "
            "to match with far fewer numbers."
        ),
        pictures=(everyone.picture("faces", alt),),
        values={**score.values, "pixels": d},
    )


def face_space(data: Dataset, k: int) -> Report:
    space = training_space(data)
    train, test = space.encode(data.train), space.encode(data.test)
    scores = scores_by_k(data, train, test, sorted({*KS, k}))
    score, pixels = scores[k], pixel_score(data)
    city = Score(data, data.train_labels[nearest_city_block(data.train, data.test)])
    distances = np.sqrt(squared_distances(test[:, :k], train[:, :k]))
    reasons, failures = _failures(score, distances, k)
    kept = np.linalg.norm(train[1:10] - train[0], axis=1)
    direct = np.linalg.norm(data.train[1:10] - data.train[0], axis=1)

    chart = Sheet("Accuracy against k", data.name)
    curves(
        chart,
        [Curve("Face space", list(scores), [100 * s.accuracy for s in scores.values()])],
        "Eigenfaces, k",
        "Held-out faces named correctly, %",
        chosen=k,
        levels={"Pixels": 100 * pixels.accuracy, "Pixels, city-block": 100 * city.accuracy},
        log_x=True,
    )
    alt = (
        f"Accuracy climbs from {scores[1].accuracy:.0%} at k = 1 to {scores[KS[-1]].accuracy:.0%}. "
        f"Pixels score {pixels.accuracy:.1%}, and {city.accuracy:.1%} with city-block distance."
    )
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Face space, k = {k}: {score}",
            f"Pixels: {pixels}",
            f"Pixels, city-block distance: {city}",
            *reasons,
        ),
        verified=(
            "With every eigenface, distances between training codes match np.linalg.norm on "
            f"pixels to {difference(kept, direct)}."
        ),
        notice=(
            f"With {counted(k, 'number')} a face in place of {data.train.shape[1]:,}, face space "
            f"makes {against(score.errors, pixels.errors, 'pixels')}: PCA aims to keep distances, "
            "not to improve them. Changing the distance to city-block makes "
            f"{against(city.errors, pixels.errors, 'the baseline')}."
        ),
        pictures=(chart.picture("accuracy-against-k", alt), failures),
        values={**score.values, "pixel_errors": pixels.errors, "city_block_errors": city.errors},
    )


def _failures(score: Score, distances: Array, k: int) -> tuple[list[str], Picture]:
    """The first mistake on each of three people, explained in words and shown."""
    data = score.data
    _, firsts = np.unique(data.test_labels[score.wrong], return_index=True)
    reasons, rows, captions = [], [], []
    for index in score.wrong[firsts[:3]]:
        person, away = data.test_labels[index], distances[index]
        other = away.argmin()
        own = np.where(data.train_labels == person, away, np.inf).argmin()
        shot = TRAINING_SHOTS + 1 + np.sum(data.test_labels[:index] == person)
        reasons.append(
            f"Person {person}, shot {shot}, was taken for {data.train_labels[other]}: "
            f"{_cause(data, data.test[index], data.train[own], data.train[other])}."
        )
        rows += [data.test[index], data.train[other], data.train[own]]
        captions += [
            f"Person {person}\nheld out",
            f"✗ Person {data.train_labels[other]}\n{away[other]:,.0f} away",
            f"Their own nearest\n{away[own]:,.0f} away",
        ]
    sheet = Sheet(f"Three failures at k = {k}", data.name)
    sheet.tiles(photos(data.images(np.array(rows))), 3, captions)
    alt = "Misnamed faces, each beside the wrong match and the right person's nearest photo. "
    return reasons, sheet.picture("failures", alt + " ".join(reasons))


def _cause(data: Dataset, face: Array, own: Array, other: Array) -> str:
    """Why a face is far from its owner's photo, found by trying to undo light and position."""
    gap = face - own
    if gap @ gap < np.sum((face - other) ** 2):
        return "pixels prefer their own photo, but the detail that tells was dropped"
    slope = ramp(data.shape)
    light = (gap.sum() ** 2 / len(gap) + (gap @ slope) ** 2 / (slope @ slope)) / (gap @ gap)

    image, reach = face.reshape(data.shape), 8
    padded = np.pad(own.reshape(data.shape), reach, mode="edge")
    slid = np.lib.stride_tricks.sliding_window_view(padded, data.shape)
    offsets = product(range(0, 2 * reach + 1, 2), repeat=2)
    position = 1 - min(np.sum((image - slid[offset]) ** 2) for offset in offsets) / (gap @ gap)

    if max(light, position) < TELLING_SHARE:
        return "light and position explain little, which leaves pose or expression"
    if light > position:
        return f"lighting makes {light:.0%} of the gap to their own photo"
    return f"the head moved; sliding it back closes {position:.0%} of the gap to their own photo"
