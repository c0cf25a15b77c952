"""Check my work. Loads without NumPy; `check` and `compare` import it, so call them in a worker."""

from pathlib import Path

from compute.checks.catalogue import expects, saved_for
from compute.checks.pasted import lone_score, looks_like_array
from compute.checks.verdict import Outcome, UnreadableError, Verdict

__all__ = [
    "Outcome",
    "Verdict",
    "check",
    "compare",
    "expects",
    "lone_score",
    "looks_like_array",
    "saved_for",
]


def check(lab: str, week: int, name: str, data: bytes, folder: Path) -> Verdict:
    """Judge a file, or pasted text if the name is empty, on the data sets in the folder."""
    from compute.checks.grading import grade

    try:
        return grade(lab, week, name, data, folder)
    except UnreadableError as error:
        return Verdict(Outcome.UNREADABLE, str(error))


def compare(first: str, second: str = "") -> Verdict:
    """Say how two pasted arrays relate. Both may be in the first paste."""
    from compute.checks.comparison import compare_pastes

    try:
        return compare_pastes(first, second)
    except UnreadableError as error:
        return Verdict(Outcome.UNREADABLE, str(error))
