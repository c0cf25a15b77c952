"""Change one thing: an answered question, one edit to its numbers, and a fresh prediction."""

from datetime import timedelta
from urllib.parse import quote, unquote

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import Button, Prompt, Reply
from bot.chat.text import bold, code, lines
from bot.chat.turn import Turn
from bot.commands.quiz import desk, pose
from bot.store.answers import Posed
from bot.study.lessons import gone, locate
from content.lesson import Change, ComputedStep
from quiz.changes import Parameters, edited, example, read_change

_LASTS = timedelta(hours=1)


def choices(step: Change) -> Reply:
    stages = [Button(label, f"quiz.stage {step.id} {name}") for name, label in step.of.items()]
    return Reply(
        lines(bold(step.title), step.text), [*stages, Button("Next", f"quiz.pass {step.id}")]
    )


@action("quiz.stage")
async def stage(turn: Turn, step_id: str, question_id: str) -> Reply:
    lesson, step = locate(turn, step_id)
    question = desk.step_of(turn, question_id, ComputedStep)
    await desk.pass_step(turn, step)
    if base := await _last_answered(turn, question):
        return await change(turn, base.id, f"/quiz {lesson.id}")
    row, pictures = await pose.prepare(turn, question, f"/quiz {step.id}")
    return pose.question(question, row, pictures, "First, the question as it stands.")


@action("quiz.change")
async def change(turn: Turn, posed_id: int, onward: str) -> Reply:
    row = await desk.posed(turn, posed_id)
    question = desk.step_of(turn, row.step, ComputedStep)
    # Edits do not pile up: each starts from the question as it was last posed.
    base = await _last_answered(turn, question) if row.edit else row
    if base is None:
        raise gone()
    return Reply(
        lines(
            "What shall we change? Everything else stays as it was.",
            "Tap one, or type your own: " + code(example(question, base.parameters)),
        ),
        [
            Button(edit.label, f"quiz.edit {base.id} {index} {onward}")
            for index, edit in enumerate(question.edits)
        ],
        prompt=Prompt(f"quiz.alter {base.id} {quote(onward)}", "Your change", _LASTS),
    )


@action("quiz.edit")
async def edit(turn: Turn, posed_id: int, index: int, onward: str) -> Reply:
    base = await desk.posed(turn, posed_id)
    question = desk.step_of(turn, base.step, ComputedStep)
    if index >= len(question.edits):
        raise gone()
    chosen = question.edits[index]
    return await _ask(turn, question, base, chosen.label, edited(base.parameters, chosen), onward)


@action("quiz.alter")
async def alter(turn: Turn, posed_id: int, onward: str, typed: str) -> Reply:
    """`onward` is quoted, since only the last argument may hold spaces."""
    base = await desk.posed(turn, posed_id)
    question = desk.step_of(turn, base.step, ComputedStep)
    with reading(f"quiz.alter {posed_id} {onward}"):
        label, parameters = read_change(question, base.parameters, desk.unticked(typed))
    return await _ask(turn, question, base, label, parameters, unquote(onward))


async def _ask(
    turn: Turn, question: ComputedStep, base: Posed, label: str, parameters: Parameters, onward: str
) -> Reply:
    if base.results is None:
        raise gone()
    row, pictures = await pose.write(
        turn, question, parameters, onward, edit=label, unedited=base.results
    )
    return pose.question(question, row, pictures)


async def _last_answered(turn: Turn, question: ComputedStep) -> Posed | None:
    # The newest may be the one that was drawn in advance.
    rows = await store.answers.latest(turn.db, turn.person.id, question.id, 2)
    return next((row for row in rows if row.revealed), None)
