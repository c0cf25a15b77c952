"""Which week a result is meant for, when the result itself does not say."""

from datetime import timedelta

from bot import store
from bot.chat.turn import Turn
from bot.store.labs import Place
from bot.study import sitting
from bot.study.brief import LabWeek, lab_weeks
from compute.checks.catalogue import WEEKS

LASTS = timedelta(hours=12)
# The action behind the prompt that [Check my work] opens.
ANSWER = "lab.answer"


def checkable(place: LabWeek) -> bool:
    return (place.lab.id, place.number) in WEEKS


async def turn_to(turn: Turn, lab_id: str, week: int) -> None:
    await store.labs.focus(turn.db, turn.person.id, Place(lab_id, week), turn.now + LASTS)
    # An open request for another week's result no longer holds.
    turn.settle(ANSWER)


async def clear(turn: Turn) -> None:
    """Starting a block or moving to a week says more than an earlier look at another."""
    await store.labs.unfocus(turn.db, turn.person.id)
    turn.settle(ANSWER)


async def week_meant(turn: Turn) -> Place | None:
    """The week last looked at, or else that of the block in hand."""
    looked_at = await store.labs.in_focus(turn.db, turn.person.id, turn.now)
    if looked_at and (looked_at.lab, looked_at.week) in WEEKS:
        return looked_at
    block = await sitting.in_hand(turn) if turn.person.zone else None
    track = turn.find_track(block.track) if block else None
    places = await lab_weeks(turn, track) if track else []
    return Place(places[0].lab.id, places[0].number) if places and checkable(places[0]) else None


async def awaits_result(turn: Turn) -> bool:
    asked = await turn.open_prompt()
    return asked is not None and asked.line.partition(" ")[0] == ANSWER
