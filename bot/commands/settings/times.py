"""When the day turns, and when the daily nudge and the weekly summary come."""

from calendar import day_abbr
from collections.abc import Callable
from dataclasses import replace
from datetime import time

from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import BRIEFLY, Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.settings.setting import Setting
from bot.habit.clock import read_time, read_weekly_time
from bot.store.alarms import Name
from bot.store.people import Person
from bot.study import agenda

_OFF = ("off", "none", "no", "never", "stop")
_LATEST_TURN = time(12)
_USUAL_SUMMARY = time(18)


@action("settings.day")
async def set_day(turn: Turn, phrase: str = "") -> Reply:
    if not phrase:
        question = "When does your day turn? Wins before that hour count for the evening before."
        return _ask(set_day.name, question, "00:00", "02:00", "04:00", "06:00")
    with reading(set_day.name):
        at = read_time(phrase)
    if at > _LATEST_TURN:
        raise RefusalError("The day can turn at any time from midnight to noon, such as 4am.")
    before = turn.person
    await agenda.change_calendar(turn, day_turns=at)
    await _choose(turn, day_turns=at)
    return _echo(turn, set_day.name, DAY, _day, before, "Past wins keep their days.")


@action("settings.daily")
async def set_daily(turn: Turn, phrase: str = "") -> Reply:
    if phrase.casefold() in ("", "on"):
        question = "When shall the daily nudge come? It names today's blocks, or one small step."
        return _ask(set_daily.name, question, "07:00", "08:00", "13:00", "18:00", "Off")
    with reading(set_daily.name):
        at = None if phrase.casefold() in _OFF else read_time(phrase)
    before = turn.person
    await _choose(turn, daily_at=at)
    await agenda.arm_routine(turn, Name.DAILY)
    note = None if at is None else "It stays away when a block is within two hours."
    return _echo(turn, set_daily.name, DAILY, _daily, before, note)


@action("settings.summary")
async def set_summary(turn: Turn, phrase: str = "") -> Reply:
    if phrase.casefold() in ("", "on"):
        question = "When shall the weekly summary come?"
        return _ask(set_summary.name, question, "Sun 18:00", "Sun 21:00", "Mon 08:00", "Off")
    before = turn.person
    if phrase.casefold() in _OFF:
        await _choose(turn, summary_at=None)
    else:
        usual = _USUAL_SUMMARY if before.summary_at is None else before.summary_at
        with reading(set_summary.name):
            weekday, at = read_weekly_time(phrase, before.summary_weekday, usual)
        await _choose(turn, summary_weekday=weekday, summary_at=at)
    await agenda.arm_routine(turn, Name.SUMMARY)
    return _echo(turn, set_summary.name, SUMMARY, _summary, before, None)


async def _choose(turn: Turn, **values: object) -> None:
    """An import leaves these alone from now on, even if they are the defaults."""
    await turn.change(
        **values, set_by_hand=" ".join(sorted({*turn.person.set_by_hand.split(), *values}))
    )


def _ask(line: str, question: str, *choices: str) -> Reply:
    return Reply(
        f"{question} Tap, or type a time.",
        [Button(choice, f"{line} {choice}") for choice in choices],
        prompt=Prompt(line, "Time", BRIEFLY),
    )


def _echo(
    turn: Turn,
    line: str,
    setting: Setting,
    show: Callable[[Person, str], str],
    before: Person,
    note: str | None,
) -> Reply:
    # With am or pm, the old time reads back without a question.
    undo = Button("Undo", f"{line} {show(before, '%I:%M%p')}")
    return Reply(
        lines(bold(f"{setting.name}: ") + f"{show(turn.person, '%H:%M')}.", note),
        [undo] if replace(turn.person, set_by_hand=before.set_by_hand) != before else [],
    )


def _day(person: Person, style: str) -> str:
    return person.day_turns.strftime(style)


def _daily(person: Person, style: str) -> str:
    return "off" if person.daily_at is None else person.daily_at.strftime(style)


def _summary(person: Person, style: str) -> str:
    at = person.summary_at
    return "off" if at is None else f"{day_abbr[person.summary_weekday]} {at.strftime(style)}"


DAY = Setting(
    id="day",
    name="Day boundary",
    aliases=("boundary", "day start", "day starts", "day end", "day turns", "rollover"),
    run=set_day,
    value=lambda turn: _day(turn.person, "%H:%M"),
)
DAILY = Setting(
    id="daily",
    name="Daily nudge",
    aliases=("nudge",),
    run=set_daily,
    value=lambda turn: _daily(turn.person, "%H:%M"),
)
SUMMARY = Setting(
    id="summary",
    name="Weekly summary",
    aliases=("weekly", "summary time"),
    run=set_summary,
    value=lambda turn: _summary(turn.person, "%H:%M"),
)
