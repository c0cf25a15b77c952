import asyncio
from datetime import UTC
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot import store
from bot.archive import document, ics, journal, tables
from bot.archive.snapshot import Snapshot
from bot.chat.command import action
from bot.chat.message import MAX_UPLOAD_BYTES
from bot.chat.reply import File, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.settings.setting import Group, Setting
from bot.habit.calendar import Calendar
from bot.study import lessons

# What the platforms take, and what can be sent back, with room for the message around it.
MAX_FILE_BYTES = MAX_UPLOAD_BYTES - 2**16
_USES = {
    "margin": "everything. Send it to any Margin to bring it all back",
    "wins": "your wins, for a spreadsheet",
    "journal": "wins, answers and findings, to read",
    "blocks": "your plan, for a calendar",
}


@action("data.export")
async def export(turn: Turn, _words: str = "") -> Reply:
    data = await store.snapshots.read(turn.db, turn.person.id)
    async with turn.slowly():
        files = await asyncio.to_thread(_files, turn, data)
    uses = (
        bold(file.name) + f": {_USES.get(file.name.partition('.')[0], 'for a spreadsheet')}."
        for file in files
    )
    return Reply(paragraphs("Here is your data.", lines(*uses)), files=files)


def _files(turn: Turn, data: Snapshot) -> list[File]:
    calendar = turn.calendar if turn.person.zone else Calendar(UTC, turn.person.day_turns)
    plans = [
        (track.name, plan.rule) for plan in data.plans if (track := turn.find_track(plan.track))
    ]
    titles = {step.id: step.title for step in lessons.steps(turn) if step.title}
    # These two sort their rows, so they are made before the largest file takes up room.
    by_day = [
        _fitted("wins.csv", tables.write_wins(data.wins)),
        _fitted("journal.md", journal.write(data, calendar, turn.track_name, titles)),
    ]
    return [
        _fitted(document.NAME, document.write(data)),
        *by_day,
        _fitted("blocks.ics", ics.write(plans, calendar.zone, turn.now)),
        *(_fitted(*each) for each in tables.write_tables(data.records, turn.catalogue.all)),
    ]


def _fitted(name: str, data: bytes) -> File:
    if len(data) <= MAX_FILE_BYTES:
        return File(name, data)
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    if packed.tell() > MAX_FILE_BYTES:
        raise RefusalError(
            f"Even zipped, your {name} is more than a chat can carry. "
            "Whoever runs this Margin can copy your data for you."
        )
    return File(f"{name}.zip", packed.getvalue())


EXPORT = Setting(
    id="export", name="Export", aliases=("download", "backup"), run=export, group=Group.DATA
)
