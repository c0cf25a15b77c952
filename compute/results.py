"""What crosses from the worker to the bot: plain values that load without NumPy."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG, or an MP4 for one that moves."""

    name: str
    data: bytes
    alt: str
