"""Buttons with which a lab offers its questions. One that was answered or skipped has none."""

from collections.abc import Iterable
from typing import Literal

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.turn import Turn
from bot.commands.quiz import desk
from bot.commands.quiz.lesson import lead_up
from bot.study.lessons import locate, shared_lessons, steps
from compute.datasets.sources import missing
from compute.labs.catalog import EXPERIMENTS
from content.lesson import Moment, Step
from quiz.lesson import is_estimate, offered

_BACK = "/lab"


async def prediction(turn: Turn, lab_id: str, week: int) -> Button | None:
    """The estimate that the week's results reveal."""
    progress = await desk.progress(turn)
    moment = Moment.model_construct(lab=lab_id, when="before", week=week)
    for step in filter(
        is_estimate, offered(shared_lessons(turn).values(), moment, progress.records)
    ):
        if step.id not in progress.passed or await _only_rehearsed(turn, step, lab_id, week):
            return _button("Predict first", [step])
    return None


async def _only_rehearsed(turn: Turn, step: Step, lab_id: str, week: int) -> bool:
    """Whether it was answered on practice data, and the real set has come since."""
    rows = await store.answers.latest(turn.db, turn.person.id, step.id, 2)
    experiment = EXPERIMENTS.get((lab_id, str(week)))
    if experiment is None or not any(row.revealed for row in rows):
        return False
    folder = turn.resources.settings.datasets_folder
    return not missing(folder, experiment.source)


async def tutor(
    turn: Turn, lab_id: str, when: Literal["before", "after"], week: int
) -> Button | None:
    waiting = await _waiting(turn, lab_id, when, week)
    return _button("Tutor question", (step for step in waiting if not is_estimate(step)))


async def spoiled(turn: Turn, question_ids: Iterable[str]) -> Button | None:
    """The first of these that is still untried, to offer before a page that gives it away."""
    untried = set(question_ids).difference((await desk.progress(turn)).passed)
    return _button("Question first", (step for step in steps(turn) if step.id in untried))


@action("quiz.offer")
async def take_up(turn: Turn, step_id: str) -> Reply:
    """Next leads to the moment's other tutor question, if it has one, and then to the lab."""
    _, step = locate(turn, step_id)
    waiting = []
    if (at := step.moment) and not is_estimate(step):
        waiting = await _waiting(turn, at.lab, at.when, at.week)
    following = _button("Next", (it for it in waiting if it is not step and not is_estimate(it)))
    return await lead_up(turn, step, following.line if following else _BACK)


async def _waiting(
    turn: Turn, lab_id: str, when: Literal["before", "after"], week: int
) -> list[Step]:
    # Unchecked, since a caller may well ask about the week before the first.
    moment = Moment.model_construct(lab=lab_id, when=when, week=week)
    return offered(shared_lessons(turn).values(), moment, (await desk.progress(turn)).passed)


def _button(label: str, among: Iterable[Step]) -> Button | None:
    return next((Button(label, f"quiz.offer {step.id}") for step in among), None)
