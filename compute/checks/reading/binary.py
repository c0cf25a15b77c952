"""NumPy's own formats. Sizes and types are read from the headers before anything is loaded."""

import math
import zlib
from io import BytesIO
from tokenize import TokenError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from numpy.lib import format as npy

from compute.checks.limits import MAX_ARRAYS, MAX_AXES, MAX_NUMBERS, MAX_UNPACKED_BYTES
from compute.checks.reading.sent import Sent, admit
from compute.checks.verdict import UnreadableError, quoted

DAMAGED = "The file is damaged or cut short. Save it again and resend it."
COMPLEX = (
    "holds complex numbers. np.linalg.eig can return those; "
    "for a symmetric matrix use np.linalg.eigh."
)
NOT_NUMBERS = {
    "c": COMPLEX,
    "O": "holds pickled Python objects, which I never load. "
    "Save plain arrays of numbers: np.savez(file, name=array).",
    "V": "holds records with named fields. Save a plain array of numbers.",
}


def read_npy(name: str, data: bytes) -> Sent:
    subject = quoted(name) if name else "The array"
    stream = BytesIO(data)
    try:
        first_version = npy.read_magic(stream) == (1, 0)
        header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
        shape, _, dtype = header(stream)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError, MemoryError) as error:
        raise UnreadableError(DAMAGED) from error
    if dtype.kind not in "biuf":
        cause = NOT_NUMBERS.get(dtype.kind, "holds text or dates. Convert it with .astype(float).")
        raise UnreadableError(f"{subject} {cause}")
    if len(shape) > MAX_AXES or math.prod(max(abs(side), 1) for side in shape) > MAX_NUMBERS:
        raise UnreadableError(
            f"{subject} is too large: the limit is {MAX_NUMBERS:,} numbers on {MAX_AXES} axes. "
            "Send only the result, or its first rows."
        )
    try:
        values = npy.read_array(BytesIO(data), allow_pickle=False)
    except (ValueError, TypeError) as error:
        raise UnreadableError(DAMAGED) from error
    return admit(name, values)


def read_npz(data: bytes) -> list[Sent]:
    return [read_npy(name, member) for name, member in _unpacked(data)]


def _unpacked(data: bytes) -> list[tuple[str, bytes]]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            members = archive.infolist()
            if not members or any(
                not member.filename.endswith(".npy")
                or member.compress_type not in {ZIP_STORED, ZIP_DEFLATED}
                for member in members
            ):
                raise UnreadableError("That archive is not a set of NumPy arrays. Use np.savez.")
            if len(members) > MAX_ARRAYS:
                raise UnreadableError(f"Send at most {MAX_ARRAYS} arrays at a time.")
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise UnreadableError(
                    f"That unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB. "
                    "Send only the result."
                )
            # Asking for the declared size keeps a member that lies about it from inflating further.
            return [
                (member.filename.removesuffix(".npy"), archive.open(member).read(member.file_size))
                for member in members
            ]
    except UnreadableError:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise UnreadableError(DAMAGED) from error
