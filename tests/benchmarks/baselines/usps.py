"""The digits lab with scikit-learn and pyplot."""

import matplotlib.pyplot as plt
import numpy as np
from skimage.util import montage
from sklearn.decomposition import PCA
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import ConfusionMatrixDisplay, confusion_matrix, mean_squared_error
from sklearn.neighbors import KNeighborsClassifier

from tests.benchmarks.baselines.figures import chart, page, saved, tiles

NAME, KS = "USPS digits", (5, 20, 50, 100)


def load(folder):
    train, test = (np.loadtxt(folder / f"zip.{part}.gz") for part in ("train", "test"))
    return train[:, 1:].copy(), train[:, 0].astype(int), test[:, 1:].copy(), test[:, 0].astype(int)


def neighbours(X, y, T):
    return KNeighborsClassifier(1, algorithm="brute").fit(X, y).predict(T)


def mosaic(rows):
    return montage(
        np.reshape(rows, (-1, 16, 16)), -1, grid_shape=(len(rows) // 10, 10), padding_width=1
    )


def baseline(X, y, T, truth):
    shown = np.random.default_rng(0).choice(len(X), 100, replace=False)
    (cell,) = page("100 random training digits", NAME, 4.2)
    tiles(cell, [mosaic(X[shown])], 1, [""], cmap="gray_r")
    return {"errors": np.sum(neighbours(X, y, T) != truth)}, [saved()]


def components(X, y, T, truth):
    model = PCA(svd_solver="covariance_eigh").fit(X)
    codes, shares = model.transform(T), model.explained_variance_ratio_.cumsum()
    rebuilt = {k: codes[:, :k] @ model.components_[:k] + model.mean_ for k in KS}
    errors = {k: mean_squared_error(T, rows) for k, rows in rebuilt.items()}

    (cell,) = page("The top 20 components", NAME, 4.2)
    tiles(cell, model.components_[:20].reshape(-1, 16, 16), 5, range(1, 21), cmap="RdBu_r")
    pictures = [saved()]
    firsts = np.unique(truth, return_index=True)[1]
    strips = [mosaic(rows[firsts]) for rows in (*rebuilt.values(), T)]
    (cell,) = page("Test digits, rebuilt", NAME, 3.3)
    tiles(cell, strips, 1, [*(f"k = {k}" for k in KS), "Original"], (-1, 1), "gray_r")
    pictures.append(saved())
    (cell,) = page("Cumulative variance", NAME, 3)
    chart(cell, {"Kept": (range(1, 257), 100 * shares)}, "Components, k", "Variance, %", 50)
    return {"variance": shares[49], "mse": errors[50]}, [*pictures, saved()]


def classifiers(X, y, T, truth):
    def errors(train, test):
        linear = RidgeClassifier(0).fit(train, y).predict(test)
        return np.sum(linear != truth), np.sum(neighbours(train, y, test) != truth)

    model = PCA(100, svd_solver="covariance_eigh")
    train, test = model.fit_transform(X), model.transform(T)
    linear, near = zip(*(errors(train[:, :k], test[:, :k]) for k in KS), strict=True)
    levels = dict(zip(("Least squares, pixels", "1-NN, pixels"), errors(X, T), strict=True))
    (cell,) = page("Do fewer dimensions help?", NAME, 3.3)
    lines = {"Least squares": (KS, linear), "1-NN": (KS, near)}
    chart(cell, lines, "Principal components, k", "Errors", 50, levels)
    values = {
        "errors": levels["Least squares, pixels"],
        "pixel_neighbour_errors": levels["1-NN, pixels"],
        "pca_errors": linear[2],
        "neighbour_errors": near[2],
    }
    return values, [saved()]


def mistakes(X, y, T, truth):
    # RidgeClassifier fits targets of ±1; these are the scores for targets of 0 and 1.
    scores = (RidgeClassifier(0).fit(X, y).decision_function(T) + 1) / 2
    called = scores.argmax(axis=1)
    pictures, worst = [], []
    for method, predicted in (("Least squares", called), ("1-NN", neighbours(X, y, T))):
        counts = confusion_matrix(truth, predicted)
        worst.append(np.triu(counts + counts.T, 1).max())
        (cell,) = page(f"{method}: confusion matrix", NAME, 4)
        axes = plt.gcf().add_subplot(cell.subgridspec(1, 2, width_ratios=(1, 9), wspace=0)[1])
        ConfusionMatrixDisplay(counts).plot(
            ax=axes, cmap="Oranges", colorbar=False, include_values=False
        )
        for row, column in np.argwhere(counts):
            axes.text(column, row, counts[row, column], ha="center", va="center")
        pictures.append(saved())
    wrong = np.flatnonzero(called != truth)
    shown = np.random.default_rng(0).choice(wrong, 10, replace=False)
    captions = ["\n".join(f"{j}: {scores[i, j]:.2f}" for j in (truth[i], called[i])) for i in shown]
    (cell,) = page("Ten least-squares mistakes", NAME, 2.5)
    tiles(cell, T[shown].reshape(-1, 16, 16), 5, captions, cmap="gray_r")
    values = {
        "errors": len(wrong),
        "worst_pair_errors": worst[0],
        "neighbour_worst_pair_errors": worst[1],
    }
    return values, [*pictures, saved()]


WEEKS = (baseline, components, classifiers, mistakes)
