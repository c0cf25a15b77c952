from bot.chat.command import Answer, Command
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.settings import invite, times, zone
from bot.commands.settings.setting import Setting
from bot.habit.words import excerpt
from bot.habit.zone import suggest_zones
from content import names

SETTINGS = (zone.ZONE, times.DAY, times.DAILY, times.SUMMARY, invite.INVITE)


async def settings(turn: Turn, text: str) -> Answer:
    offered = [each for each in SETTINGS if each.offered(turn)]
    buttons = [Button(each.name, f"/settings {each.id}") for each in offered]
    if not text:
        values = (bold(f"{each.name}: ") + each.value(turn) for each in offered if each.value)
        return Reply(lines(*values), buttons)
    setting, value = names.split(text, SETTINGS)
    if setting is None:
        raise RefusalError(
            f"There is no setting “{excerpt(text, 40)}”. These are the ones:", buttons
        )
    return await setting.run(turn, value.lstrip("=: ").removeprefix("to "))


def _suggest(turn: Turn, typed: str) -> list[str]:
    word, _, rest = typed.casefold().partition(" ")
    if word == zone.ZONE.id and rest:
        return [f"{word} {place}" for place in suggest_zones(rest)]
    offered: list[Setting] = [each for each in SETTINGS if each.offered(turn)]
    return [each.id for each in offered if each.id.startswith(typed.casefold())]


COMMAND = Command(
    name="settings",
    summary="Time zone, daily nudge and more",
    argument="setting",
    argument_help="A setting and its value, such as zone Berlin",
    about="Your time zone, the hour at which your study day turns, the daily nudge and the weekly "
    "summary. The owner makes invites here.",
    examples=("zone Berlin", "day 5am", "daily 8am", "daily off", "summary sun 7pm", "invite"),
    suggest=_suggest,
    position=90,
    run=settings,
)
