"""Trials: the person picks numbers, says what they expect, and sees the run join a table."""

from collections.abc import Sequence

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import Button, Prompt, Reply, attached
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.quiz import desk, experiments
from bot.habit.words import count
from bot.store.answers import Posed
from bot.study.lessons import locate
from compute.results import Picture
from content.lesson import Trials
from quiz.lesson import Trial, pick_label, read_pick, suggestions, table, trials_left, trials_record
from quiz.templates import fill, show


async def board(turn: Turn, step: Trials, pictures: Sequence[Picture] = ()) -> Reply:
    tried = await _tried(turn, step)
    picks = [pick_label(each) for each in suggestions(step, tried)]
    buttons = [Button(label, f"quiz.pick {step.id} {label}") for label in picks]
    text = fill(step.text, await desk.recall(turn, step))
    if tried:
        text = standing(tried)
        if left := trials_left(tried):
            how = "Tap or type" if picks else "Type"
            text += f"\n{count(left, 'trial')} left. {how} another {' and '.join(step.vary)}."
    return Reply(
        lines(bold(step.title), text),
        [*buttons, Button("Next" if tried else "Skip", f"quiz.pass {step.id}")],
        attached(pictures),
        pick_prompt(step) if trials_left(tried) else None,
    )


def standing(tried: Sequence[Trial]) -> str:
    best = min(tried, key=lambda trial: trial.score)
    return (
        f"{desk.unticked(table(tried))}\n\n"
        f"Best: {pick_label(best.picked)}, scoring {show(best.score)}."
    )


@action("quiz.pick")
async def pick(turn: Turn, step_id: str, typed: str) -> Reply:
    step = desk.step_of(turn, step_id, Trials)
    with reading(f"quiz.pick {step.id}"):
        picked = read_pick(step, desk.unticked(typed))
    parameters = {**step.parameters, **picked}
    setup = await experiments.set_up(turn, step.experiment, parameters, pictures=False)
    rows = await store.answers.of_this_run(turn.db, turn.person.id, step.id)
    row = next((each for each in rows if each.parameters == parameters), None)
    if (row and row.revealed) or not trials_left(await _tried(turn, step)):
        return await board(turn, step)
    givens = {**setup.givens, **await desk.recall(turn, step)}
    row = row or await store.answers.add(
        turn.db,
        turn.person.id,
        step=step.id,
        topic=step.title,
        question=fill(step.prompt, givens),
        parameters=parameters,
        givens=givens,
        onward=f"/quiz {locate(turn, step.id)[0].id}",
    )
    return Reply(row.question, desk.help_buttons(row), prompt=desk.answer_prompt(row))


async def run(turn: Turn, step: Trials, row: Posed) -> Reply:
    solution = await experiments.solve(turn, step.experiment, row.parameters)
    row = await desk.posed(turn, row.id)
    if not row.revealed:
        if not trials_left(await _tried(turn, step)):
            return await board(turn, step)
        trial = Trial.of(step, {}, "", solution.values)
        verdict = f"{trial.observation} Score: {show(trial.score)}."
        await store.answers.change(turn.db, row, results=solution.values, verdict=verdict)
    return await board(turn, step, solution.pictures)


async def finish(turn: Turn, step: Trials) -> None:
    await desk.close_prompt(turn, pick_prompt(step))
    for row in await store.answers.latest(turn.db, turn.person.id, step.id, 1):
        await desk.close_prompt(turn, desk.answer_prompt(row))
    tried = await _tried(turn, step)
    # Someone who comes back for another trial may have found a better one.
    await store.steps.reopen(turn.db, turn.person.id, [step.id])
    await desk.pass_step(turn, step, trials_record(tried) if tried else None)


def pick_prompt(step: Trials) -> Prompt:
    return Prompt(f"quiz.pick {step.id}", " and ".join(step.vary), desk.PROMPT_LASTS)


async def _tried(turn: Turn, step: Trials) -> list[Trial]:
    return [
        Trial.of(
            step,
            {name: row.parameters[name] for name in step.vary},
            row.words or "nothing",
            row.results,
        )
        for row in await store.answers.of_this_run(turn.db, turn.person.id, step.id)
        if row.results is not None
    ]
