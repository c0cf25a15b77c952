"""Lining up eigenvectors, whose signs, order and (among ties) directions are arbitrary."""

import math
from dataclasses import dataclass

import numpy as np

from compute.checks.agreement import EXACT, ORDER, SIGN, SINGLE, TRANSPOSITION, Pair
from compute.checks.kinds import Layout
from compute.maths import Array
from compute.maths.pca import match_signs

TIES = "the choice of basis among tied eigenvalues"


@dataclass(frozen=True, eq=False)
class Basis:
    rows: Array
    eigenvalues: Array
    any_length: bool = False


@dataclass(frozen=True)
class Directions:
    """The first k eigenvectors, for any k: as rows, as columns or as images."""

    image: tuple[int, int]
    most: int

    def layouts(self, values: Array) -> list[Layout]:
        pixels = math.prod(self.image)
        views: list[Layout] = [(values, ())]
        if values.ndim > 1:
            views.append((np.moveaxis(values, -1, 0), (TRANSPOSITION,)))
        return [
            (view.reshape(-1, pixels), how)
            for view, how in views
            if {view.shape, view.shape[1:]} & {(pixels,), self.image}
            and view.size <= self.most * pixels
        ]

    def align(self, yours: Array, mine: Basis) -> Pair:
        if len(yours) > len(mine.rows):
            # The spare vector of a full decomposition has eigenvalue 0 and points anywhere.
            explained = np.linalg.norm(yours @ mine.rows.T, axis=1)
            yours = np.delete(yours, explained.argmin(), axis=0)
        k, eigenvalues = len(yours), mine.eigenvalues
        steps = np.abs(np.diff(eigenvalues)) / eigenvalues.max()
        spaces = np.r_[0, np.cumsum(steps > EXACT)]
        rows = mine.rows[spaces <= spaces[k - 1]]
        overlaps = yours @ rows.T
        claimed = spaces[np.abs(overlaps).argmax(axis=1)]
        if not np.array_equal(np.sort(claimed), spaces[:k]):
            return Pair(yours, match_signs(rows[:k], yours), image=self.image)

        closest, allowances = np.empty_like(yours), []
        for space in np.unique(claimed):
            theirs, members = claimed == space, np.flatnonzero(spaces == space)
            # The orthonormal vectors of this eigenspace that lie closest to the learner's.
            U, _, Vt = np.linalg.svd(overlaps[theirs][:, members], full_matrices=False)
            closest[theirs] = U @ Vt @ rows[members]
            if len(members) > 1:
                allowances.append(TIES)
        if (np.diff(claimed) < 0).any():
            allowances.append(ORDER)
        if mine.any_length:
            closest *= np.maximum(np.linalg.norm(yours, axis=1, keepdims=True), 1e-30)
        # An eigenvector is as unsteady as its eigenvalue is close to the next one.
        between = np.r_[np.inf, steps[steps > EXACT], np.inf]
        gaps = np.minimum(between[claimed], between[claimed + 1])[:, None]
        slack = np.minimum(5 * SINGLE + 2e-6 / gaps, 0.05)
        return Pair(yours, closest, (SIGN, *allowances), slack, self.image)
