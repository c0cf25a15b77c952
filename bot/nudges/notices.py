"""What one person's doing has to say to another. It waits for the hearer's daytime."""

from datetime import datetime, time

from bot import store
from bot.chat.reply import Button, Kind, Reply
from bot.chat.turn import Turn
from bot.habit.calendar import DAY
from bot.habit.rule import instant
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm
from bot.store.people import Person

_MORNING, _NIGHT = time(8), time(22)
_LASTS = 2 * DAY


async def notice(turn: Turn, alarm: Alarm) -> Draft | None:
    told = await store.notices.get(turn.db, turn.person.id, alarm.subject)
    if told is None or turn.now - told.made_at > _LASTS:
        return None
    if not told.awaited and (not wanted(turn, told.made_at) or await put_off(turn, alarm)):
        return None
    buttons = [Button(label, line) for label, line in told.buttons]
    return Draft(Reply(told.text, buttons, kind=Kind.NOTICE), expects_answer=False)


def wanted(turn: Turn, made_at: datetime) -> bool:
    """Whatever a pause has touched is dropped, so that none ends in a backlog."""
    stale = turn.now - made_at > _LASTS
    return not (stale or turn.person.quiet or _paused_since(turn.person, made_at))


async def put_off(turn: Turn, alarm: Alarm, *, today_too: bool = False) -> bool:
    """At night, or if `today_too`, sets the alarm again for the morning."""
    if turn.person.zone is None:
        return False
    local = turn.calendar.local(turn.now)
    if _MORNING <= local.time() < _NIGHT and not today_too:
        return False
    day = local.date() if local.time() < _MORNING else local.date() + DAY
    # One that may have arrived already is not risked again.
    if alarm.unclear_since is None:
        due = instant(day, _MORNING, turn.calendar.zone)
        await store.alarms.add(turn.db, turn.person, alarm.name, alarm.subject, due, turn.now)
    return True


def _paused_since(person: Person, moment: datetime) -> bool:
    return person.paused_at is not None and person.paused(max(moment, person.paused_at))
