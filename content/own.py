"""A person's own track: what it may hold, what it is called, and how it travels as a file."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any

import tomli_w

from content.model import BUILT_IN, ContentError, parse, validate
from content.names import fold, spelling
from content.track import Track

MAX_BYTES = 64 * 1024
MAX_NAME = 40
EXAMPLE = BUILT_IN / "examples" / "guitar.toml"

# Each dot in a key is a level of nesting, and the parser's time grows with their square.
_MOST_DOTS = 100
_TOO_DEEP = "nested far deeper than a track's five levels"


def read(name: str, data: bytes) -> Track:
    """A track from an untrusted file. It is words alone: nothing in it runs or is pressed."""
    _check_limits(name, data)
    try:
        return _permitted(name, parse(Track, name, data))
    except RecursionError:
        raise ContentError(f"{name}: {_TOO_DEEP}") from None


def _check_limits(name: str, data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise ContentError(f"{name}: a track can be up to {MAX_BYTES // 1024} KB")
    if any(line.count(b".") > _MOST_DOTS for line in data.split(b"\n")):
        raise ContentError(f"{name}: {_TOO_DEEP}")


def _permitted(name: str, track: Track) -> Track:
    if track.labs:
        raise ContentError(f"{name}: labs: only the bot's operator can add labs")
    if any(tip.offers_check for tip in track.tips):
        raise ContentError(f"{name}: tips.offers_check: only a track with labs has checks")
    return track


def stored(track_id: str, name: str, definition: str) -> Track:
    """The row's id counts, whatever its definition says."""
    return read(name, definition.encode()).model_copy(update={"id": track_id})


def fields(track: Track) -> dict[str, Any]:
    """All of a track that can travel."""
    stays = {"labs": True, "first_lab": True, "tips": {"__all__": {"offers_check"}}}
    return track.model_dump(mode="json", exclude_defaults=True, exclude=stays)  # type: ignore[arg-type]


def write(track: Track) -> str:
    return tomli_w.dumps(fields(track))


def definition_of(track: Track) -> str:
    """To store. Refuses one that could not be read again."""
    written = write(track)
    _check_limits(track.name, written.encode())
    return written


def changed(track: Track, changes: Mapping[str, object]) -> Track:
    """Held to the same rules as a file. A key that is set to None is dropped."""
    kept = {key: value for key, value in {**fields(track), **changes}.items() if value is not None}
    return _permitted(track.name, validate(Track, track.name, kept))


def renamed(track: Track, track_id: str, name: str) -> Track:
    return changed(track, {"id": track_id, "name": name, "aliases": None})


def alike(one: Track, other: Track) -> bool:
    """The same in all but what they are called."""
    nameless = dict.fromkeys(("id", "name", "aliases"))
    return fields(one) | nameless == fields(other) | nameless


def over(own: Track, original: Track) -> Track:
    """An edited copy keeps its original's labs and checks, which no file can carry."""
    checks = {tip.id for tip in original.tips if tip.offers_check}
    tips = tuple(tip.model_copy(update={"offers_check": tip.id in checks}) for tip in own.tips)
    return own.model_copy(
        update={"labs": original.labs, "first_lab": original.first_lab, "tips": tips}
    )


def answers_to(track: Track, name: str) -> bool:
    return spelling(name) in (track.id, spelling(track.name))


def free_name(name: str, tracks: Collection[Track]) -> str:
    """Not “Labs 2” for a second “Labs”: a number after a track's name already means something."""
    mine = f"My {name}"
    tries = (name if n == 0 else mine[:MAX_NAME] if n == 1 else f"{mine[:36]} {n}" for n in count())
    return next(each for each in tries if not any(answers_to(track, each) for track in tracks))


def free_id(name: str, taken: Collection[str]) -> str:
    """The name itself where an id can spell it. Otherwise numbered, so that C++ leaves `c` free."""
    latin = unicodedata.normalize("NFKD", spelling(name)).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", latin))[:20].rstrip("-") or "track"
    first = 0 if stem.replace("-", " ") == spelling(name) else 1
    used = {fold(each) for each in taken}
    tries = (f"{stem}-{n}" if n else stem for n in count(first))
    return next(each for each in tries if fold(each) not in used)
