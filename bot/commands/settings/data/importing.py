"""An export or a spreadsheet is previewed, and merged only on [Import]."""

import asyncio
from collections.abc import Sequence

from bot.archive import document
from bot.archive.sheet_dates import Order
from bot.archive.snapshot import Snapshot, Win
from bot.archive.tables import Spreadsheet, what_is_missing
from bot.chat import route
from bot.chat.asking import reading
from bot.chat.command import NOTHING, Answer, FileReader, action
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Button, File, RefusalError, Reply
from bot.chat.text import Text, bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.held import held, hold
from bot.commands.settings import zone
from bot.commands.settings.data import merging
from bot.commands.settings.setting import Group, Setting
from bot.habit.calendar import day_name
from bot.habit.words import count, excerpt, length, quoted
from bot.study import agenda
from quiz.doubt import UnreadableError

_NOTHING_NEW = "You already have all of it, so there is nothing to add."
_MOST_NAMED, _MOST_COMPARED = 5, 3
_SHEETS, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xls", ".ods", ".numbers")


async def _read(turn: Turn, file: File, _caption: str) -> Answer | None:
    if not document.recognise(file.name, file.data):
        async with turn.slowly():
            if not await asyncio.to_thread(_spreadsheet, turn, file):
                return None
    file_id = await hold(turn, file)
    # As a line of its own, the preview can wait for the person's zone without losing the file.
    return await route.then(turn, f"{preview.name} {file_id}")


async def _read_misfit(turn: Turn, file: File, caption: str) -> Answer | None:
    """A spreadsheet that no reader took is told what it lacks."""
    if file.name.casefold().endswith(_WORKBOOKS):
        cause = "Save it as “CSV UTF-8”, and send that."
    elif file.name.casefold().endswith(_SHEETS):
        text = file.data.decode("utf-8-sig")
        async with turn.slowly():
            cause = await asyncio.to_thread(what_is_missing, text, turn.catalogue.all)
    else:
        return None
    declined = Reply(f"I have no use for {quoted(file.name, 60)} as it is. {cause}")
    line = caption if COMMAND_LINE.fullmatch(caption) else f"text.stray {caption}"
    return [declined, *await route.then(turn, line)] if caption else declined


READER = FileReader(_read, position=20)
MISFIT_READER = FileReader(_read_misfit, position=99)


@action("data.preview")
async def preview(
    turn: Turn, file_id: int, order: Order | None = None, edited: bool | None = None
) -> Reply:
    file = await held(turn, file_id)
    theirs, remarks = await _open(turn, file_id, file, order)
    change = await merging.preview(turn, theirs, edited=bool(edited))
    choices = f"{file_id} {order or NOTHING}"
    if change.rival_wins and edited is None:
        return _ask_if_edited(turn, change.rival_wins, f"{preview.name} {choices}")
    holds = bold(excerpt(file.name, 60)) + f" holds {', '.join(theirs.counts()) or 'no entries'}."
    if not change:
        why = _NOTHING_NEW if theirs.counts() else None
        return Reply(lines(holds, merging.describe(change, ""), *remarks, why))
    if days := sorted(win.day for win in theirs.wins):
        first, last = (day_name(day, turn.now.date()) for day in (days[0], days[-1]))
        remarks.insert(0, f"Wins from {first} to {last}." if first != last else f"All on {first}.")
    return Reply(
        paragraphs(
            lines(holds, *remarks),
            merging.describe(change, "New to you"),
            "Nothing of yours will be overwritten.",
        ),
        [Button("Import", f"{take.name} {choices} {bool(edited)}")],
    )


@action("data.take")
async def take(
    turn: Turn, file_id: int, order: Order | None = None, edited: bool = False
) -> list[Reply]:
    theirs, _ = await _open(turn, file_id, await held(turn, file_id), order)
    change = await merging.merge(turn, theirs, edited=edited)
    if not change:
        return [Reply(_NOTHING_NEW)]
    next_nudge = await agenda.next_nudge(turn) if change.new.plans else None
    text = lines(bold("Imported."), merging.describe(change, "Added"), next_nudge)
    replies = [Reply(text, [Button("This week", "/week")] if change.new.wins else [])]
    if "zone" in change.settings:
        replies += await zone.now_known(turn)
    return replies


def _ask_if_edited(turn: Turn, rivals: Sequence[tuple[Win, Win]], line: str) -> Reply:
    pairs = (
        lines(bold("Yours:") + " " + _win(turn, own), bold("The file's:") + " " + _win(turn, other))
        for other, own in rivals[:_MOST_COMPARED]
    )
    rest = len(rivals[_MOST_COMPARED:])
    return Reply(
        paragraphs(
            f"This file has {count(len(rivals), 'win')} saved at the very second of one of yours, "
            "but with other details.",
            *pairs,
            f"And {rest:,} more." if rest else None,
            "The same, edited elsewhere? Then yours stays as it is. If not, you get both.",
        ),
        [Button("The same", f"{line} True"), Button("Keep both", f"{line} False")],
    )


def _win(turn: Turn, win: Win) -> Text:
    return join(
        ", ",
        length(win.minutes) if win.minutes else None,
        win.track and turn.track_name(win.track),
        day_name(win.day, turn.now.date()),
        quoted(win.note, 80) if win.note else None,
    )


async def _open(
    turn: Turn, file_id: int, file: File, order: Order | None
) -> tuple[Snapshot, list[str]]:
    """What the file holds, and remarks on how it was read."""
    with reading(f"{preview.name} {file_id}"):
        try:
            async with turn.slowly():
                return await asyncio.to_thread(_parse, turn, file, order)
        except UnreadableError as error:
            raise RefusalError(f"{error} I have imported nothing.") from None


def _parse(turn: Turn, file: File, order: Order | None) -> tuple[Snapshot, list[str]]:
    if document.recognise(file.name, file.data):
        return document.read(file.data), []
    if not (found := _spreadsheet(turn, file)):
        raise UnreadableError("The table that this file was for is no longer here.")
    tracks = turn.catalogue.all
    theirs = found.read(tracks, turn.calendar.local(turn.now).date(), order)
    remarks = [f"For {found.table[0].name}: {found.table[1].name}."] if found.table else []
    if unknown := {win.track for win in theirs.wins if win.track} - {each.id for each in tracks}:
        remarks.append(
            f"Not among your tracks, but their wins will count: {_few(sorted(unknown))}."
        )
    if left_out := found.sheet.left_out:
        remarks.append(f"Left out, {count(len(left_out), 'column')}: {_few(left_out)}.")
        if not found.table and "note" not in found.sheet.columns:
            remarks.append("To keep one as the notes, head it “note” and send the file again.")
    return theirs, remarks


def _spreadsheet(turn: Turn, file: File) -> Spreadsheet | None:
    try:
        text = file.data.decode("utf-8-sig")
    except UnicodeDecodeError:
        if file.name.casefold().endswith(_SHEETS):
            raise RefusalError("That is not UTF-8 text. Save it as “CSV UTF-8”.") from None
        return None
    return Spreadsheet.find(file.name, text, turn.catalogue.all)


def _few(names: list[str]) -> str:
    shown = ", ".join(excerpt(each, 30) for each in names[:_MOST_NAMED])
    return shown + (" and more" if names[_MOST_NAMED:] else "")


async def _explain(turn: Turn, _words: str) -> Reply:
    return Reply(
        "Send me your margin.json, or a CSV with the columns day, track, minutes and note, or one "
        "with the columns of a track's table. I will show what it holds before I add anything."
    )


IMPORT = Setting(id="import", name="Import", run=_explain, group=Group.DATA)
