"""When two arrays that have been lined up count as the same."""

from dataclasses import dataclass

import numpy as np

from compute.checks.reading.sent import Precision
from compute.checks.verdict import listed
from compute.maths import Array

SIGN, ORDER, TRANSPOSITION = "sign", "order", "transposition"
ROUNDING, FLOAT32 = "rounding", "float32 precision"

EXACT = 1e-9
# Dividing by 7291 in place of 7290 moves a value by 1.4e-4, which must not pass for float32.
SINGLE = 2e-5
# Rounding excuses a gap only while it is this small beside a typical entry.
COARSEST = 0.01


@dataclass(frozen=True, eq=False)
class Pair:
    """The learner's array, the one it should equal, and what it took to line them up."""

    yours: Array
    mine: Array
    allowances: tuple[str, ...] = ()
    slack: Array | float = SINGLE
    """The relative error that working in float32 can cause."""
    image: tuple[int, ...] | None = None
    """The shape in which to draw the entries, or each row of them."""
    small: float | None = None
    """Smaller entries may err as much as one this size. A tenth of the largest, by default."""

    @property
    def distance(self) -> float:
        return size(self.yours - self.mine) / max(size(self.mine), 1e-300)


def size(values: Array) -> float:
    """The root mean square."""
    return float(np.linalg.norm(values) / np.sqrt(values.size))


def agreement(pair: Pair, *precisions: Precision) -> tuple[str, ...] | None:
    """Everything up to which the pair agrees, or None if it does not."""
    if pair.distance > 0.05:
        return None
    gap, magnitude = np.abs(pair.yours - pair.mine), np.abs(pair.mine)
    reach = magnitude + (pair.small or magnitude.max() / 10)
    gap -= EXACT * reach
    if (gap <= 0).all():
        return pair.allowances
    rounding, single = _rounding(pair, precisions), pair.slack * reach
    for tolerance, causes in (
        (rounding, (ROUNDING,)),
        (single, (FLOAT32,)),
        (rounding + single, (FLOAT32, ROUNDING)),
    ):
        if (gap <= tolerance).all():
            return pair.allowances + causes
    return None


def too_coarse(pair: Pair, precision: Precision) -> bool:
    """Whether heavy rounding is all that is known to be wrong."""
    within = np.abs(pair.yours - pair.mine) <= precision.rounding(pair.yours)
    return bool(within.all() and pair.distance < 0.15)


def up_to(allowances: tuple[str, ...]) -> str:
    return f"up to {listed(list(dict.fromkeys(allowances)))}" if allowances else "in every entry"


def _rounding(pair: Pair, precisions: tuple[Precision, ...]) -> Array | float:
    if pair.image and precisions[0].decimals == 0 and pair.mine.max() > 100:
        return 1.0  # astype(np.uint8) rounds grey levels down.
    rounding: Array = np.max([precision.rounding(pair.yours) for precision in precisions], axis=0)
    return rounding if size(rounding) <= COARSEST * size(pair.mine) else 0.0
