"""Numbers as a lesson takes them, and as its working shows them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

Real = Annotated[float, Field(ge=-99, le=99)]


def figure(number: float) -> str:
    """Four decimals at most, and a real minus sign."""
    text = f"{number:.3g}" if abs(number) >= 1e6 else f"{number:z.4f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def factor(number: float) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)


def vector(numbers: Iterable[float]) -> str:
    return f"[{', '.join(map(figure, numbers))}]"


def dot(left: Iterable[float], right: Iterable[float]) -> str:
    return " + ".join(f"{factor(a)}·{factor(b)}" for a, b in zip(left, right, strict=True))
