"""Reading a shape, vector or matrix from tidied text, typed by hand or pasted from NumPy."""

import re
from itertools import accumulate

from quiz.doubt import AmbiguousError, Candidate, UnreadableError
from quiz.scalars import read_count, read_number, unhedged, unnamed

_PASTED = (
    (r"\b(?:np|numpy)\.(?:float|int)\d+\(([^()]*)\)", r"\1"),
    (r",\s*dtype=[\w.]+", ""),
    (r"\b(?:(?:np|numpy|torch)\.)?(?:array|matrix|tensor|size)(?=\()", ""),
)
_SCALED = re.compile(r"(?:([^\[\],;\n]+?) ?\*? ?)?(\[.*\])(?: ?/ ?([^\[\],;\n]+))?", re.DOTALL)
_DECIMAL_COMMAS = re.compile(r"-?\d+,\d+(?:,-?\d+,\d+)+")
# As in MATLAB, `1 -2` is two entries and `1 - 2` is one.
_GAP = r"(?<![-+*/^=√])(?<!sin|cos|tan|exp)(?<!sqrt)(?<!ln) (?![*/^=%°]|[-+] )"


def read_shape(text: str) -> list[int]:
    text = _unwrapped(text)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        rows, columns = text.split(",")
        raise AmbiguousError(
            f"Is {text} one size or two?",
            [
                Candidate(f"{rows}×{columns}", f"{rows}x{columns}"),
                Candidate(f"({rows}{columns},)", rows + columns),
            ],
        )
    text = _peeled(text).rstrip(", ")
    # The first separator that occurs wins, so a comma beside a clearer one marks thousands.
    for separator in (r" ?(?:\*|x|\bby\b) ?", r" ?(?:, |;|\n) ?", r" ?,", " "):
        if len(sizes := _split(text, separator)) > 1:
            break
    return [read_count(size) for size in sizes]


def read_vector(text: str) -> list[float]:
    # Lying down or standing up, it is the same vector.
    factor, text = _factored(re.sub(r"(?<=[)\]])(?:\^t|\.t|')$", "", _unwrapped(text)))
    # NumPy wraps a long vector over several lines.
    rows = _rows(text.replace("\n", " ") if text.startswith("[") else text)
    entries = rows if len(rows) > 1 else _entries(rows[0])
    if len(entries) < 2:
        raise UnreadableError("A vector needs two or more entries, such as 2, 3.")
    return [row[0] for row in _read_grid([[entry] for entry in entries], factor)]


def read_matrix(text: str) -> list[list[float]]:
    factor, text = _factored(_unwrapped(text))
    rows = _rows(text)
    if len(rows) == 1 and not re.match(r"\[\s*\[", text):
        rows = _split(rows[0], r", | / ")
        if len(rows) < 2 or any(len(_entries(row)) < 2 for row in rows):
            raise UnreadableError("Put each row on its own line, or a semicolon between rows.")
    grid = []
    for index, row in enumerate(rows):
        try:
            grid.append(_entries(row))
        except AmbiguousError:
            raise UnreadableError(
                f"In row {index + 1} I can't tell decimal commas from the others. Use points."
            ) from None
    if len(lengths := sorted({len(row) for row in grid})) > 1:
        raise UnreadableError(f"One row has {lengths[0]} entries and another has {lengths[-1]}.")
    return _read_grid(grid, factor)


def _unwrapped(text: str) -> str:
    if "..." in text:
        raise UnreadableError("The “…” shows that this paste is truncated. Send a slice or a file.")
    for pattern, replacement in _PASTED:
        text = re.sub(pattern, replacement, text)
    text = unhedged(text)
    depths = _depths(text)
    if depths and (min(depths) < 0 or depths[-1]):
        raise UnreadableError("The brackets do not pair up.")
    # Where there are several names, each belongs to an entry.
    return unnamed(text) if len(re.findall("[=:]| is ", text)) <= 1 else text


