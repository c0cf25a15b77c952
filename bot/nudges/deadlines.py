"""Deadlines ride in a message that is going anyway. Only failing that do they get their own."""

from dataclasses import replace
from datetime import date, timedelta

from bot import store
from bot.chat.reply import Button, Kind, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.calendar import DAY
from bot.habit.deadline import CHECKS, EVENING, countdown, next_mention
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm, Name
from bot.store.records import Record
from bot.study import agenda
from content.sections import Table

Owed = list[tuple[Record, Table]]


async def add_to(turn: Turn, alarm: Alarm, draft: Draft) -> Draft:
    owed = await _owed(turn, alarm)
    return await _carrying(turn, alarm, draft, owed) if owed else draft


async def notice(turn: Turn, alarm: Alarm) -> Draft | None:
    if not CHECKS[0] <= turn.calendar.local(turn.now).time() < EVENING:
        return None
    if not (owed := await _owed(turn, alarm)):
        return None
    # A mention waits for a ride on its own day only.
    if all(record.mention_on == _today(turn) for record, _ in owed) and await _more_today(turn):
        return None
    record, table = owed[0]
    button = Button(table.name, f"track.section {record.track} {table.id}")
    bare = Draft(Reply("", [button], kind=Kind.NOTICE), expects_answer=False)
    return await _carrying(turn, alarm, bare, owed)


async def _owed(turn: Turn, alarm: Alarm) -> Owed:
    return [
        (record, table)
        for record in await store.records.owed(turn.db, turn.person.id, _today(turn), alarm.id)
        if (track := turn.find_track(record.track))
        and (table := track.section(Table, record.section))
    ]


async def _carrying(turn: Turn, alarm: Alarm, draft: Draft, owed: Owed) -> Draft:
    today, rows, told = _today(turn), [], []
    for record, table in owed:
        if record.deadline:
            await store.records.carry(turn.db, record, alarm.id)
            title = table.title_of(record.cells)
            rows.append(bold("Deadline:") + f" {title} · {countdown(record.deadline, today)}.")
            told.append((record, next_mention(record.deadline, today + DAY)))

    async def arrived(turn: Turn) -> None:
        for record, following in told:
            await store.records.mark_told(turn.db, record, following)
        if draft.arrived:
            await draft.arrived(turn)

    reply = replace(draft.reply, text=paragraphs(draft.reply.text, lines(*rows)))
    return replace(draft, reply=reply, arrived=arrived)


async def _more_today(turn: Turn) -> bool:
    # One that falls due together with this check may not have been composed yet.
    since = turn.now - timedelta(minutes=1)
    coming = [
        *(planned.due for planned in await agenda.ahead(turn, 1, after=since)),
        *(agenda.next_routine(turn, name, since) for name in (Name.DAILY, Name.SUMMARY)),
    ]
    return any(due and turn.calendar.local(due).date() == _today(turn) for due in coming)


def _today(turn: Turn) -> date:
    """A deadline follows the calendar, not the study day."""
    return turn.calendar.local(turn.now).date()
