"""Writing a table's records, with the checks and the alarm that every way in must share."""

from collections.abc import Mapping

from bot import store
from bot.chat.reply import Button, RefusalError
from bot.chat.turn import Turn
from bot.commands.track.screen import at_most
from bot.habit.deadline import next_mention, read_deadline
from bot.store.records import Record
from bot.study import agenda
from content.sections import Column, Table
from content.track import Track

MAX_RECORDS = 500
MAX_KEY, MAX_CELL = 200, 4000


def read_cell(turn: Turn, table: Table, column: Column, text: str) -> str:
    """As it is stored. A deadline may raise UnreadableError or AmbiguousError."""
    if column.id in table.key:
        text = at_most(MAX_KEY, " ".join(text.split()))
    if not text:
        return ""
    if column.type == "deadline":
        return read_deadline(text, turn.calendar.local(turn.sent_at)).isoformat()
    option = column.option(text)
    if column.type == "choice" and not option:
        raise RefusalError(f"{column.name} is one of {', '.join(column.options)}.")
    return option or at_most(MAX_CELL, text)


async def add(
    turn: Turn, track: Track, table: Table, cells: Mapping[str, str]
) -> tuple[Record, bool]:
    """The record with these cells' key, and whether it is new. One already there is not touched."""
    key = table.key_of(cells)
    records = await store.records.of(turn.db, turn.person.id, track.id, table.id)
    if known := next((record for record in records if record.key == key), None):
        return known, False
    if len(records) >= MAX_RECORDS:
        raise RefusalError(f"{table.name} holds up to {MAX_RECORDS}. Remove one first.")
    record = await store.records.add(turn.db, turn.person.id, track.id, table.id, key, cells)
    return await _watch(turn, table, record), True


async def rewrite(turn: Turn, table: Table, record: Record, cells: Mapping[str, str]) -> Record:
    if (key := table.key_of(cells)) != record.key:
        for other in await store.records.of(turn.db, turn.person.id, record.track, table.id):
            if other.key == key:
                raise RefusalError(
                    f"You already have {table.title_of(other.cells)}.",
                    [Button("Open it", f"track.record {other.id}")],
                )
    filled = {column: text for column, text in cells.items() if text}
    return await _watch(turn, table, await store.records.rewrite(turn.db, record, key, filled))


async def _watch(turn: Turn, table: Table, record: Record) -> Record:
    deadline = table.deadline_of(record.cells)
    if deadline == record.deadline:
        return record
    mention_on = deadline and next_mention(deadline, turn.calendar.local(turn.now).date())
    record = await store.records.change(turn.db, record, deadline=deadline, mention_on=mention_on)
    await agenda.arm_deadlines(turn)
    return record
