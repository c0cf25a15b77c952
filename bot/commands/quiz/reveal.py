"""What follows the lock: a verdict or a model answer, the record, and the next review."""

from bot import store
from bot.chat import route
from bot.chat.command import Answer, action
from bot.chat.reply import Button, File, Reply, attached
from bot.chat.text import Text, Words, bold, italic, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.quiz import desk, embargo, experiments, pose
from bot.habit.words import count
from bot.store.answers import Posed
from bot.store.steps import Progress
from bot.study.lessons import gone, locate
from compute.experiments.experiment import Solution
from content.lesson import ComputedStep, FlashcardStep, OpenStep, Page, QuestionStep
from quiz.answers import show_answer
from quiz.attempts import SELF_MARKS, Attempt, Outcome
from quiz.changes import moves
from quiz.grading import grade
from quiz.lesson import BLANK, fill_known, is_estimate, next_step, sheet, unfinished
from quiz.review import Memory, review
from quiz.templates import Values, fill

_AGAIN = italic("That one was locked earlier, so this stands.")
_PRACTICE = "On practice data:"


async def reveal(turn: Turn, step: QuestionStep, row: Posed) -> Reply:
    """Only the first reveal of a row is recorded. Another says the same and changes nothing."""
    await embargo.respect(turn, step)
    solution = await experiments.solve(turn, pose.experiment_of(step), row.parameters)
    row = await desk.posed(turn, row.id)
    words = desk.unticked(row.words or BLANK)
    values = {"answer": words, **row.givens, **solution.values}
    files, again = attached(solution.pictures), row.revealed
    if not again:
        before = await desk.progress(turn)
        row = await _record(turn, step, row, solution, values)
        files += await _completed_sheets(turn, row, before)

    explanation = fill_known(step.explanation, values)
    if isinstance(step, ComputedStep):
        text = paragraphs(_verdict(step, row, solution), lines(*solution.working), explanation)
        change = [Button("Change one thing", f"quiz.change {row.id} {row.onward}")]
        buttons = [*(change if step.edits else []), desk.next_button(row)]
    else:
        # An explanation may set the person's words in a frame of its own.
        quoted = row.words and "{answer}" not in step.explanation
        marks = [Button(label, f"quiz.mark {row.id} {mark}") for label, mark in SELF_MARKS.items()]
        text = paragraphs(
            lines(bold("You wrote"), words) if quoted else None,
            _model_answer(step, row),
            experiments.practice_note(solution),
            explanation,
            lines(*solution.working),
            None if row.outcome else italic("How did you do?"),
        )
        buttons = [desk.next_button(row)] if row.outcome else marks
    return Reply(paragraphs(_AGAIN if again else None, text), buttons, files)


@action("quiz.mark")
async def mark(turn: Turn, posed_id: int, outcome: Outcome) -> Answer:
    row = await desk.posed(turn, posed_id)
    lesson, step = locate(turn, row.step)
    if not isinstance(step, OpenStep | FlashcardStep):
        raise gone()
    if row.outcome:
        return Reply("That one is marked already.", [desk.next_button(row)])
    row = await store.answers.change(turn.db, row, outcome=outcome)
    if memory := await _schedule(turn, step, row):
        days = max(round((memory.due_at - turn.now).total_seconds() / 86_400), 1)
        text = f"Noted. It comes back {'tomorrow' if days == 1 else 'in ' + count(days, 'day')}."
    else:
        text = "Noted."
    if lesson.ordered and row.onward == f"/quiz {lesson.id}":
        # Within a lesson there is nothing here to read, so the next step needs no tap.
        return [Reply(text), *await route.then(turn, row.onward)]
    return Reply(text, [desk.next_button(row)])


async def _record(
    turn: Turn, step: QuestionStep, row: Posed, solution: Solution, values: Values
) -> Posed:
    outcome: Outcome | None = None
    record: Values = {"answer": row.words} if row.words else {}
    if isinstance(step, FlashcardStep):
        verdict = fill(step.answer, values)
    elif isinstance(step, OpenStep):
        verdict = fill(step.model_answer, values)
        outcome = None if row.words else Outcome.SHOWN
    elif solution.practice:
        verdict, record = f"{_PRACTICE} {grade(step, None, values, {}).verdict}", {}
    else:
        graded = grade(step, row.prediction, solution.values, solution.slips)
        verdict, outcome, record = graded.verdict, graded.outcome, solution.values
        if is_estimate(step) and await _graded_before(turn, row):
            outcome = None

    row = await store.answers.change(
        turn.db, row, results=solution.values, verdict=verdict, outcome=outcome
    )
    if row.edit is None:
        await desk.pass_step(turn, step, record)
        if await _schedule(turn, step, row) and isinstance(step, ComputedStep):
            # The daily nudge will want the next numbers, and cannot wait for the worker.
            await pose.prepare(turn, step, "/quiz", pictures=False)
    return row


async def _graded_before(turn: Turn, row: Posed) -> bool:
    earlier = await store.answers.latest(turn.db, turn.person.id, row.step, 100, row.edit)
    return any(each.outcome for each in earlier)


async def _completed_sheets(turn: Turn, row: Posed, before: Progress) -> list[File]:
    """Sheets whose last blank this filled, unless Next is about to bring them anyway."""
    lesson, _ = locate(turn, row.step)
    pages = [it for it in lesson.steps if isinstance(it, Page) and it.file]
    if not (pages := [page for page in pages if unfinished(page, before.records)]):
        return []
    now = await desk.progress(turn)
    return [
        File(*filled)
        for page in pages
        if page is not next_step(lesson, now.passed) and row.onward != f"/quiz {page.id}"
        if (filled := sheet(page, now.records))
    ]


async def _schedule(turn: Turn, step: QuestionStep, row: Posed) -> Memory | None:
    if row.outcome is None:
        return None
    attempt = Attempt(row.topic, turn.now, row.outcome, row.confidence, row.hinted)
    before = await store.memories.get(turn.db, turn.person.id, step.id)
    if memory := review(step, before, attempt):
        await store.memories.put(turn.db, turn.person.id, step.id, memory)
    return memory


def _verdict(step: ComputedStep, row: Posed, solution: Solution) -> Text:
    said = None
    verdict = row.verdict or ""
    if row.prediction is not None and "✅" not in verdict:
        said = f"You said {show_answer(step, row.prediction)}."
    ungraded = (
        "The real data set is not here, so this is not graded. "
        f"Once it is, /quiz {step.id} asks again."
        if verdict.startswith(_PRACTICE)
        else "You have met this estimate before, so your stats leave it out."
    )
    return lines(
        bold(verdict),
        said,
        ungraded if row.outcome is None else None,
        *(moves(step, row.unedited, solution.values) if row.unedited else ()),
    )


def _model_answer(step: OpenStep | FlashcardStep, row: Posed) -> Words:
    if isinstance(step, FlashcardStep):
        return lines(bold("Answer"), row.verdict)
    return paragraphs(
        lines(bold("A model answer"), row.verdict),
        lines(bold("Look for"), *(f"• {point}" for point in step.rubric)),
    )