def _factored(text: str) -> tuple[str, str]:
    """Takes the common factor off `1/5 [3, 4]` or `[3, 4]/5`."""
    match = _SCALED.fullmatch(re.sub(r"\(([^()\[\]]*;[^()\[\]]*)\)", r"[\1]", text))
    if not match or not (match[1] or match[3]) or match[1] == "(":
        return "", text
    factor = "-1" if match[1] == "-" else match[1] or "1"
    return f"({factor})/({match[3] or 1})", match[2]


def _depths(text: str) -> list[int]:
    return list(accumulate((char in "([") - (char in ")]") for char in text))


def _peeled(text: str) -> str:
    """Without the brackets that enclose all of it."""
    text = text.strip()
    while len(text) > 1 and text[-1] in ")]" and all(_depths(text)[:-1]):
        text = text[1:-1].strip()
    return text


def _split(text: str, separator: str) -> list[str]:
    """Splits outside brackets only."""
    depths, parts, start = _depths(text), [], 0
    for match in re.finditer(separator, text):
        if depths[max(match.start() - 1, 0)] == 0:
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return [*parts, text[start:].strip()]


def _rows(text: str) -> list[str]:
    text = _peeled(text).strip(",; \n")
    lines = _split(text, r"[;\n]+")
    groups = _split(text, r"(?<=[)\]])[,;\s]*(?=[(\[])")
    # Round brackets may hold one entry, so they make rows only where nothing else does.
    bracketed = all(group.startswith("[" if len(lines) > 1 else ("[", "(")) for group in groups)
    rows = groups if bracketed and all(_peeled(group) != group for group in groups) else lines
    return [_peeled(row.strip(",| ")) for row in rows]


def _entries(row: str) -> list[str]:
    """A comma between digits is a decimal point only if something else parts the entries."""
    row = row.rstrip(", ")
    listed = _split(row, r" ?,? and | ?,(?!\d)| ,|(?<!\d),")
    if len(listed) == 1:
        spaced = _split(row, _GAP)
        if len(spaced) > 1:
            return spaced
        apart = _split(row, ",")
        pairs = [f"{a}.{b}" for a, b in zip(apart[::2], apart[1::2], strict=False)]
        if _DECIMAL_COMMAS.fullmatch(row) and any(re.match(r"-?0\.\d\d", pair) for pair in pairs):
            raise _comma_doubt(pairs, apart)
        return apart
    pieces = [len(_split(entry, ",")) for entry in listed]
    if max(pieces) == 1 or set(pieces) == {2}:
        return listed
    apart = _split(", ".join(listed), ",")
    if max(pieces) > 2:
        return apart
    raise _comma_doubt([entry.replace(",", ".") for entry in listed], apart)


def _comma_doubt(*readings: list[str]) -> AmbiguousError:
    phrases = [", ".join(entries) for entries in readings]
    return AmbiguousError(
        "Is a comma there a decimal point?", [Candidate(f"[{each}]", each) for each in phrases]
    )


def _read_grid(grid: list[list[str]], factor: str) -> list[list[float]]:
    if factor:
        grid = [[f"{factor}*({entry})" for entry in row] for row in grid]
    return [[_read_entry(grid, i, j) for j in range(len(row))] for i, row in enumerate(grid)]


def _read_entry(grid: list[list[str]], i: int, j: int) -> float:
    if not grid[i][j]:
        raise UnreadableError("An entry is missing.")
    try:
        return read_number(grid[i][j])
    except AmbiguousError as doubt:
        candidates = []
        for candidate in doubt.candidates:
            grid[i][j] = candidate.phrase
            rows = (
                ", ".join(f"({entry})" if len(row) > 1 else entry for entry in row) for row in grid
            )
            candidates.append(Candidate(candidate.label, "; ".join(rows)))
        raise AmbiguousError(str(doubt), candidates) from None
