"""Linear algebra."""

from math import isqrt, sqrt
from random import Random

from compute.experiments.drills.drill import Drill, Pair, Triple, added, dot, worked
from compute.experiments.experiment import Solution, Values


def _matrix(random: Random, rows: int, columns: int, low: int, high: int) -> list[list[int]]:
    entries = [entry for entry in range(low, high + 1) if entry]
    return [random.choices(entries, k=columns) for _ in range(rows)]


def _discriminant(a: int, b: int, c: int, d: int) -> int:
    """Of the characteristic polynomial of [[a, b], [c, d]]."""
    return (a - d) ** 2 + 4 * b * c


def _is_square(n: int) -> bool:
    return n > 0 and isqrt(n) ** 2 == n


def _eigenvalues(a: int, b: int, c: int, d: int) -> tuple[float, float, list[str]]:
    """The larger, the smaller and the working."""
    trace, det, discriminant = a + d, a * d - b * c, _discriminant(a, b, c, d)
    if discriminant < 0:
        raise ValueError("the eigenvalues are not real")
    high, low = (trace + sqrt(discriminant)) / 2, (trace - sqrt(discriminant)) / 2
    steps = [
        f"Trace {trace}, determinant {a}·{d} − {b}·{c} = {det}",
        f"λ² − {trace}·λ + {det} = 0",
        f"λ = ({trace} ± √{discriminant})/2 = {high:g} or {low:g}",
    ]
    return high, low, steps


class Eigenvalue(Drill):
    A: tuple[Pair, Pair]

    @classmethod
    def sample(cls, random: Random) -> Values:
        while True:
            top, bottom = _matrix(random, 2, 2, -2, 7)
            if _is_square(_discriminant(*top, *bottom)):
                return {"A": [top, bottom]}

    def solve(self) -> Solution:
        (a, b), (c, d) = self.A
        high, low, steps = _eigenvalues(a, b, c, d)
        slips = {
            "That is the smaller eigenvalue.": low,
            "That is the trace, the sum of both eigenvalues.": a + d,
            "The diagonal gives the eigenvalues only if A is triangular.": max(a, d),
        }
        return worked(high, steps, slips)


class Determinant(Drill):
    A: tuple[Triple, Triple, Triple]

    @classmethod
    def sample(cls, random: Random) -> Values:
        return {"A": _matrix(random, 3, 3, -2, 4)}

    def solve(self) -> Solution:
        (a, b, c), (d, e, f), (g, h, i) = self.A
        minors = [e * i - f * h, d * i - f * g, d * h - e * g]
        det = dot((a, -b, c), minors)
        steps = [
            f"The top row's minors are {minors}",
            f"det A = {a}·{minors[0]} − {b}·{minors[1]} + {c}·{minors[2]} = {det}",
        ]
        slips = {
            "The middle cofactor takes a minus sign.": dot((a, b, c), minors),
            "The diagonal's product is enough only if A is triangular.": a * e * i,
        }
        return worked(det, steps, slips)


class Inverse(Drill):
    A: tuple[Pair, Pair]

    @classmethod
    def sample(cls, random: Random) -> Values:
        while True:
            (a, b), (c, d) = A = _matrix(random, 2, 2, -3, 7)
            # These divide without a recurring decimal.
            if abs(a * d - b * c) in (2, 4, 5, 10):
                return {"A": A}

    def solve(self) -> Solution:
        (a, b), (c, d) = self.A
        if not (det := a * d - b * c):
            raise ValueError("the matrix is singular")

        def divided(rows: list[list[int]]) -> list[list[float]]:
            return [[entry / det for entry in row] for row in rows]

        adjugate = [[d, -b], [-c, a]]
        steps = [
            f"det A = {a}·{d} − {b}·{c} = {det}",
            f"Swap the diagonal and negate the rest: {adjugate}",
            f"Divide each entry by {det}",
        ]
        slips: Values = {
            "That still has to be divided by the determinant.": adjugate,
            "The diagonal entries have to swap places.": divided([[a, -b], [-c, d]]),
            "The entries off the diagonal change sign.": divided([[d, b], [c, a]]),
        }
        return worked(divided(adjugate), steps, slips)


