"""For each lab, its four weeks: the data that each needs and the results that it accepts."""

from collections.abc import Callable
from pathlib import Path

from compute.checks.result import Result
from compute.checks.weeks import eigenfaces, meshes, turns, usps
from compute.datasets.sources import GRID, ORL, PORTRAITS, USPS, Source

LABS: dict[str, list[tuple[Source, Callable[[Path], list[Result]]]]] = {
    "morphs": [
        (GRID, turns.forward),
        (Source("test grid and portrait", PORTRAITS.credit), turns.inverse),
        (PORTRAITS, meshes.mesh),
        (PORTRAITS, meshes.frames),
    ],
    "eigenfaces": [
        (ORL, eigenfaces.baseline),
        (ORL, eigenfaces.components),
        (ORL, eigenfaces.reconstruction),
        (ORL, eigenfaces.recognition),
    ],
    "usps": [
        (USPS, usps.baseline),
        (USPS, usps.components),
        (USPS, usps.regression),
        (USPS, usps.confusion),
    ],
}
