"""Pair mode: an operator picks the numbers and a predictor says what will happen.

They run the trials of one step, swap, and go on to the lesson's next trials.
"""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Self

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.post import Post, announces
from bot.chat.reply import Button, Prompt, RefusalError, Reply, attached
from bot.chat.text import Words, bold, lines, paragraphs
from bot.chat.turn import BareTurn, GroupTurn, Turn
from bot.commands.group.belonging import Place, over, speaker_in, title
from bot.commands.paging import MOST_BUTTONS
from bot.commands.quiz import desk, experiments, trials
from bot.habit.words import quoted
from bot.store.alarms import Alarm, Name
from bot.store.pairs import Pair
from bot.study.lessons import gone, shared_lessons
from compute.results import Picture
from content import names
from content.lesson import MOST_TRIALS, Lesson, Trials
from quiz.lesson import Trial, pick_label, read_pick, recalled, suggestions
from quiz.templates import fill

LONGEST_PREDICTION = 200


@dataclass(frozen=True, slots=True)
class _Stage:
    """One step's trials, for which the roles stay as they are."""

    step: Trials
    operator_id: int | None
    predictor_id: int | None
    run: list[tuple[dict[str, float], str]]

    @classmethod
    def of(cls, turn: BareTurn, pair: Pair, trial: int) -> Self | None:
        """The stage of the trial with this index, or None past the last."""
        lesson = shared_lessons(turn).get(pair.lesson)
        if not (lesson and (steps := _trials_in(lesson))):
            raise gone()
        # A lesson with one such step runs it twice, so that each takes both roles.
        steps = list(islice(cycle(steps), max(len(steps), 2)))
        index = trial // MOST_TRIALS
        if index >= len(steps):
            return None
        both = (pair.opener_id, pair.partner_id)
        run = pair.trials[index * MOST_TRIALS :][:MOST_TRIALS]
        return cls(steps[index], both[index % 2], both[1 - index % 2], run)


@action("pair.open")
async def open_pair(turn: Turn, group_id: int, wanted: str = "") -> Reply:
    place = await speaker_in(turn, group_id)
    fit = [desk.Named(it.id, it.title) for it in shared_lessons(turn).values() if _trials_in(it)]
    if not (lesson := names.find(wanted, fit) if wanted else next(iter(fit), None)):
        raise RefusalError(
            f"{quoted(desk.unticked(wanted))} is no lesson with trials.",
            [Button(it.name, f"pair.open {group_id} {it.id}") for it in fit[:MOST_BUTTONS]],
        )
    pair = await store.pairs.waiting(turn.db, place.member, lesson.id)
    pair = pair or await store.pairs.add(turn.db, place.member, lesson.id)
    await place.announce(Name.PAIR, pair.id)
    return Reply(
        f"I am asking {title(place.group)} for a partner. You operate first. The group follows "
        "your trials, predictions included."
    )


@action("pair.join")
async def join(turn: Turn, pair_id: int) -> Reply:
    place, pair = await _find(turn, pair_id)
    if pair.partner_id is None and place.member.id != pair.opener_id:
        await store.pairs.partner(turn.db, pair, place.member)
        await place.announce(Name.PAIR, pair.id)
        return Reply("You predict first, once your partner has picked the numbers.")
    return await my_move(turn, pair_id)


@action("pair.move")
async def my_move(turn: Turn, pair_id: int) -> Reply:
    _, pair, stage = await _move(turn, pair_id)
    number, step = len(pair.trials), stage.step
    if pair.picked:
        return Reply(
            paragraphs(await _ask(turn, step, pair.picked), "The group will read your answer."),
            prompt=Prompt(f"pair.predict {pair.id} {number}", "Your prediction"),
        )
    line = f"pair.pick {pair.id} {number}"
    tried = [Trial(picked, words, "", 0) for picked, words in stage.run]
    return Reply(
        lines(bold(step.title), f"Trial {len(tried) + 1}: which {' and '.join(step.vary)}?"),
        [Button(each, f"{line} {each}") for each in map(pick_label, suggestions(step, tried))],
        prompt=Prompt(line, " and ".join(step.vary)),
    )


@action("pair.pick")
async def pick(turn: Turn, pair_id: int, number: int, typed: str) -> Reply:
    _, pair, stage = await _move(turn, pair_id, (number, False))
    with reading(f"pair.pick {pair_id} {number}"):
        picked = read_pick(stage.step, desk.unticked(typed))
    if any(picked == earlier for earlier, _ in stage.run):
        raise RefusalError(f"You have run {pick_label(picked)} already. Pick other numbers.")
    # The experiment refuses numbers that it cannot run.
    await _ask(turn, stage.step, picked)
    place, pair, _ = await _move(turn, pair_id, (number, False))
    await store.pairs.pick(turn.db, pair, picked)
    await place.announce(Name.PAIR, pair.id)
    return Reply(f"Read as {pick_label(picked)}. It runs once your partner has predicted.")


