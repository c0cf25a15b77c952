"""Tells a lab result from other files, and finds its week."""

import re
from contextlib import suppress
from pathlib import PurePath

from bot.chat import route
from bot.chat.command import Answer, FileReader
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import File, RefusalError
from bot.chat.turn import Turn
from bot.commands.lab import checking, focus, request, weeks
from bot.store.labs import Place
from compute.checks import saved_for
from compute.checks.catalogue import split_name

_ARRAYS = {".npy", ".npz"}
_TEXT = {".csv", ".tsv", ".txt"}
# The check reads none of these, but says what to send in their place.
_OTHER_NUMBERS = {".pkl", ".pickle", ".pt", ".mat", ".h5", ".xlsx", ".xls", ".ods", ".ipynb"}
_GLANCE = 16_384


async def read(turn: Turn, file: File, caption: str) -> Answer | None:
    if not weeks.every_lab(turn):
        return None
    command = COMMAND_LINE.fullmatch(caption)
    for_lab = command and command["name"].casefold() == "lab"
    named = await _named(turn, (command["argument"] or "") if command and for_lab else caption)
    marked = saved_for(file.data) or split_name(file.name)[0]
    meant = Place(*marked) if marked else named or await focus.week_meant(turn)

    suffix = PurePath(file.name).suffix.lower()
    headings_only = suffix == ".csv" and b"\n" not in file.data.strip()
    awaited = await focus.awaits_result(turn)
    if not (
        marked
        or for_lab
        or suffix in _ARRAYS
        or (suffix in _TEXT and not _is_prose(file.data))
        or (meant and (suffix in _OTHER_NUMBERS or headings_only))
        or awaited
    ):
        return None

    reply = await checking.judge(turn, file, meant, guessed=not (marked or named or awaited))
    if named or for_lab or not caption:
        return reply
    if command:
        return [reply, *await route.then(turn, caption)]
    return checking.or_a_win(turn, reply, caption)


async def _named(turn: Turn, words: str) -> Place | None:
    """The week that a caption names, if that is all it does."""
    with suppress(RefusalError):
        asked = await request.read(turn, words) if words else None
        if (
            asked
            and asked.rest.casefold() in ("", "check")
            and (asked.named_week or not asked.part)
        ):
            return Place(asked.lab.id, await asked.week(turn))
    return None


def _is_prose(data: bytes) -> bool:
    """A table may have a title and headings, but not several words for each of its numbers."""
    text = data[:_GLANCE].decode(errors="replace")
    words, numbers = len(re.findall(r"[^\W\d]{2,}", text)), len(re.findall(r"\d[\d.:/-]*", text))
    return words > (3 * numbers if numbers >= 4 else numbers)


READER = FileReader(read, position=90)
