"""The faces lab with scikit-learn and pyplot."""

from zipfile import ZipFile

import numpy as np
from PIL import Image
from skimage.util import montage
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances, pairwise_distances_argmin

from tests.benchmarks.baselines.figures import chart, page, saved, tiles

NAME, GREYS = "ORL faces", (0, 255)


def load(folder):
    with ZipFile(folder / "att_faces.zip") as archive:
        names = (f"s{person}/{shot}.pgm" for person in range(1, 41) for shot in range(1, 11))
        shots = np.array([Image.open(archive.open(name)) for name in names], float)
    halves = shots.reshape(40, 2, 5, -1).swapaxes(0, 1).reshape(2, 200, -1)
    return *halves, np.repeat(np.arange(1, 41), 5)


def images(rows):
    return np.reshape(rows, (-1, 112, 92))


def baseline(X, T, y):
    closest = pairwise_distances_argmin(T, X)
    above, middle, below = page("The 40 people", NAME, 2.2, 1.2, 1.2)
    tiles(above, [montage(images(X[::5]), 255, grid_shape=(4, 10), padding_width=6)], 1, [""])
    tiles(middle, images(T[y == 17]), 5, [""] * 5, GREYS)
    tiles(below, images(X[closest[y == 17]]), 5, y[closest[y == 17]], GREYS)
    return {"errors": np.sum(y[closest] != y)}, [saved()]


def components(X, T, y):
    model = PCA(20, svd_solver="arpack").fit(X)
    (cell,) = page("The top 20 eigenfaces", NAME, 4.9)
    tiles(cell, images(model.components_), 5, range(1, 21))
    top = saved()
    (cell,) = page("Centring", NAME, 1.7)
    captions = ["One face", "− the mean face", "= its centred row"]
    tiles(cell, images([X[0], model.mean_, X[0] - model.mean_]), 3, captions)
    shares = model.explained_variance_ratio_
    return {"first_variance": shares[0], "variance": shares.sum()}, [top, saved()]


def reconstruction(X, T, y):
    model = PCA(199, svd_solver="full")
    train, test = model.fit_transform(X), model.transform(T)
    seen, held_out = (
        (np.sum((rows - model.mean_) ** 2) - np.sum(codes**2, axis=0).cumsum()) / rows.size
        for rows, codes in ((X, train), (T, test))
    )

    def rebuilt(face, k):
        return test[face, :k] @ model.components_[:k] + model.mean_

    ks = (1, 5, 10, 25, 50, 100, 199)
    (cell,) = page("Rebuilding person 17", NAME, 2.8)
    captions = [*(f"k = {k}" for k in ks), "Held out"]
    tiles(cell, images([*(rebuilt(80, k) for k in ks), T[80]]), 4, captions, GREYS)
    ladder = saved()
    above, below = page("Error against k", NAME, 3.2, 1.4)
    lines = {"Held-out faces": (range(1, 200), held_out), "Training faces": (range(1, 200), seen)}
    chart(above, lines, "Eigenfaces, k", "Mean squared error per pixel", 50)
    pairs = images([T[80], rebuilt(80, 50), T[180], rebuilt(180, 50)])
    tiles(below, pairs, 4, ["Held out", "k = 50"] * 2, GREYS)
    return {"mse": held_out[49], "train_mse": seen[49], "mse_floor": held_out[-1]}, [
        ladder,
        saved(),
    ]


def recognition(X, T, y):
    def errors(train, test, metric="euclidean"):
        return np.sum(y[pairwise_distances_argmin(test, train, metric=metric)] != y)

    model = PCA(199, svd_solver="full")
    train, test = model.fit_transform(X), model.transform(T)
    ks = (1, 2, 3, 5, 10, 15, 25, 50, 100, 150, 199)
    curve = [100 - errors(train[:, :k], test[:, :k]) / 2 for k in ks]
    pixels, city = errors(X, T), errors(X, T, "manhattan")
    (cell,) = page("Accuracy against k", NAME, 3.1)
    levels = {"Pixels": 100 - pixels / 2, "Pixels, city-block": 100 - city / 2}
    chart(cell, {"Face space": (ks, curve)}, "Eigenfaces, k", "Correct, %", 50, levels, "log")
    accuracy = saved()

    distances = pairwise_distances(test[:, :50], train[:, :50])
    wrong = np.flatnonzero(y[distances.argmin(axis=1)] != y)
    rows, captions = [], []
    for face in wrong[np.unique(y[wrong], return_index=True)[1][:3]]:
        away = distances[face]
        matches = [away.argmin(), np.where(y == y[face], away, np.inf).argmin()]
        rows += [T[face], *X[matches]]
        captions += [f"Person {y[face]}\nheld out"]
        captions += [f"Person {y[match]}\n{away[match]:,.0f} away" for match in matches]
    (cell,) = page("Three failures at k = 50", NAME, 6.1)
    tiles(cell, images(rows), 3, captions, GREYS)
    values = {"errors": len(wrong), "pixel_errors": pixels, "city_block_errors": city}
    return values, [accuracy, saved()]


WEEKS = (baseline, components, reconstruction, recognition)
