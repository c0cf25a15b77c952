"""Which pairs of letters a win has, as bits, so that a search need not read most notes.

A word can be in a note only if all its pairs are. The bits are stored, so another way of choosing
them needs a migration.
"""

from itertools import pairwise

from bot.habit.words import plain

COLUMNS = ("sieve0", "sieve1", "sieve2", "sieve3")
# An SQLite integer has 63 bits beside its sign. The number in use is the largest prime that fits.
_WIDTH, _PRIME = 63, 251
_BITS, _FULL = [2**n for n in range(_PRIME)], 2**_WIDTH - 1
_SPACE = ord(" ")


def columns(note: str, track: str | None) -> dict[str, object]:
    """All that a search needs in a win's row."""
    text = plain(note)
    return {"plain": text, **bits(f"{text} {track or ''}")}


def bits(text: str) -> dict[str, int]:
    whole = 0
    for first, second in pairwise(map(ord, text)):
        if first != _SPACE != second:
            whole |= _BITS[(37 * first + second) % _PRIME]
    return {name: whole >> _WIDTH * n & _FULL for n, name in enumerate(COLUMNS)}


def passing(word: str) -> tuple[str, list[int]]:
    """A condition that holds for every win with the word and for few others, and its values."""
    # The column that rules out the most comes first, and the rest are then seldom read.
    masks = sorted(bits(word).items(), key=lambda each: -each[1].bit_count())
    condition = " AND ".join(f"{name} & ? = ?" for name, _ in masks)
    return condition, [value for _, mask in masks for value in (mask, mask)]
