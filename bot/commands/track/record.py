"""One record of a table, and its cells."""

import json

from pydantic import Json

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import paged
from bot.commands.track import keeping
from bot.commands.track.screen import ask, back, gone, leave, section_of
from bot.habit.deadline import DAYS_AHEAD, countdown
from bot.habit.words import excerpt, listed
from bot.store.records import Record
from content.sections import Column, Table
from content.track import Track


def facts(turn: Turn, table: Table, record: Record) -> list[str]:
    """What fits beside its name in a list."""
    return [_shown(turn, record, column) for column in table.columns if column.type != "text"]


def card(
    turn: Turn,
    track: Track,
    table: Table,
    record: Record,
    news: str | None = None,
    undo: Button | None = None,
    skip: int = 0,
) -> Reply:
    others = [column for column in table.columns if column.id not in table.key]
    rows = (f"{each.name}: {excerpt(_shown(turn, record, each), 120) or '–'}" for each in others)
    buttons = [
        *(Button(c.name, f"track.cell {record.id} {c.id}") for c in [*others, *table.key_columns]),
        Button("Remove", f"track.strike {record.id}"),
    ]
    fixed = [undo, back(track, table)] if undo else [back(track, table)]
    shown = paged(buttons, f"track.record {record.id}", skip, *fixed)
    return Reply(paragraphs(news, lines(bold(table.title_of(record.cells)), *rows)), shown)


@action("track.record")
async def show(turn: Turn, record_id: int, skip: int = 0) -> Reply:
    leave(turn)
    return card(turn, *await _find(turn, record_id), skip=skip)


@action("track.cell")
async def cell(turn: Turn, record_id: int, column_id: str) -> Reply:
    track, table, record = await _find(turn, record_id)
    column, line = _column(track, table, column_id), f"track.write {record_id} {column_id}"
    written = _shown(turn, record, column)
    buttons = [Button(option, f"{line} {option}") for option in column.options]
    if written and column.id not in table.key:
        buttons.append(Button("Clear", line))
    how = "Type the date." if column.type == "deadline" else "Type it."
    return Reply(
        paragraphs(
            lines(bold(f"{table.title_of(record.cells)}: {column.name}"), column.help),
            written,
            None if column.type == "choice" else "What you type replaces this." if written else how,
        ),
        [*buttons, Button("Back", f"track.record {record_id}")],
        prompt=ask(line, column.name),
    )


@action("track.write")
async def write(turn: Turn, record_id: int, column_id: str, text: str = "") -> Reply:
    track, table, _ = await _find(turn, record_id)
    with reading(f"track.write {record_id} {column_id}"):
        value = keeping.read_cell(turn, table, _column(track, table, column_id), text)
    return await put(turn, record_id, column_id, value)


@action("track.put")
async def put(turn: Turn, record_id: int, column_id: str, value: str = "") -> Reply:
    """Takes a value as it is stored, so that Undo can bring back a date that has since passed."""
    track, table, before = await _find(turn, record_id)
    record = await keeping.rewrite(turn, table, before, {**before.cells, column_id: value})
    undo = Button(
        "Undo", f"track.put {record_id} {column_id} {before.cells.get(column_id, '')}".strip()
    )
    news = "Saved."
    if record.deadline and record.mention_on and record.deadline != before.deadline:
        left = [str(d) for d in DAYS_AHEAD if d <= (record.deadline - record.mention_on).days]
        days = f"{listed(left)} days ahead" if len(left) > 1 else "the day before"
        news += f" I will mention it {days}."
    return card(turn, track, table, record, news, undo if record.cells != before.cells else None)


@action("track.strike")
async def strike(turn: Turn, record_id: int) -> Reply:
    track, table, record = await _find(turn, record_id)
    await store.records.remove(turn.db, record)
    undo = Button("Undo", f"track.unstrike {track.id} {table.id} {json.dumps(record.cells)}")
    return Reply(f"Removed {table.title_of(record.cells)}.", [undo, back(track, table)])


@action("track.unstrike")
async def unstrike(
    turn: Turn, track_id: str, section_id: str, cells: Json[dict[str, str]]
) -> Reply:
    track, table = section_of(turn, track_id, Table, section_id)
    record, new = await keeping.add(turn, track, table, cells)
    return card(turn, track, table, record, "It is back." if new else "You already have this one.")


def _shown(turn: Turn, record: Record, column: Column) -> str:
    if column.type == "deadline" and record.deadline:
        return countdown(record.deadline, turn.calendar.local(turn.now).date())
    return record.cells.get(column.id, "")


def _column(track: Track, table: Table, column_id: str) -> Column:
    if column := next((each for each in table.columns if each.id == column_id), None):
        return column
    raise gone(track)


async def _find(turn: Turn, record_id: int) -> tuple[Track, Table, Record]:
    record = await store.records.get(turn.db, turn.person.id, record_id)
    if record is None:
        raise RefusalError("That has been removed.", [Button("All tracks", "/track")])
    return *section_of(turn, record.track, Table, record.section), record