class NullVector(Drill):
    A: tuple[Triple, Triple]

    @classmethod
    def sample(cls, random: Random) -> Values:
        [solution] = _matrix(random, 1, 2, -4, 4)
        rows = [[1, random.randint(1, 3)], *_matrix(random, 1, 2, 2, 5)]
        return {"A": [[*row, -dot(row, solution)] for row in rows]}

    def solve(self) -> Solution:
        (a, b, c), (d, e, f) = self.A
        if not a or a * e == b * d:
            raise ValueError("the first two columns need a pivot each, with no row exchange")
        multiplier = d / a
        pivot, rest = e - multiplier * b, f - multiplier * c
        y = -rest / pivot + 0.0
        x = -(b * y + c) / a + 0.0
        steps = [
            f"Row 2 − {multiplier:g}·row 1 = [0, {pivot:g}, {rest:g}]",
            f"{pivot:g}·y + {rest:g} = 0, so y = {y:g}",
            f"{a}·x + {b}·{y:g} + {c} = 0, so x = {x:g}",
        ]
        slips = {
            "The free column changes sign as it crosses the equals sign.": [-x, -y],
            "Going back up, row 1 still has its y term.": [-c / a, y],
        }
        return worked([x, y], steps, slips)


class Projection(Drill):
    a: Triple
    b: Triple

    @classmethod
    def sample(cls, random: Random) -> Values:
        while True:
            a, b = *_matrix(random, 1, 3, -2, 3), *_matrix(random, 1, 3, -3, 7)
            if 2 * dot(a, b) % dot(a, a) == 0:
                return {"a": a, "b": b}

    def solve(self) -> Solution:
        overlap, length_squared = dot(self.a, self.b), dot(self.a, self.a)
        if not length_squared:
            raise ValueError("a is zero, so it spans no line")

        def along(scale: float) -> list[float]:
            return [scale * entry for entry in self.a]

        p = along(overlap / length_squared)
        steps = [
            f"aᵀb = {added(x * y for x, y in zip(self.a, self.b, strict=True))} = {overlap}",
            f"aᵀa = {length_squared}",
            f"p = ({overlap}/{length_squared})·a = {overlap / length_squared:g}·{list(self.a)}",
        ]
        slips = {
            "That still has to be divided by aᵀa.": along(overlap),
            "Divide by aᵀa, not by its square root.": along(overlap / sqrt(length_squared)),
            "That is the error b − p.": [x - y for x, y in zip(self.b, p, strict=True)],
        }
        return worked(p, steps, slips)


class SingularValue(Drill):
    A: tuple[Pair, Pair]

    @classmethod
    def sample(cls, random: Random) -> Values:
        while True:
            u, v = _matrix(random, 2, 2, -4, 5)
            if dot(u, v) and _is_square(_discriminant(dot(u, u), dot(u, v), dot(u, v), dot(v, v))):
                return {"A": [[u[0], v[0]], [u[1], v[1]]]}

    def solve(self) -> Solution:
        u, v = zip(*self.A, strict=True)
        top, bottom = [dot(u, u), dot(u, v)], [dot(u, v), dot(v, v)]
        high, low, steps = _eigenvalues(*top, *bottom)
        slips = {
            "That is the eigenvalue of AᵀA. Take its square root.": high,
            "That is the smaller singular value.": sqrt(low),
        }
        return worked(sqrt(high), [f"AᵀA = {[top, bottom]}", *steps, f"σ₁ = √{high:g}"], slips)


EXPERIMENTS = {
    "eigenvalue": Eigenvalue,
    "determinant": Determinant,
    "inverse": Inverse,
    "null-vector": NullVector,
    "projection": Projection,
    "singular-value": SingularValue,
}
