"""Beyond eigenfaces: using the labels, moving between codes, and bending the space."""

import numpy as np

from compute.datasets.dataset import Dataset
from compute.labs.recognition import KS
from compute.labs.report import Report, against, as_given, counted, number
from compute.labs.scoring import (
    difference,
    error_curve,
    neighbour_score,
    scores_by_k,
    training_space,
)
from compute.maths.discriminant import discriminants, scatter
from compute.maths.kernel import gaussian_kernel, kernel_pca
from compute.maths.neighbours import squared_distances
from compute.maths.pca import match_signs
from compute.maths.warps import mix
from compute.plots.charts import curves
from compute.plots.sheet import Sheet
from compute.plots.tones import photos, relief


def fisherfaces(data: Dataset, k: int) -> Report:
    space = training_space(data)
    train, test = space.encode(data.train), space.encode(data.test)
    ks = sorted({10, 20, 30, 40, 50, 60, 80, 100, 120, 140, 160, k})
    Ws = {j: discriminants(train[:, :j], data.train_labels) for j in ks}
    fisher = {j: neighbour_score(data, train[:, :j] @ W, test[:, :j] @ W) for j, W in Ws.items()}
    plain = scores_by_k(data, train, test, ks)
    within, _ = scatter(train[:, :k] @ Ws[k], data.train_labels)

    sheet = Sheet("Fisherfaces", data.name)
    sheet.note(f"The first five, from {k} components")
    sheet.tiles(relief(data.images(Ws[k].T[:5] @ space.components[:k])), 5)
    lines = [error_curve("PCA, then LDA", fisher), error_curve("PCA alone", plain)]
    curves(sheet, lines, "Components kept, k", f"Errors on {len(test)} held-out faces", chosen=k)
    alt = (
        "Five ghostly fisherfaces, above a chart of errors against k. At "
        f"k = {ks[-1]}, LDA makes {fisher[ks[-1]].errors} and PCA alone {plain[ks[-1]].errors}."
    )
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"PCA to {k} dimensions, then LDA to {len(within)}.",
            f"Fisherfaces: {fisher[k]}",
            f"Eigenfaces: {plain[k]}",
        ),
        verified=(
            "In Fisher's coordinates the scatter within people is the identity, to "
            f"{difference(within, np.eye(len(within)))}."
        ),
        notice=(
            f"Using the labels makes {against(fisher[k].errors, plain[k].errors, 'PCA alone')}. "
            f"At k = {ks[-1]} it makes {fisher[ks[-1]].errors} in all: with so few photos of each "
            "person, LDA finds directions in which they agree only by chance."
        ),
        pictures=(sheet.picture("fisherfaces", alt),),
        values={**fisher[k].values, "pca_errors": plain[k].errors, "directions": len(within)},
    )


def blend(data: Dataset, t: float, first: int, second: int, k: int) -> Report:
    space = training_space(data, k)
    codes = space.encode(data.train)
    a, b = (codes[np.argmax(data.train_labels == person)] for person in (first, second))
    code = mix(a, b, t)
    face, ends = space.decode(code), space.decode(np.array([a, b]))
    away = np.linalg.norm(codes - code, axis=1)
    # Halfway, both ends are equally near, and rounding must not choose between them.
    named, *tied = np.unique(data.train_labels[np.isclose(away, away.min())]).tolist()
    verdict = (
        f"finds a tie between persons {named} and {tied[0]}"
        if tied
        else f"names the blend as person {named}"
    )
    distance = float(np.linalg.norm(a - b))

    sheet = Sheet(f"From person {first} to person {second}", data.name)
    sheet.tiles(
        photos(data.images(np.array([ends[0], face, ends[1]]))),
        3,
        [f"Person {first}", f"t = {as_given(t)}", f"Person {second}"],
    )
    times = np.linspace(0, 1, 6)
    path = space.decode(mix(a, b, times[:, None]))
    sheet.tiles(photos(data.images(path)), len(times), [number(time) for time in times])
    alt = f"Person {first} fades into person {second} along a straight line between their codes."
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Each face is {counted(k, 'number')}; the two codes are {distance:,.0f} apart.",
            f"At t = {as_given(t)}, 1-NN {verdict}.",
        ),
        verified=(
            "Blending the codes matches blending the rebuilt faces to "
            f"{difference(face, mix(ends[0], ends[1], t))}."
        ),
        notice=(
            "Decoding is affine, so a straight line between codes is only a cross-dissolve: "
            "features fade and never move. Moving them takes the warp from the morphs lab."
        ),
        pictures=(sheet.picture("blend", alt),),
        values={"nearest_person": named, "distance": distance},
    )


def kernel(data: Dataset, gamma: float, k: int) -> Report:
    space = training_space(data)
    X, Z = data.train - space.mean, data.test - space.mean
    among, across = squared_distances(X, X), squared_distances(Z, X)
    unit = among.mean()
    K_train, K_test = (gaussian_kernel(D / unit, gamma) for D in (among, across))
    ks = sorted({*KS, k})
    bent = scores_by_k(data, *kernel_pca(K_train, K_test, ks[-1]), ks)
    codes = space.encode(data.test)
    plain = scores_by_k(data, space.encode(data.train), codes, ks)
    _, linear = kernel_pca(X @ X.T, Z @ X.T, k)
    slip = difference(match_signs(linear.T, codes.T[:k]), codes.T[:k])

    sheet = Sheet(f"Kernel PCA with γ = {as_given(gamma)}", data.name)
    lines = [error_curve("Gaussian kernel", bent), error_curve("Plain PCA", plain)]
    curves(
        sheet, lines, "Components, k", f"Errors on {len(Z)} held-out faces", chosen=k, log_x=True
    )
    outcome = against(bent[k].errors, plain[k].errors, "plain PCA")
    alt = f"Errors against k for kernel PCA and plain PCA. At k = {k} the kernel makes {outcome}."
    return Report(
        dataset=data.name,
        practice=data.practice,
        lines=(
            f"Similarity is exp(−γd²/m), where m = {unit:,.0f} is the mean d².",
            f"Kernel PCA, k = {k}: {bent[k]}",
            f"Plain PCA: {plain[k]}",
        ),
        verified=f"With dot products as the kernel, the codes match PCA's up to sign, to {slip}.",
        notice=(
            f"Here the kernel makes {outcome}. A small γ gives plain PCA back, and a large one "
            "leaves each photo similar to little but itself."
        ),
        pictures=(sheet.picture("kernel-pca", alt),),
        values={**bent[k].values, "pca_errors": plain[k].errors},
    )
