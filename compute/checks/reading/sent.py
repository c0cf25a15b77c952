"""One array as a learner sent it, and how finely it was written down."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from compute.checks.verdict import UnreadableError, quoted
from compute.maths import Array

LARGEST = 1e60
FULL = 12


@dataclass(frozen=True, slots=True)
class Precision:
    """The most decimals, and the most significant digits, that any entry shows."""

    decimals: int
    digits: int

    def rounding(self, values: Array) -> Array:
        """How far writing each value down may have moved it."""
        by_decimals = 10.0**-self.decimals if self.decimals < FULL else 0.0
        if self.digits >= FULL:
            return np.broadcast_to(by_decimals / 2, values.shape)
        by_digits = _leading_place(values) * 10.0 ** (1 - self.digits)
        return np.asarray(np.maximum(by_decimals, by_digits) / 2)


@dataclass(frozen=True, slots=True)
class Sent:
    name: str
    values: Array
    precision: Precision
    # A row or column that counts 0, 1, 2… may be data or pandas' labels; the week can tell which.
    unlabelled: tuple[Array, ...] = ()


def admit(
    name: str, values: Array, *, scientific: bool = False, unlabelled: tuple[Array, ...] = ()
) -> Sent:
    """Refuses what cannot be compared, whichever format it came in."""
    subject = quoted(name) if name else "The array"
    if values.size == 0:
        raise UnreadableError(f"{subject} is empty.")
    with np.errstate(all="ignore"):
        values = np.atleast_1d(values.astype(float).squeeze())
    for broken, kind, cause in (
        (np.isnan(values), "NaN", "0/0 or the square root of a negative eigenvalue"),
        (np.abs(values) > LARGEST, "infinite or huge values", "a division by zero"),
    ):
        if broken.any():
            raise UnreadableError(
                f"{subject} holds {kind} in {broken.sum():,} of {broken.size:,} places, "
                f"first at {np.argwhere(broken)[0].tolist()}. Look for {cause}."
            )
    # Without an exponent, 1000 means a thousand and not "1e3 to three digits".
    decimals = _places(values, 0, lambda some: some)
    fewest_digits = 3 if scientific else 6 if decimals else FULL
    digits = 1 + _places(values, fewest_digits - 1, lambda some: some / _leading_place(some))
    precision = Precision(decimals, digits)
    return Sent(name, values, precision, tuple(np.atleast_1d(v.squeeze()) for v in unlabelled))


def _leading_place(values: Array) -> Array:
    return np.asarray(10.0 ** np.floor(np.log10(np.maximum(np.abs(values), 1e-300))))


def _places(values: Array, fewest: int, scaled: Callable[[Array], Array]) -> int:
    """The fewest decimal places that hold every scaled value. A sample rules most counts out."""
    for some in (values.ravel()[::97], values):
        some = scaled(some)
        while fewest < FULL and not np.allclose(some.round(fewest), some, rtol=1e-14, atol=0):
            fewest += 1
        if fewest == FULL:
            break
    return fewest
