"""Two pasted arrays, with no lab to say what they should be."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from compute.checks.agreement import ORDER, SIGN, SINGLE, TRANSPOSITION, Pair, agreement, up_to
from compute.checks.difference import describe, draw, figures
from compute.checks.pasted import PRINTED_START, plain_signs
from compute.checks.reading import read
from compute.checks.reading.sent import Sent
from compute.checks.verdict import Outcome, UnreadableError, Verdict, dimensions
from compute.maths import Array
from compute.maths.pca import match_signs

SIDES = ("First", "Second")
MOST_NUMBERS = 100_000


@np.errstate(over="ignore", invalid="ignore")
def compare_pastes(first: str, second: str) -> Verdict:
    a, b = _two_arrays([first, second] if second.strip() else [first])
    pairs = list(_arrangements(a.values, b.values))
    if not pairs:
        raise UnreadableError(
            f"The shapes differ: the first is {dimensions(a.values.shape)} and the second is "
            f"{dimensions(b.values.shape)}. Slice them to the same size."
        )
    # Counts and labels are exact, so a large one earns no slack.
    whole = all(sent.precision.decimals == 0 for sent in (a, b))
    # One huge entry must not excuse gaps in all the rest.
    magnitudes = np.sort(np.abs(b.values), axis=None).tolist()
    small = max(magnitudes[(len(magnitudes) - 1) // 2], min(magnitudes[-1], 1))
    pairs = [replace(pair, slack=0 if whole else SINGLE / 4, small=small) for pair in pairs]
    for pair in pairs:
        if (allowances := agreement(pair, a.precision, b.precision)) is not None:
            gap = np.abs(pair.yours - pair.mine).max()
            text = f"✅ The two arrays are the same {up_to(allowances)}."
            text += f" The largest gap left is {figures(gap, 2)}." if gap else ""
            return Verdict(Outcome.AGREES, text + _caution(allowances))
    for pair in pairs if a.values.size > 2 else ():
        for explanation, mended in _relations(pair):
            if agreement(mended, a.precision, b.precision) is not None:
                return Verdict(Outcome.SLIP, f"They differ, but in a regular way. {explanation}")
    pair = min(pairs, key=lambda pair: pair.distance * (3 if pair.allowances else 1))
    even = f", even {up_to(pair.allowances)}" if pair.allowances else ""
    text = f"They differ{even}, and no slip that I know explains it. {describe(pair, SIDES)}"
    return Verdict(Outcome.DIFFERS, text, (draw(pair, "Your two arrays", "As pasted", SIDES),))


def _two_arrays(pastes: list[str]) -> list[Sent]:
    if len(pastes) == 1 and not PRINTED_START.search(plain_signs(pastes[0])):
        pastes = re.split(r"\n\s*\n", pastes[0].strip(), maxsplit=2)
    arrays = [sent for paste in pastes for sent in read("", paste.encode(errors="replace"))]
    if len(arrays) != 2:
        raise UnreadableError(f"I need two arrays to compare, and found {len(arrays)}.")
    if max(sent.values.size for sent in arrays) > MOST_NUMBERS:
        raise UnreadableError(f"I compare up to {MOST_NUMBERS:,} numbers. Paste a slice of each.")
    return arrays


def _caution(allowances: tuple[str, ...]) -> str:
    if not any(word in " ".join(allowances) for word in (SIGN, ORDER, TRANSPOSITION)):
        return ""
    return "\nFor eigenvectors and eigenvalues that is only convention. Elsewhere it may matter."


def _arrangements(a: Array, b: Array) -> Iterator[Pair]:
    """The second array in each guise that a library might give it, the plainest first."""
    views = [(view, how) for view, how in ((b, ()), (b.T, (TRANSPOSITION,))) if b.ndim > len(how)]
    views = [(view, how) for view, how in views if view.shape == a.shape]
    if not views and a.size == b.size and (a.ndim != b.ndim):
        views = [(b.reshape(a.shape), ("flattening",))]
    yield from (Pair(a, view, how) for view, how in views)
    for view, how in views:
        if a.ndim == 1:
            yield Pair(a, -view, (SIGN,))
            yield Pair(a, np.sort(view)[a.argsort().argsort()], (ORDER,))
        elif a.ndim == 2:
            for mine, changes in _as_vectors(a.T, view.T):
                yield Pair(a, mine.T, (*(f"the {c} of columns" for c in changes), *how))
            for mine, changes in _as_vectors(a, view):
                yield Pair(a, mine, (*(f"the {c} of rows" for c in changes), *how))


def _as_vectors(a: Array, b: Array) -> Iterator[tuple[Array, tuple[str, ...]]]:
    yield match_signs(b, a), (SIGN,)
    if len(a) > 300:
        return
    cosines = np.abs(_unit(a) @ _unit(b).T)
    lengths = np.abs(np.linalg.norm(a, axis=1)[:, None] - np.linalg.norm(b, axis=1))
    # Among parallel vectors, the length picks the partner.
    fit = cosines - 1e-6 * lengths / max(lengths.max(), 1e-300)
    partners = []
    for row in fit:
        partners.append(int(row.argmax()))
        fit[:, partners[-1]] = -np.inf
    yield b[partners], (ORDER,)
    yield match_signs(b[partners], a), (SIGN, ORDER)


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-300))


def _relations(pair: Pair) -> Iterator[tuple[str, Pair]]:
    """Each usual slip, and the pair with the second array changed as that slip would."""
    a, b = pair.yours, pair.mine
    if a.min() == a.max() or b.min() == b.max():
        return

    def suppose(mine: Array) -> Pair:
        # Arithmetic on rounded digits spreads their error; this only ever names a slip.
        return replace(pair, mine=mine, slack=1e-3, small=float(np.median(np.abs(mine))))

    if (factor := _factor(a, b)) and abs(factor - 1) > SINGLE:
        text = f"The first is {figures(factor, 6)} times the second. {_meaning(factor)}"
        yield text.strip(), replace(suppose(factor * b), slack=min(1e-3, abs(factor - 1) / 20))
    if a.ndim == 1 and min(a.min(), b.min()) >= 0:
        for side, other, power in (("second", "first", 2), ("first", "second", 0.5)):
            text = (
                f"The {other} goes as the square of the {side}: singular values for eigenvalues. "
                "An eigenvalue of the covariance is σ²/(n − 1)."
            )
            yield text, suppose(_factor(a, b**power) * b**power)
    if a.ndim == 2:
        text = "Each {} is a multiple of its partner: one set of vectors is not normalised."
        yield text.format("column"), suppose(_stretched(a.T, b.T).T)
        yield text.format("row"), suppose(_stretched(a, b))
        if len(a) == a.shape[1] <= 300 and np.linalg.cond(b) < 1e9:
            yield "Each is the other's inverse: forward for inverse.", suppose(np.linalg.inv(b))
    shift = (a - b).mean(axis=0)
    if len(a) > 2 and np.abs(shift).max() > 0.01 * np.abs(a - a.mean(axis=0)).max() > 0:
        text = "One is the other shifted by a constant: was the mean subtracted in only one?"
        yield text, Pair(a - a.mean(axis=0), b - b.mean(axis=0), slack=1e-3)


def _factor(a: Array, b: Array) -> float:
    return float(np.vdot(a, b)) / max(float(np.vdot(b, b)), 1e-300)


def _stretched(a: Array, b: Array) -> Array:
    return np.asarray(_unit(b) * np.vecdot(a, _unit(b))[:, None])


def _meaning(factor: float) -> str:
    ratio = max(abs(factor), 1 / abs(factor))
    for known, meaning in (
        (180 / np.pi, "That is degrees for radians."),
        (255, "That is pixels from 0 to 255 against 0 to 1."),
        (255**2, "That is the square of 255: a variance at another pixel scale."),
    ):
        if abs(ratio / known - 1) < 1e-3:
            return meaning
    if 1 < ratio < 1.3 and abs((n := ratio / (ratio - 1)) - round(n)) < 0.02 + n * 2e-4:
        return f"That is n for n − 1 in a variance, with n near {round(n)}."
    return ""
