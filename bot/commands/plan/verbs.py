"""`/plan move`, `/plan remove` and `/plan skip`, narrowed by a track or a day."""

import re
from datetime import date, datetime

from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS
from bot.commands.plan import edit
from bot.commands.plan.swap import swap
from bot.habit.words import excerpt
from bot.store.plans import Plan
from bot.study import agenda
from content import names

_VERB = re.compile(r"(move|remove|delete|skip)\b\s*(.*)", re.IGNORECASE | re.DOTALL)
_TO = re.compile(r"(?:^|\s)to\s", re.IGNORECASE)
_PLAN = Button("Plan", "/plan")


async def change(turn: Turn, text: str) -> Reply | None:
    """None if the text opens with no such verb. With several plans that fit, it asks."""
    if not (found := _VERB.fullmatch(text)):
        return None
    verb, (which, *to) = found[1].casefold(), _TO.split(found[2], maxsplit=1)
    track, rest = names.split(which.strip(), turn.tracks)
    plans = [each for each in await agenda.plans(turn) if not track or each.track == track.id]
    if not plans:
        raise RefusalError(f"There is nothing to {verb}.", [_PLAN])
    if verb == "skip":
        return await _skip(turn, plans, f"{rest} to {to[0]}" if to else rest)
    # Words that were not understood may have narrowed the plan, so it is not changed on a guess.
    if len(plans) > 1 or rest or (verb != "move" and (to or not track)):
        track_id = track.id if track else None
        return await edit.pick(turn, "move" if verb == "move" else "remove", track_id)
    if verb != "move":
        return await swap(turn, [plans[0].id], [])
    return await (edit.instead(turn, plans[0].id, to[0]) if to else edit.move(turn, plans[0].id))


async def _skip(turn: Turn, plans: list[Plan], when: str) -> Reply:
    upcoming = await agenda.ahead(turn, 7 * len(plans), of=plans)
    if not upcoming:
        raise RefusalError("There is nothing to skip.", [_PLAN])
    days = [turn.calendar.study_day(each.due) for each in upcoming]
    named = [day for day in days if _names(when.casefold(), day, turn)]
    meant = [each for each, day in zip(upcoming, days, strict=True) if day in named[:1]]
    if when.casefold() in ("", "next"):
        meant = upcoming[:1]
    if len(meant) == 1:
        return await edit.skip(turn, meant[0].plan.id, datetime.fromisoformat(meant[0].slot))
    return Reply(
        "Which shall I skip?",
        [
            Button(
                excerpt(f"{turn.when(each.due)}, {turn.track_name(each.plan.track)}", 60),
                each.line_to_skip,
            )
            for each in (meant or upcoming)[:MOST_BUTTONS]
        ],
    )


def _names(word: str, day: date, turn: Turn) -> bool:
    # In the small hours “tomorrow” could be either of two days.
    clear = turn.today == turn.calendar.local(turn.now).date()
    near = {"today": 0, "tonight": 0, "tomorrow": 1} if clear else {}
    weekday = len(word) >= 3 and f"{day:%A}".casefold().startswith(word)
    return weekday or near.get(word) == (day - turn.today).days
