"""What crosses between the bot and the worker: plain values that load without NumPy."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG, or an MP4 for one that moves."""

    name: str
    data: bytes
    alt: str


@dataclass(frozen=True, slots=True)
class Series:
    """One track's minutes on each day of a week."""

    name: str
    # An index into the palette.
    colour: int
    minutes: list[int]
