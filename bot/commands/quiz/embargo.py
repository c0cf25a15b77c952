"""While a group predicts a question, the lessons do not give its members the answer."""

from collections.abc import Iterable

from bot import store
from bot.chat.reply import Button, RefusalError
from bot.chat.turn import BareTurn, Turn
from bot.store.rounds import Round
from bot.study.lessons import shared_lessons
from content.lesson import ComputedStep, Step


def questions(turn: BareTurn) -> dict[str, ComputedStep]:
    """Those that a group can be asked: none that builds on one person's earlier answers."""
    steps = (step for lesson in shared_lessons(turn).values() for step in lesson.steps)
    return {it.id: it for it in steps if isinstance(it, ComputedStep) and not it.recall}


def asked(turn: BareTurn, rounds: Iterable[Round]) -> list[ComputedStep]:
    ids = {each.step for each in rounds if each.is_open(turn.now)}
    return [step for step in questions(turn).values() if step.id in ids] if ids else []


async def respect(turn: Turn, step: Step) -> None:
    for round_ in await store.rounds.open_to(turn.db, turn.person.id, turn.now):
        if round_.step in (step.id, *step.spoils):
            raise RefusalError(
                "Your group is predicting this, so it waits until after the reveal.",
                [Button("Predict", f"round.ask {round_.id}"), Button("Lessons", "quiz.menu")],
            )
