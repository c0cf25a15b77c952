"""What the faces and the digits share: principal components and nearest neighbours."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial

import numpy as np

from compute.checks.directions import Basis, Directions
from compute.checks.kinds import Fixed, Leading
from compute.checks.result import PERCENT, SAME, Result, Scale, scaled
from compute.datasets.dataset import Dataset
from compute.maths import Array
from compute.maths.neighbours import nearest
from compute.maths.pca import PCA, eigenpairs, pca

NOT_CENTRED = "the mean was not subtracted. Centre the rows on the training mean first."
NOT_NORMALISED = (
    "the directions are right, but the vectors are not normalised. "
    "A lifted vector Xcᵀu has length σ, so divide each by its norm."
)
TRUE_LABELS = (
    "these are the true labels. Send your classifier's predictions; "
    "if these are they, each test image was among the training images and found itself."
)
APPROXIMATE = 'scikit-learn\'s PCA only approximates unless you pass svd_solver="full".'
INDICES = "these are the neighbours' row numbers. Look up the training label of each."


def wrong_split(how: str) -> str:
    return f"the wrong split: {how}."


@lru_cache(maxsize=2)
def model(data: Dataset) -> PCA:
    return pca(data.train)


def uncentred(X: Array, k: int | None = None) -> PCA:
    """What PCA becomes with the mean left in. No dimension is lost, so there may be one more."""
    n, d = X.shape
    squares, vectors = eigenpairs(X.T @ X if n > d else X @ X.T)
    rows = vectors.T[:k] if n > d else (vectors[:, :k] / np.sqrt(squares[:k])).T @ X
    return PCA(np.zeros(d), rows, squares / (n - 1))


@lru_cache(maxsize=2)
def codes(data: Dataset) -> tuple[Array, Array]:
    """The training and test rows on every component."""
    return model(data).encode(data.train), model(data).encode(data.test)


@lru_cache(maxsize=16)
def neighbours(data: Dataset, k: int | None = None) -> Array:
    """Each test row's nearest training row: by pixels, or on the first k components."""
    train, test = codes(data) if k else (data.train, data.test)
    return nearest(train[:, :k], test[:, :k])


def nearest_labels(data: Dataset, k: int | None = None) -> Array:
    return np.asarray(data.train_labels[neighbours(data, k)])


def pca_results(data: Dataset, scales: tuple[Scale, ...], noun: str) -> list[Result]:
    """The components, their eigenvalues, the share of variance kept, and the mean."""
    n, d = data.train.shape
    right = model(data)
    other_rows: dict[str, Callable[[], Array]] = {
        wrong_split("this comes from all the images. Fit on the training set alone"): lambda: (
            np.vstack([data.train, data.test])
        ),
        wrong_split("this comes from the test set. Fit on the training set"): lambda: data.test,
    }

    @cache
    def refitted(slip: str, shift: float) -> PCA:
        return uncentred(data.train + shift) if slip == NOT_CENTRED else pca(other_rows[slip]())

    def slips(read: Callable[[PCA, Scale], object]) -> dict[str, Callable[[Scale], object]]:
        def answer(slip: str, scale: Scale) -> object:
            # Only without centring does it matter where a pixel scale puts its zero.
            return read(refitted(slip, scale.offset / scale.gain * (slip == NOT_CENTRED)), scale)

        return {slip: partial(answer, slip) for slip in (NOT_CENTRED, *other_rows)}

    def variances(fitted: PCA, scale: Scale) -> Array:
        # The Gram matrix has one more eigenvalue, the zero that centring causes.
        return np.append(np.maximum(fitted.variances, 0) * scale.gain**2, 0)

    def shares(fitted: PCA, scale: Scale) -> Array:
        return scale(np.append(fitted.cumulative_variance(), 1))

    basis = Basis(right.components, right.variances)
    wrong_bases = slips(lambda fitted, _: Basis(fitted.components, fitted.variances, True))
    return [
        Result(
            noun,
            Directions(data.shape, min(n, d)),
            {"": lambda _: basis},
            {
                NOT_NORMALISED: lambda _: replace(basis, any_length=True),
                **wrong_bases,
                f"on pixels from 0 up, {NOT_CENTRED}": lambda _: wrong_bases[NOT_CENTRED](
                    scales[1]
                ),
                "these have the smallest eigenvalues. np.linalg.eigh sorts upwards, so take its "
                "last columns.": lambda _: Basis(basis.rows[::-1], basis.eigenvalues[::-1]),
            },
            signs={
                "these look like the Gram matrix's own eigenvectors. Lift each by Xcᵀ, then "
                "normalise it.": lambda values: (
                    n < d and values.ndim == 2 and len(values) == n and d not in values.shape
                ),
            },
            near_miss=APPROXIMATE,
            names=r"(top_?)?(components?|eigen(face|vector|digit)s?|pcs?|vt?)_?",
        ),
        Result(
            "Eigenvalues",
            Leading(min(n, d), any_order=True),
            {"": partial(variances, right)},
            {
                f"divided by n, not n − 1. Here that is {n} for {n - 1}.": lambda scale: (
                    variances(right, scale) * (n - 1) / n
                ),
                "these are singular values. An eigenvalue of the covariance is σ²/(n − 1).": (
                    lambda scale: np.sqrt(variances(right, scale) * (n - 1))
                ),
                "these are σ², which still needs dividing by n − 1.": lambda scale: (
                    variances(right, scale) * (n - 1)
                ),
                "these are singular values divided by n − 1. Square them first.": lambda scale: (
                    np.sqrt(variances(right, scale) / (n - 1))
                ),
                "these are standard deviations. Square them.": lambda scale: np.sqrt(
                    variances(right, scale)
                ),
                **slips(variances),
            },
            scales,
            {
                "these look like the dot products under Verify, which should indeed be 1. Send "
                "the file that the last cell saves.": lambda values: (
                    values.shape == (20,) and np.allclose(values, 1)
                )
            },
            near_miss=APPROXIMATE,
            names=r"eig(en)?_?val(ue)?s|evals|lambdas?|(explained_)?variances?_?",
        ),
        Result(
            "Share of variance",
            Leading(min(n, d), any_order=False),
            {
                "cumulative": partial(shares, right),
                "per component": lambda scale: np.diff(shares(right, scale), prepend=0),
            },
            {
                "these sum singular values. Variance goes as their squares.": lambda scale: shares(
                    replace(right, variances=np.sqrt(right.variances)), scale
                ),
                **slips(shares),
            },
            (SAME, PERCENT),
            names=r"cum\w*|\w*ratio_?",
        ),
        Result(
            "Mean image",
            Fixed((d,), image=data.shape),
            {"": scaled(lambda: right.mean)},
            {
                slip: scaled(lambda rows: rows().mean(axis=0), rows)
                for slip, rows in other_rows.items()
            },
            scales,
            names=r"(x_?)?mean(_?face|_?digit|_)?|mu",
        ),
    ]
