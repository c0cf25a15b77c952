"""What the bot asks its worker to call. NumPy loads inside the calls, so only in the worker."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name

from compute.labs.catalog import EXPERIMENTS
from compute.labs.report import Report
from compute.results import Picture


def run(lab: str, part: str, parameters: Mapping[str, float], folder: Path) -> Report:
    """Run one experiment on the data sets in the folder, or on practice data without them."""
    from compute.datasets.load import load

    experiment = EXPERIMENTS[lab, part]
    settled = experiment.settle(parameters)
    function = resolve_name(f"{__package__}.{experiment.function}")
    report: Report = function(load(experiment.source, folder), **settled)
    return report


def formula(lines: Sequence[str | Sequence[str | Sequence[Sequence[str]]]], alt: str) -> Picture:
    """Typeset lines of mathtext, without dollar signs. Bad mathtext raises ValueError.

    A line that holds a matrix is a list of pieces, and the matrix is a list of rows:
    ["p = A q", ["A =", [["a", "b"], ["c", "d"]]]].
    """
    from compute.plots.formula import typeset

    return typeset(lines, alt)
