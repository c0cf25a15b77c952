"""The time zone. It is never assumed: whatever needs it waits, and carries on once it is known."""

from dataclasses import replace

from bot import store
from bot.chat import route
from bot.chat.asking import reading
from bot.chat.command import Answer, action
from bot.chat.reply import Button, Prompt, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn, new_token
from bot.commands.settings.setting import Setting
from bot.habit.zone import read_zone
from bot.nudges import agenda


@action("zone.ask")
async def ask(turn: Turn) -> Reply:
    why = "" if turn.person.zone else " I need it to know what time it is for you."
    return Reply(
        f"Which city are you in?{why} The nearest big one will do.",
        prompt=Prompt("zone.set", "City"),
    )


@action("zone.set")
async def set_zone(turn: Turn, place: str) -> list[Reply]:
    with reading("zone.set"):
        zone = read_zone(place)
    before = turn.person.zone
    if zone != before:
        await agenda.travel(turn, zone)
    fix = Button("Change city", "zone.ask")
    replies = [
        Reply(
            lines(bold("Time zone: ") + f"{_value(turn)}.", await agenda.next_nudge(turn)),
            [Button("Undo", f"zone.set {before}") if before and before != zone else fix],
        )
    ]
    for held in await store.lines.held(turn.db, turn.person.id):
        # Each stands by itself: a refusal of one takes back neither the zone nor the others.
        await turn.db.commit()
        waited = replace(turn, sent_at=held.sent_at, token=new_token())
        replies += await route.run(waited, held.line)
        # Released with its effect, so that a crash between two lines loses neither.
        await store.lines.release(turn.db, held)
        turn.person = waited.person
    return replies


async def _run(turn: Turn, place: str) -> Answer:
    return await set_zone(turn, place) if place else await ask(turn)


def _value(turn: Turn) -> str:
    if turn.person.zone is None:
        return "not set"
    return f"{turn.person.zone}, where it is {turn.calendar.local(turn.now):%a %H:%M}"


ZONE = Setting(id="zone", name="Time zone", aliases=("tz", "city"), run=_run, value=_value)
