"""The table of cities, states and countries that tools/make_places.py writes.

Its data is from GeoNames (https://www.geonames.org), under CC BY 4.0. The file lists the places,
largest first, and after an empty line the sorted names, each with the numbers of its places.
"""

import gzip
import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

TABLE = "places.tsv.gz"

_UNMARKED = str.maketrans("łøđıħð", "lodihd", "'‘’ʼʻ`´.")
_SHORT = {"saint": "st", "sankt": "st", "fort": "ft", "mount": "mt", "and": "", "the": ""}


@dataclass(frozen=True, slots=True)
class Place:
    # A city is "Portland, Oregon" and a region "Oregon, US". A region with several zones is one
    # place for each, named after its largest city there: "Australia: Perth".
    label: str
    # The country, and the state if there is one: "FR", "US-OR".
    code: str
    population: int
    zone: str
    is_region: bool

    @property
    def name(self) -> str:
        return re.split("[,:]", self.label)[0]


def name_key(name: str) -> str:
    """A name without its case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", name.translate(_UNMARKED)).casefold()
    bare = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    words = re.findall(r"[^\W_]+", bare.translate(_UNMARKED))
    return " ".join(filter(None, (_SHORT.get(word, word) for word in words)))


def named(key: str) -> list[Place]:
    """Every place of this name, largest first."""
    return _places(_lines(f"{key}\t"))


def starting_with(prefix: str, limit: int) -> list[Place]:
    return _places(_lines(prefix), limit)


def keys_like(key: str) -> list[str]:
    """The names that a slip of the finger could have turned into this one."""
    lengths = f"{max(len(key) - 2, 1)},{len(key) + 2}"
    return re.findall(rf"(?m)^([^\t\n]{{{lengths}}})\t", _lines(key[:1]))


@cache
def _table() -> tuple[list[bytes], bytes]:
    # The names stay one block of bytes: as a dictionary they would take ten times the memory.
    with files(__package__).joinpath(TABLE).open("rb") as packed, gzip.open(packed) as table:
        return list(iter(table.readline, b"\n")), table.read()


def _lines(prefix: str) -> str:
    _, names = _table()

    def line_at(offset: int) -> bytes:
        return names[names.rfind(b"\n", 0, offset) + 1 : names.find(b"\n", offset)]

    low = prefix.encode()
    start, end = (bisect_left(range(len(names)), at, key=line_at) for at in (low, low + b"\xff"))
    return names[start:end].decode()


def _places(lines: str, limit: int | None = None) -> list[Place]:
    rows, _ = _table()
    numbers = sorted(set(map(int, re.findall(r"\t(\d+)", lines))))[:limit]
    fields = (rows[number].decode().rstrip().split("\t") for number in numbers)
    return [
        Place(label, code, int(thousands) * 1000, zone, kind == "region")
        for label, code, thousands, zone, kind in fields
    ]
