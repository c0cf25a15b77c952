"""Which questions are due, and what the daily nudge and the weekly summary say about them."""

from datetime import date

from bot import store
from bot.chat.reply import Button, Reply
from bot.chat.text import Words, bold, lines
from bot.chat.turn import Turn
from bot.habit.calendar import WEEK
from bot.study.lessons import steps
from quiz import review
from quiz.calibration import Tally, calibration, calibration_line
from quiz.review import Memory


async def memories(turn: Turn) -> dict[str, Memory]:
    """The schedule, standing still for as much of the latest pause as has really gone by.

    Adding the pause on reading makes it right however the pause ends: on time, early or undone.
    """
    stored = await store.memories.of_person(turn.db, turn.person.id)
    start, end = turn.person.paused_at, min(turn.person.paused_until or turn.now, turn.now)
    if start is None:
        return stored
    return {step: review.after_pause(memory, start, end) for step, memory in stored.items()}


async def absorb_pause(turn: Turn) -> None:
    """Write the latest pause into the schedule. Call it just before a new one takes its place."""
    if turn.person.paused_at:
        for step, memory in (await memories(turn)).items():
            await store.memories.put(turn.db, turn.person.id, step, memory)


async def due(turn: Turn) -> list[str]:
    """The most urgent comes first."""
    waiting = review.due(await memories(turn), turn.now)
    known = {step.id for step in steps(turn)} if waiting else ()
    return [step for step in waiting if step in known]


async def daily_question(turn: Turn) -> Reply:
    """Empty if none is due. It has no prompt, so that a note typed later is not taken for one."""
    for step in await due(turn):
        # A reveal draws the next numbers in advance, so no nudge waits for the worker.
        for posed in await store.answers.latest(turn.db, turn.person.id, step, 1):
            return Reply(
                lines(bold(f"One question · {posed.topic}"), posed.question),
                [Button("Answer it", f"quiz.ask {step} /quiz")],
            )
    return Reply("")


async def summary_line(turn: Turn, monday: date) -> Words | None:
    start, end = turn.calendar.start_of(monday), turn.calendar.start_of(monday + WEEK)
    attempts = await store.answers.attempts_between(turn.db, turn.person.id, start, end)
    if not attempts:
        return None
    tally, by_confidence = Tally.of(attempts), calibration_line(calibration(attempts))
    return f"Quiz: {tally.right} of {tally.total} right{by_confidence and f' ({by_confidence})'}."
