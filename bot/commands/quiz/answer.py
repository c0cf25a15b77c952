"""From a posed question to its lock: hints, typed answers, confidence and Show me."""

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold
from bot.chat.turn import Turn
from bot.commands.quiz import desk, pasted, pose, trials
from bot.commands.quiz.reveal import reveal
from bot.store.answers import Posed
from bot.study.lessons import gone, locate
from content.lesson import ComputedStep, QuestionStep, Trials
from content.questions import Kind
from quiz.answers import has_no_idea, read_answer
from quiz.attempts import Confidence
from quiz.doubt import AmbiguousError, UnreadableError
from quiz.reading import NoIdeaError
from quiz.templates import fill


@action("quiz.hint")
async def hint(turn: Turn, posed_id: int) -> Reply:
    row, step = await _find(turn, posed_id)
    text = bold("Hint.") + f" {fill(step.hint, row.givens)}"
    if row.locked_at:
        return Reply(text, [desk.next_button(row)])
    row = await store.answers.change(turn.db, row, hinted=True)
    return Reply(text, _buttons(step, row), prompt=desk.answer_prompt(row))


@action("quiz.answer")
async def answer(turn: Turn, posed_id: int, words: str) -> Reply:
    row, step = await _find(turn, posed_id)
    if row.locked_at:
        if not row.revealed:
            return await _lock(turn, step, row)
        tapped = isinstance(step, ComputedStep) and words in step.options
        return await desk.too_late(turn, row, None if tapped else words)
    if isinstance(step, ComputedStep):
        return await _predict(turn, step, row, words)
    if has_no_idea(words):
        return _offer_help(step, row)
    if pasted.is_result(turn, words):
        return await pasted.divert(turn, words, desk.answer_prompt(row))
    desk.check_length(words)
    return await _lock(turn, step, row, words=words)


@action("quiz.lock")
async def lock(turn: Turn, posed_id: int, confidence: Confidence) -> Reply:
    row, step = await _find(turn, posed_id)
    return await _lock(turn, step, row, confidence=confidence)


@action("quiz.show")
async def show(turn: Turn, posed_id: int) -> Reply:
    row, step = await _find(turn, posed_id)
    return await _lock(turn, step, row, prediction=None)


async def _find(turn: Turn, posed_id: int) -> tuple[Posed, QuestionStep | Trials]:
    row = await desk.posed(turn, posed_id)
    _, step = locate(turn, row.step)
    if not isinstance(step, QuestionStep | Trials):
        raise gone()
    return row, step


async def _predict(turn: Turn, step: ComputedStep, row: Posed, words: str) -> Reply:
    is_result = pasted.is_result(turn, words)
    takes_array = step.kind in (Kind.VECTOR, Kind.MATRIX)
    # An array may be either, so both ways stay open while a lab's week is in view.
    either = (
        is_result and takes_array and await store.labs.in_focus(turn.db, turn.person.id, turn.now)
    )
    with reading(f"quiz.answer {row.id}"):
        try:
            read = read_answer(step, desk.unticked(words))
        except NoIdeaError:
            return _offer_help(step, row)
        except (UnreadableError, AmbiguousError) as doubt:
            if either and isinstance(doubt, UnreadableError):
                raise RefusalError(str(doubt), [pasted.check_button(words)]) from None
            if takes_array or not is_result:
                raise
            return await pasted.divert(turn, words, desk.answer_prompt(row))
    await store.answers.change(turn.db, row, words=words, prediction=read.value)
    return Reply(
        f"{read.echo} How sure?",
        [
            *(Button(sure.label, f"quiz.lock {row.id} {sure}") for sure in Confidence),
            *([pasted.check_button(words)] if either else []),
        ],
        prompt=desk.answer_prompt(row),
    )


async def _lock(turn: Turn, step: QuestionStep | Trials, row: Posed, **last: object) -> Reply:
    """The lock is committed before the worker starts, so nothing typed meanwhile can count."""
    if not row.locked_at:
        row = await store.answers.change(turn.db, row, locked_at=turn.now, **last)
    await desk.close_prompt(turn, desk.answer_prompt(row))
    if isinstance(step, Trials):
        return await trials.run(turn, step, row)
    return await reveal(turn, step, row)


def _offer_help(step: QuestionStep | Trials, row: Posed) -> Reply:
    offer = "A guess is fine, or I can show you." if row.hinted else "Would a hint help?"
    return Reply(f"No problem. {offer}", _buttons(step, row), prompt=desk.answer_prompt(row))


def _buttons(step: QuestionStep | Trials, row: Posed) -> list[Button]:
    return desk.help_buttons(row) if isinstance(step, Trials) else pose.buttons(step, row)
