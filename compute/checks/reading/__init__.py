"""Turns a file or a paste into arrays of finite numbers, or says why it cannot."""

import re
from pathlib import PurePath

import numpy as np

from compute.checks.limits import MAX_BYTES, MAX_LINES, MAX_TYPED_NUMBERS
from compute.checks.pasted import PRINTED_START, lone_score, plain_signs
from compute.checks.reading.binary import read_npy, read_npz
from compute.checks.reading.printed import read_printed
from compute.checks.reading.sent import Sent, admit
from compute.checks.reading.table import read_table
from compute.checks.verdict import UnreadableError, quoted

FORMATS = "Send .npy, .npz, .csv or .txt, or paste the printed array."


def read(name: str, data: bytes) -> list[Sent]:
    """The arrays in a file, or in pasted text if the name is empty."""
    if len(data) > MAX_BYTES:
        raise UnreadableError(
            f"That is over the limit of {MAX_BYTES >> 20} MiB. "
            "Send fewer rows, or save them as float32 with np.savez_compressed."
        )
    path = PurePath(name)
    suffix = path.suffix.lower()
    if suffix not in {"", ".npy", ".npz", ".csv", ".tsv", ".txt"}:
        raise UnreadableError(f"I do not read {quoted(suffix)} files. {FORMATS}")
    if not data.strip():
        raise UnreadableError(f"That is empty. {FORMATS}")
    if data.startswith(b"\x93NUMPY"):
        return [read_npy(path.stem, data)]
    if data.startswith(b"PK\x03\x04") or suffix == ".npz":
        return read_npz(data)
    if suffix == ".npy":
        raise UnreadableError("That is not a NumPy file, despite its name. Save it with np.save.")
    return _read_text(path, plain_signs(data.decode("utf-8-sig", errors="replace")))


def _read_text(path: PurePath, text: str) -> list[Sent]:
    if "\0" in text:
        raise UnreadableError("That is not UTF-8 text. Save it as “CSV UTF-8”, or with np.save.")
    # In a table, "3,5" is two numbers.
    if (score := lone_score(text)) and not (path.name and "," in text):
        return [admit(score[0] or path.stem, np.array([score[1]]))]
    marks = max(map(text.count, ",;\t|[("))
    if max(marks, len(text.split(None, MAX_TYPED_NUMBERS))) > MAX_TYPED_NUMBERS:
        raise UnreadableError(f"Text may hold {MAX_TYPED_NUMBERS:,} numbers at most. Use np.save.")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise UnreadableError(f"Text may have {MAX_LINES:,} lines at most. Use np.save.")
    # In a spreadsheet, brackets further down belong to a title or a heading.
    spreadsheet = path.suffix.lower() in {".csv", ".tsv"} and not re.match(r"\s*(\w+\()?\[", text)
    if not spreadsheet and PRINTED_START.search(text):
        return read_printed(path.stem, text)
    return [read_table(path.stem, text)]
