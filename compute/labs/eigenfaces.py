"""Eigenfaces: finding face space, and rebuilding faces from it."""

import numpy as np

from compute.datasets.dataset import Dataset
from compute.labs.catalog import FACE_KS
from compute.labs.report import Report, counted
from compute.labs.scoring import difference, training_space
from compute.maths import Array
from compute.maths.discriminant import scatter
from compute.maths.lighting import ramp, side_lit
from compute.maths.pca import match_signs, pca
from compute.plots.charts import Curve, curves
from compute.plots.sheet import Sheet
from compute.plots.tones import photos, relief


def components(data: Dataset, light: int, k: int) -> Report:
    X = side_lit(data.train, data.shape, light) if light else data.train
    space = pca(X, max(k, 10))
    # LAPACK is quicker on a tall matrix, and transposing only swaps U with V.
    columns, singular, _ = np.linalg.svd((X - space.mean).T, full_matrices=False)
    Vt = columns.T
    V = space.components[:k]
    ratios = space.variances[:k] / (singular[:k] ** 2 / (len(X) - 1))
    shares = space.cumulative_variance()

    codes = space.encode(X, 10)
    within, between = scatter(codes[:, :1], data.train_labels)
    identity = float((between / (within + between)).item())
    brightness = float(_correlations(codes, X.mean(axis=1))[0])
    sideways = _correlations(codes, X @ np.sign(ramp(data.shape)))
    lamp = int(sideways.argmax()) + 1

    title = f"The top {counted(k, 'eigenface')}"
    faces = Sheet(title, data.name)
    faces.note("Mid-grey is 0; each sign is arbitrary.")
    faces.tiles(relief(data.images(V)), 5 if k <= 25 else 8, [str(i + 1) for i in range(k)])
    centring = Sheet(f"Centring, with side light {light}" if light else "Centring", data.name)
    if light:
        centring.tiles(photos(data.images(X[4:30:5])), 6)
    mean = data.images(space.mean)
    centring.tiles(
        [*photos(data.images(X[:1])), *photos(mean), *relief(data.images(X[:1]) - mean)],
        3,
        ["One face", "− the mean face", "= its centred row"],
    )
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"The Gram matrix is {len(X)}×{len(X)}; the covariance would be "
            f"{X.shape[1]:,}×{X.shape[1]:,}.",
            f"Variance kept: {shares[0]:.1%} by the first eigenface"
            + (f", {shares[k - 1]:.1%} by the top {k}." if k > 1 else "."),
            f"Eigenface 1's correlation with overall brightness: |r| = {brightness:.2f}.",
            f"Eigenface {lamp} follows side light best, with |r| = {sideways.max():.2f}.",
        ),
        verified=(
            "Up to sign, the eigenfaces match the rows of Vᵀ from np.linalg.svd to "
            f"{difference(match_signs(V, Vt[:k]), Vt[:k])}. The eigenvalues match σ²/(n − 1) to "
            f"{difference(ratios, 1)}, as a ratio."
        ),
        notice=_first_eigenface(identity, lamp, hair=not (data.practice or light)),
        pictures=(
            faces.picture(
                "eigenfaces",
                f"{title}, as ghostly grey faces."
                + (f" Number {lamp} sets left against right." if lamp <= k else ""),
            ),
            centring.picture(
                "mean-face", "One face, the blurry mean face, and what is left after subtracting."
            ),
        ),
        values={
            "first_variance": float(shares[0]),
            "variance": float(shares[k - 1]),
            "lighting_component": lamp,
            "identity_share": identity,
        },
    )


def _correlations(codes: Array, trait: Array) -> Array:
    """|r| between a trait of the faces and each of their coordinates."""
    r: Array = np.abs(np.corrcoef(trait, codes.T)[0, 1:])
    return r


def _first_eigenface(identity: float, lamp: int, *, hair: bool) -> str:
    who = f"{identity:.0%} of its variance lies between people"
    if lamp == 1:
        return (
            f"Side light has taken over the first eigenface, and {who}. PCA ranks by variation, "
            "useful or not: drop that component, or use the labels as fisherfaces does."
        )
    what = "is mostly hair and overall brightness" if hair else "still outranks side light"
    return f"The first eigenface {what}, and {who}. Try light=60 to put the lamp in first place."


def reconstruction(data: Dataset, k: int, person: int) -> Report:
    space = training_space(data)
    held_out = space.reconstruction_errors(data.test)
    # What a training face loses is the variance of the components left out.
    n, d = data.train.shape
    seen = (1 - space.cumulative_variance()) * space.variances.sum() * (n - 1) / (n * d)
    rank = len(space.components)

    first = int(np.argmax(data.test_labels == person))
    faces = data.test.take([first, first + n // 2], axis=0, mode="wrap")
    codes = space.encode(faces)
    rebuilt = space.decode(codes[:, :k])
    shortcut = difference(
        space.reconstruction_errors(faces)[k - 1], np.mean((rebuilt - faces) ** 2)
    )

    steps = (*FACE_KS, rank)
    ladder = Sheet(f"Rebuilding person {person}", data.name)
    ladder.tiles(
        photos(data.images(np.array([*(space.decode(codes[0, :j]) for j in steps), faces[0]]))),
        4,
        [*(f"k = {j}" for j in steps), "Held out"],
    )
    chart = Sheet("Error against k", data.name)
    ks = np.arange(1, rank + 1)
    lines = [Curve("Held-out faces", ks, held_out), Curve("Training faces", ks, seen)]
    curves(chart, lines, "Eigenfaces, k", "Mean squared error per pixel", chosen=k)
    pairs = np.stack([faces, rebuilt], axis=1)
    chart.tiles(photos(data.images(pairs)), 4, ["Held out", f"k = {k}"] * 2)
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            "Held-out MSE per pixel, in grey levels²:",
            *(f"k = {j}: {held_out[j - 1]:,.0f}" for j in sorted({*FACE_KS, k})),
            f"Training faces at k = {k}: {seen[k - 1]:,.0f}",
        ),
        verified=f"On two faces, the error by Pythagoras matches a full rebuild's to {shortcut}.",
        notice=(
            f"With all {rank} eigenfaces the training faces come back exactly, yet held-out ones "
            f"keep an error of {held_out[-1]:,.0f}. Part of a new photo lies outside the span of "
            "the old ones, and no k recovers it."
        ),
        pictures=(
            ladder.picture(
                "reconstructions",
                f"A held-out face rebuilt from 1 to {rank} eigenfaces, going from an average "
                "face towards the original, which is last.",
            ),
            chart.picture(
                "error-against-k",
                f"Error falls with k, to zero for training faces but only to {held_out[-1]:,.0f} "
                f"for held-out ones. Below are two faces, each beside its rebuild at k = {k}.",
            ),
        ),
        values={
            "mse": float(held_out[k - 1]),
            "train_mse": float(seen[k - 1]),
            "mse_floor": float(held_out[-1]),
        },
    )
