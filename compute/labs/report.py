"""What an experiment hands back, and how its numbers are written."""

from collections.abc import Mapping
from dataclasses import dataclass

from compute.results import Picture


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    dataset: str
    practice: bool = False
    lines: tuple[str, ...]
    verified: str
    """What was checked, against what, and the size of the difference."""
    notice: str
    pictures: tuple[Picture, ...]
    values: Mapping[str, float]
    """Numbers that a question may ask for. Accuracies and shares run from 0 to 1."""


def number(value: float, places: int = 2) -> str:
    """With a true minus sign, and without trailing zeros."""
    text = f"{value:z,.{places}f}"
    return (text.rstrip("0").rstrip(".") if places else text).replace("-", "−")


def as_given(value: float) -> str:
    """A parameter, to five figures: two decimals would turn a learner's 0.001 into 0."""
    return f"{float(f'{value:.5g}'):z,g}".replace("-", "−")


def tiny(value: float) -> str:
    """A rounding error, such as 3×10⁻¹⁴."""
    if value == 0:
        return "0"
    digit, exponent = f"{value:.0e}".split("e")
    return f"{digit}×10{str(int(exponent)).translate(str.maketrans('-0123456789', '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'))}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def against(errors: int, baseline: int, name: str) -> str:
    """Completes "It makes …", as in "9 fewer errors than pixels"."""
    if errors == baseline:
        return f"as many errors as {name}"
    gap = abs(errors - baseline)
    return f"{counted(gap, 'fewer error' if errors < baseline else 'more error')} than {name}"
