"""The time zone. It is never assumed: whatever needs it waits, and carries on once it is known."""

from bot.chat import route
from bot.chat.asking import reading
from bot.chat.command import Answer, action
from bot.chat.reply import Button, Prompt, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.settings.setting import Setting
from bot.habit.zone import read_zone
from bot.study import agenda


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
    said = Reply(
        lines(bold("Time zone: ") + f"{_value(turn)}.", await agenda.next_nudge(turn)),
        [Button("Undo", f"zone.set {before}") if before and before != zone else fix],
    )
    return [said, *await now_known(turn)]


async def now_known(turn: Turn) -> list[Reply]:
    """The city is no longer in question, and whatever waited for it carries on."""
    turn.settle(set_zone.name)
    return await route.run_held(turn)


async def _run(turn: Turn, place: str) -> Answer:
    return await set_zone(turn, place) if place else await ask(turn)


def _value(turn: Turn) -> str:
    if turn.person.zone is None:
        return "not set"
    return f"{turn.person.zone}, where it is {turn.calendar.local(turn.now):%a %H:%M}"


ZONE = Setting(id="zone", name="Time zone", aliases=("tz", "city"), run=_run, value=_value)
