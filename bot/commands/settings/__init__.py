from bot.chat.command import Answer, Command
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import Text, bold, lines
from bot.chat.turn import Turn
from bot.commands.settings import buddy, invite, link, members, times, zone
from bot.commands.settings.data import delete, export, importing
from bot.commands.settings.setting import Group, Setting
from bot.habit.words import quoted
from bot.habit.zone import suggest_zones
from content import names

SETTINGS = (
    zone.ZONE,
    times.DAY,
    times.DAILY,
    times.SUMMARY,
    buddy.BUDDY,
    link.LINK,
    invite.INVITE,
    members.MEMBERS,
    export.EXPORT,
    importing.IMPORT,
    delete.DELETE,
)


async def settings(turn: Turn, text: str) -> Answer:
    offered = [each for each in SETTINGS if each.offered(turn)]
    groups = [group for group in Group if any(each.group is group for each in offered)]
    pages = [Button(group, f"/settings {group.name.lower()}") for group in groups]
    if not text:
        return Reply(_values(turn, offered), pages)
    for group in groups:
        if names.fold(text) in (names.fold(group), group.name.lower()):
            on_page = [each for each in offered if each.group is group]
            buttons = [Button(each.name, f"/settings {each.id}") for each in on_page]
            return Reply(_values(turn, on_page) or group.about, buttons)
    setting, value = names.split(text, SETTINGS)
    if setting is None:
        known = ", ".join(each.id for each in offered)
        raise RefusalError(f"There is no setting {quoted(text)}. There are: {known}.", pages)
    return await setting.run(turn, value.lstrip("=: ").removeprefix("to "))


def _values(turn: Turn, shown: list[Setting]) -> Text:
    return lines(*(bold(f"{each.name}: ") + each.value(turn) for each in shown if each.value))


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
    "summary. Also your buddies, and the link between your Discord and Telegram accounts. "
    "The owner invites and removes members here. "
    "Your data can be exported, imported or deleted.",
    examples=("zone Berlin", "day 5am", "daily 8am", "daily off", "summary sun 7pm", "invite"),
    suggest=_suggest,
    position=90,
    run=settings,
    takes_file=True,
)
