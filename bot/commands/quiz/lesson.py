"""Shows any step, and moves through a lesson one step at a time."""

from bot import store
from bot.chat import route
from bot.chat.command import action
from bot.chat.reply import Button, File, Reply, attached
from bot.chat.text import Words, bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.quiz import change, desk, embargo, experiments, pose, trials
from bot.commands.quiz.reveal import reveal
from bot.study.lessons import gone, lessons, locate
from content.lesson import Change, Lesson, Page, QuestionStep, Step, Trials
from quiz.lesson import fill_known, is_estimate, next_step, sheet, unfinished
from quiz.templates import fill


async def lead_up(turn: Turn, step: Step, onward: str, lead: Words | None = None) -> Reply:
    """Show the step, or first a question that it would give away.

    An estimate does not hold up a question, since its lab week may be long past.
    """
    for spoiled in await _spoiled(turn, step):
        if isinstance(step, Page) or not is_estimate(spoiled):
            first = "This one comes first, since what follows would give it away."
            return await present(turn, spoiled, f"quiz.ask {step.id} {onward}", first)
    return await present(turn, step, onward, lead)


@action("quiz.ask")
async def ask(turn: Turn, step_id: str, onward: str) -> Reply:
    return await lead_up(turn, locate(turn, step_id)[1], onward)


async def present(turn: Turn, step: Step, onward: str, lead: Words | None = None) -> Reply:
    """`onward` is where a question's Next leads. Other steps lead on through their lesson."""
    await embargo.respect(turn, step)
    match step:
        case Page():
            return await _page(turn, step)
        case Trials():
            return await trials.board(turn, step)
        case Change():
            return change.choices(step)
        case _:
            return await _question(turn, step, onward, lead)


async def resume(turn: Turn, lesson: Lesson) -> Reply:
    progress = await desk.progress(turn)
    if step := next_step(lesson, progress.passed):
        return await lead_up(turn, step, f"/quiz {lesson.id}")
    keepsakes = [
        Button(step.title, f"/quiz {step.id}")
        for step in lesson.steps
        if isinstance(step, Change) or (isinstance(step, Page) and step.file)
    ]
    return Reply(
        lines(
            bold(lesson.title),
            "That is the whole lesson. Its questions will come back when they are due.",
        ),
        [
            *keepsakes,
            Button("From the top", f"quiz.again {lesson.id}"),
            Button("Lessons", "quiz.menu"),
        ],
    )


@action("quiz.pass")
async def pass_on(turn: Turn, step_id: str) -> Reply:
    lesson, step = locate(turn, step_id)
    await (trials.finish(turn, step) if isinstance(step, Trials) else desk.pass_step(turn, step))
    return await resume(turn, lesson)


@action("quiz.skip")
async def skip(turn: Turn, posed_id: int) -> list[Reply]:
    row = await desk.posed(turn, posed_id)
    await desk.pass_step(turn, locate(turn, row.step)[1])
    await desk.close_prompt(turn, desk.answer_prompt(row))
    if row.locked_at:
        return [Reply("That one is answered already.", [desk.next_button(row)])]
    skipped = Reply(f"Skipped. I won't bring it up again; /quiz {row.step} does.")
    return [skipped, *await route.then(turn, row.onward)]


@action("quiz.again")
async def again(turn: Turn, lesson_id: str) -> Reply:
    if (lesson := lessons(turn).get(lesson_id)) is None:
        raise gone()
    # Pressed again part of the way through, it keeps the place.
    if next_step(lesson, (await desk.progress(turn)).passed) is None:
        await store.steps.reopen(turn.db, turn.person.id, (step.id for step in lesson.steps))
        for step in lesson.steps:
            if isinstance(step, Trials):
                await store.answers.retire(turn.db, turn.person.id, step.id)
    return await resume(turn, lesson)


async def _question(turn: Turn, step: QuestionStep, onward: str, lead: Words | None) -> Reply:
    row, pictures = await pose.prepare(turn, step, onward)
    if row.locked_at:
        # The worker failed, or the bot stopped, between the lock and the reveal.
        return await reveal(turn, step, row)
    more = []
    if step.id not in (await desk.progress(turn)).passed:
        more.append(Button("Skip", f"quiz.skip {row.id}"))
    for spoiled in (await _spoiled(turn, step))[:1]:
        lead = lines(lead, "This one gives away a question that you have not tried.")
        more.append(Button("That one first", f"quiz.ask {spoiled.id} quiz.ask {step.id} {onward}"))
    return pose.question(step, row, pictures, lead, more)


async def _page(turn: Turn, page: Page) -> Reply:
    setup = await experiments.set_up(turn, page.experiment, page.parameters, pictures=False)
    solution = await experiments.solve(turn, page.experiment, page.parameters)
    values = {**setup.givens, **solution.values, **await desk.recall(turn, page)}
    text = (fill if page.file else fill_known)(page.text, values)
    files, blanks = attached(solution.pictures), []
    if page.file:
        records = (await desk.progress(turn)).records
        if filled := sheet(page, records):
            files.append(File(*filled))
        for missing in unfinished(page, records)[:1]:
            text += "\n\nFill the blanks, and I'll send this as a file."
            blanks.append(Button("Fill a blank", f"quiz.ask {missing} /quiz {page.id}"))
    return Reply(
        paragraphs(
            lines(bold(page.title), text),
            lines(*solution.working),
            experiments.practice_note(solution),
        ),
        [*blanks, Button("Next", f"quiz.pass {page.id}")],
        files,
    )


async def _spoiled(turn: Turn, step: Step) -> list[Step]:
    passed = (await desk.progress(turn)).passed if step.spoils else ()
    return [locate(turn, name)[1] for name in step.spoils if name not in passed]
