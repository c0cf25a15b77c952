"""Puts a question to a person. Nothing here ever holds its answer."""

from collections.abc import Sequence

from bot import store
from bot.chat.reply import Button, Reply, attached
from bot.chat.text import Words, bold, italic, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS
from bot.commands.quiz import desk, experiments
from bot.store.answers import Posed
from compute.experiments import Parameters
from compute.results import Picture
from content.lesson import ComputedStep, FlashcardStep, QuestionStep
from quiz.lesson import fill_known
from quiz.posing import instruction

# Fresh numbers differ from those of this many posings before.
_REMEMBERED = 5


def experiment_of(step: QuestionStep) -> str | None:
    return None if isinstance(step, FlashcardStep) else step.experiment


async def prepare(
    turn: Turn, step: QuestionStep, onward: str, *, pictures: bool = True
) -> tuple[Posed, Sequence[Picture]]:
    """The posing that still waits, or a new one: the course's numbers first, then fresh ones."""
    earlier = await store.answers.latest(turn.db, turn.person.id, step.id, _REMEMBERED)
    parameters: Parameters = {} if isinstance(step, FlashcardStep) else step.parameters
    if earlier and not earlier[0].revealed:
        parameters = earlier[0].parameters
    elif earlier and isinstance(step, ComputedStep):
        seen = [each.parameters for each in earlier]
        parameters = await experiments.fresh(turn, step.experiment, parameters, earlier[0].id, seen)
    return await write(turn, step, parameters, onward, pictures=pictures)


async def write(
    turn: Turn,
    step: QuestionStep,
    parameters: Parameters,
    onward: str,
    *,
    pictures: bool = True,
    edit: str | None = None,
    unedited: Parameters | None = None,
) -> tuple[Posed, Sequence[Picture]]:
    setup = await experiments.set_up(turn, experiment_of(step), parameters, pictures=pictures)
    givens = {**setup.givens, **await desk.recall(turn, step)}
    wording = {"question": fill_known(step.text, givens), "givens": givens, "onward": onward}
    # Looked up after the worker's turn, during which a second press may have written it.
    for row in await store.answers.latest(turn.db, turn.person.id, step.id, 1, edit):
        if not row.revealed and row.parameters == parameters:
            return await store.answers.change(turn.db, row, **wording), setup.pictures
    row = await store.answers.add(
        turn.db,
        turn.person.id,
        step=step.id,
        topic=step.topic,
        parameters=parameters,
        edit=edit,
        unedited=unedited,
        **wording,
    )
    return row, setup.pictures


def question(
    step: QuestionStep,
    row: Posed,
    pictures: Sequence[Picture],
    lead: Words | None = None,
    more: Sequence[Button] = (),
) -> Reply:
    if isinstance(step, ComputedStep):
        how = instruction(step)
    elif isinstance(step, FlashcardStep):
        how = "Recall it, then turn the card with Show me."
    else:
        how = "Type your answer. You will mark it yourself."
    heading = f"One change: {row.edit}" if row.edit else step.title or row.topic
    return Reply(
        paragraphs(lead, lines(bold(heading), join(" ", row.question, italic(how)))),
        [*buttons(step, row), *more][:MOST_BUTTONS],
        attached(pictures),
        desk.answer_prompt(row),
    )


def buttons(step: QuestionStep, row: Posed) -> list[Button]:
    options = step.options if isinstance(step, ComputedStep) else {}
    return [
        *(Button(label, f"quiz.answer {row.id} {key}") for key, label in options.items()),
        *desk.help_buttons(row),
    ]
