"""What each week asks for, and how a starter marks the arrays that it saves."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from compute.checks.limits import MAX_BYTES

WEEKS = {
    ("morphs", 1): "your 2×2 matrix for a 30° turn, or the 50×50 grid warped forward by it about "
    "its centre, with the holes left at 0",
    ("morphs", 2): "your 3×3 matrix for a 30° turn about the grid's centre, the grid or the first "
    "portrait after that inverse warp, or either one turned and turned back",
    ("morphs", 3): "the mean mesh (40×2), its triangles, the affine maps from a portrait to it, or "
    "a portrait warped to it",
    ("morphs", 4): "the 256×256 frame at t = 0.5, or all 30 frames as uint8",
    ("eigenfaces", 1): "the 200 labels that pixel 1-NN predicts for shots 6–10, or the flattened "
    "training faces as uint8",
    ("eigenfaces", 2): "your top eigenfaces, five or more of the top eigenvalues, or the mean face",
    ("eigenfaces", 3): "the six test errors (MSE per pixel) at k = 1, 5, 10, 25, 50, 100, or the "
    "first test face rebuilt at those k",
    ("eigenfaces", 4): "the 200 labels that 1-NN predicts in face space at one of k = 1, 5, 10, "
    "25, 50, 100, or the six accuracies",
    ("usps", 1): "the 2007 labels that pixel 1-NN predicts for the test digits",
    ("usps", 2): "your top components, five or more of the top eigenvalues, the cumulative "
    "variance, or the mean digit",
    ("usps", 3): "your least-squares weights (257×10), or the 2007 labels predicted from pixels or "
    "from 5, 20, 50 or 100 components",
    ("usps", 4): "the 10×10 confusion matrix of least squares or of 1-NN on the test digits",
}


def expects(lab: str, week: int) -> str:
    return f"Send {WEEKS[lab, week]}."


def prefix(lab: str, week: int) -> str:
    """What a starter puts before the name of each array."""
    return f"{lab}_week{week}_"


def split_name(name: str) -> tuple[tuple[str, int] | None, str]:
    """The week that an array's name is marked with, if any, and the rest of the name."""
    for week in WEEKS:
        if name.startswith(prefix(*week)):
            return week, name.removeprefix(prefix(*week))
    return None, name


def saved_for(data: bytes) -> tuple[str, int] | None:
    """The lab and week whose starter saved this file. Nothing is unpacked."""
    # Listing an archive costs memory for each entry, and this runs in the main process.
    if len(data) > MAX_BYTES or data.count(b"PK\x01\x02") > 100:
        return None
    try:
        with ZipFile(BytesIO(data)) as archive:
            weeks = {split_name(name)[0] for name in archive.namelist()} - {None}
    except (BadZipFile, ValueError, RuntimeError, OverflowError):
        return None
    return weeks.pop() if len(weeks) == 1 else None
