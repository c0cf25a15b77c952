"""What each week asks for, and how a starter marks the arrays that it saves."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from compute.checks.limits import MAX_BYTES
from compute.labs.catalog import EXPERIMENTS

WEEKS = {(lab, int(part)): it.check for (lab, part), it in EXPERIMENTS.items() if it.check}


def expects(lab: str, week: int) -> str:
    return f"Send {WEEKS[lab, week].expects}."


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