@action("pair.predict")
async def predict(turn: Turn, pair_id: int, number: int, words: str) -> Reply:
    place, pair, _ = await _move(turn, pair_id, (number, True))
    if len(words) > LONGEST_PREDICTION:
        raise RefusalError(f"That is over {LONGEST_PREDICTION} characters. Say it in a line.")
    await store.pairs.predict(turn.db, pair, " ".join(desk.unticked(words).split()))
    await place.announce(Name.PAIR, pair.id)
    return Reply("Locked. The run is on its way to the group.")


@announces(Name.PAIR)
async def board(turn: GroupTurn, alarm: Alarm) -> Post | None:
    if not (pair := await store.pairs.get(turn.db, alarm.subject)):
        return None
    stage = _Stage.of(turn, pair, len(pair.trials))
    results, pictures = (None, []) if pair.picked else await _results(turn, pair)
    files = attached(pictures)
    if stage is None:
        again = Button("Pair up", f"pair.open {pair.group_id} {pair.lesson}")
        return Post(paragraphs(results, "That was the last trial."), [again], files)

    operator = await store.groups.name(turn.db, stage.operator_id)
    predictor = await store.groups.name(turn.db, stage.predictor_id)
    step, move = stage.step, f"pair.move {pair.id}"
    if pair.partner_id is None:
        text = lines(
            bold(f"{operator} is looking for a partner."),
            f"One picks the numbers, the other predicts, and you swap after {MOST_TRIALS} trials. "
            "The group reads along.",
        )
        return Post(text, [Button("Be the partner", f"pair.join {pair.id}")])
    if pair.picked:
        text = lines(bold(f"{predictor} predicts."), await _ask(turn, step, pair.picked))
        return Post(text, [Button("Predict", move)])
    roles = f"{operator} operates and {predictor} predicts."
    if stage.run:
        return Post(paragraphs(results, roles), [Button("Pick the numbers", move)], files)
    text = lines(
        bold(f"Swap. {step.title}" if results else step.title),
        f"Find the {' and '.join(step.vary)} with the lowest score. {roles}",
    )
    return Post(paragraphs(results, text), [Button("Pick the numbers", move)], files)


async def _results(turn: GroupTurn, pair: Pair) -> tuple[Words | None, list[Picture]]:
    """The table that the latest trial joined, and that trial's picture."""
    if not (pair.trials and (stage := _Stage.of(turn, pair, len(pair.trials) - 1))):
        return None, []
    step, tried = stage.step, list[Trial]()
    for picked, words in stage.run:
        last = len(tried) + 1 == len(stage.run)
        parameters = {**step.parameters, **picked}
        solution = await experiments.solve(turn, step.experiment, parameters, pictures=last)
        tried.append(Trial.of(step, picked, words, solution.values))
    return trials.standing(tried), list(solution.pictures)


async def _ask(turn: BareTurn, step: Trials, picked: dict[str, float]) -> str:
    parameters = {**step.parameters, **picked}
    setup = await experiments.set_up(turn, step.experiment, parameters, pictures=False)
    return fill(step.prompt, {**setup.givens, **recalled(step, {})})


async def _move(
    turn: Turn, pair_id: int, expected: tuple[int, bool] | None = None
) -> tuple[Place, Pair, _Stage]:
    """Refuses unless it is their move. `expected` is the trial, and whether it is picked."""
    place, pair = await _find(turn, pair_id)
    stage = _Stage.of(turn, pair, len(pair.trials))
    if stage is None or expected not in (None, (len(pair.trials), pair.picked is not None)):
        raise RefusalError("That trial has moved on, so it stays as it was.")
    if place.member.id not in (pair.opener_id, pair.partner_id):
        own = Button("Pair up", f"pair.open {pair.group_id} {pair.lesson}")
        raise RefusalError("That pair is complete. You can begin another.", [own])
    if pair.partner_id is None:
        raise RefusalError("You have no partner yet.")
    if place.member.id != (stage.predictor_id if pair.picked else stage.operator_id):
        raise RefusalError("It is your partner's move.")
    return place, pair, stage


async def _find(turn: Turn, pair_id: int) -> tuple[Place, Pair]:
    if pair := await store.pairs.get(turn.db, pair_id):
        place = await speaker_in(turn, pair.group_id)
        # Read again, since the partner may have moved while the platform was asked.
        if pair := await store.pairs.get(turn.db, pair_id):
            return place, pair
    raise over()


def _trials_in(lesson: Lesson) -> list[Trials]:
    return [step for step in lesson.steps if isinstance(step, Trials)]
