"""`/quiz stats`: how far to trust each feeling of sureness, and which topics need work."""

import logging

from bot import store
from bot.chat.reply import Button, Reply, attached
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.study import questions
from bot.worker import WorkerError
from compute import jobs
from quiz.calibration import WEAK_BELOW, Tally, calibration, weak_topics

log = logging.getLogger(__name__)

_LATEST = 500
_MOST_TOPICS = 3


async def stats(turn: Turn) -> Reply:
    attempts = await store.answers.attempts(turn.db, turn.person.id, _LATEST)
    onward = [Button("Next question", "/quiz"), Button("Lessons", "quiz.menu")]
    if not attempts:
        return Reply("No answers yet. After a few, I'll chart how often you are right.", onward)

    total, due = Tally.of(attempts), len(await questions.due(turn))
    tallies = [(sure.label, it.right, it.total) for sure, it in calibration(attempts).items()]
    weak = [*weak_topics(attempts).items()][:_MOST_TOPICS]
    try:
        pictures = [await turn.compute(jobs.calibration_chart, tallies)] if tallies else []
    except WorkerError as error:
        log.warning("The stats go without their chart: %s", error)
        pictures = []
    none_weak = (
        "Too few answers on any one topic to call it weak."
        if total.share < WEAK_BELOW
        else "No weak topics so far."
    )
    span = f"your latest {_LATEST}" if total.total == _LATEST else total.total
    return Reply(
        paragraphs(
            lines(
                bold(f"Right answers: {total.right} of {span}"),
                *(f"{label}: {right} of {of}" for label, right, of in tallies),
            ),
            lines(bold("Weak topics"), *(f"{name}: {it.right} of {it.total}" for name, it in weak))
            if weak
            else none_weak,
            f"Due now: {due}." if due else None,
        ),
        [*(Button(name, f"quiz.topic {name}") for name, _ in weak), *onward],
        attached(pictures),
    )
