"""Predicting together: one question, private predictions, and a reveal that names nobody."""

from datetime import timedelta

from bot import store
from bot.chat.asking import reading, save_as_win
from bot.chat.command import action
from bot.chat.post import Post, announces
from bot.chat.reply import Button, Prompt, RefusalError, Reply, attached
from bot.chat.text import Text, bold, italic, lines, paragraphs
from bot.chat.turn import BareTurn, GroupTurn, Turn
from bot.commands.group import spread
from bot.commands.group.belonging import Place, over, place_in, speaker_in, title
from bot.commands.quiz import desk, embargo, experiments
from bot.habit.words import count, quoted
from bot.store.alarms import Alarm, Name
from bot.store.rounds import Round
from bot.study.lessons import gone, shared_lessons
from compute.experiments import Parameters
from compute.results import Picture
from content import names
from content.lesson import ComputedStep
from quiz.answers import read_answer, show_answer
from quiz.attempts import Outcome
from quiz.grading import grade
from quiz.posing import explain, instruction
from quiz.reading import NoIdeaError
from quiz.templates import fill

LASTS = timedelta(minutes=30)
_WORTH_SAYING = ((Outcome.RIGHT, "right"), (Outcome.CLOSE, "close"))


@action("round.open")
async def open_round(turn: Turn, group_id: int, wanted: str = "") -> Reply:
    await speaker_in(turn, group_id)
    earlier = await store.rounds.of(turn.db, group_id)
    step = _choose(turn, wanted, earlier)
    parameters: Parameters = step.parameters
    if seen := [it.parameters for it in earlier if it.step == step.id]:
        parameters = await experiments.fresh(turn, step.experiment, parameters, len(seen), seen)
    # Looked up after the worker's turn, during which somebody else may have asked.
    place = await place_in(turn, group_id)
    for round_ in await store.rounds.of(turn.db, group_id):
        if round_.is_open(turn.now):
            return Reply("A question is open there already.", _buttons(round_))
    round_ = await store.rounds.add(turn.db, place.member, step.id, parameters, turn.now + LASTS)
    await place.announce(Name.QUESTION, round_.id)
    await place.announce(Name.REVEAL, round_.id, round_.closes_at)
    return Reply(f"I am putting a question to {title(place.group)}.", _buttons(round_))


@action("round.ask")
async def ask(turn: Turn, round_id: int) -> Reply:
    _, round_, step = await _find(turn, round_id)
    if not round_.is_open(turn.now):
        return _locked(round_)
    question, pictures = await _question(turn, round_, step)
    return Reply(
        question,
        [Button(label, f"round.predict {round_.id} {key}") for key, label in step.options.items()],
        attached(pictures),
        _prompt(round_),
    )


@action("round.predict")
async def predict(turn: Turn, round_id: int, words: str) -> Reply:
    place, round_, step = await _find(turn, round_id)
    if not round_.is_open(turn.now):
        return _locked(round_, save_as_win(turn, words))
    with reading(f"round.predict {round_.id}"):
        try:
            read = read_answer(step, desk.unticked(words))
        except NoIdeaError:
            return Reply("A guess is fine: the reveal names nobody.", prompt=_prompt(round_))
    await store.rounds.predict(turn.db, round_, place.member, read.value)
    return Reply(
        f"{read.echo} It stays hidden until the reveal, which names nobody.",
        [Button("Change it", f"round.ask {round_.id}")],
        prompt=_prompt(round_),
    )


@action("round.reveal")
async def reveal(turn: Turn, round_id: int) -> Reply:
    place, round_, _ = await _find(turn, round_id)
    if not round_.is_open(turn.now):
        return _locked(round_)
    predictions = await store.rounds.predictions(turn.db, round_)
    members = await store.groups.members(turn.db, round_.group_id)
    if place.member.id != round_.opener_id and len(predictions) < len(members):
        raise RefusalError(
            f"The reveal comes at {place.shared.clock(round_.closes_at)}. Only whoever asked can "
            "bring it forward, until everybody has predicted."
        )
    await store.rounds.close(turn.db, round_)
    await place.announce(Name.REVEAL, round_.id)
    return Reply("Predictions are locked. The reveal is on its way to the group.")


@action("round.mine")
async def mine(turn: Turn, round_id: int) -> Reply:
    place, round_, step = await _find(turn, round_id)
    said = (await store.rounds.predictions(turn.db, round_)).get(place.member.id)
    if said is None or round_.is_open(turn.now):
        raise RefusalError("You have no locked prediction on that one.")
    await store.rounds.close(turn.db, round_)
    solution = await experiments.solve(turn, step.experiment, round_.parameters, pictures=False)
    graded = grade(step, None if solution.practice else said, solution.values, solution.slips)
    said_line = f"You said {show_answer(step, said)}."
    return Reply(lines(bold(graded.verdict), said_line, experiments.practice_note(solution)))


@announces(Name.QUESTION)
async def asked(turn: GroupTurn, alarm: Alarm) -> Post | None:
    round_ = await store.rounds.get(turn.db, alarm.subject)
    if round_ is None or not round_.is_open(turn.now):
        return None
    question, pictures = await _question(turn, round_, _step(turn, round_))
    until = f"Predictions are private. The reveal comes by {turn.clock(round_.closes_at)}."
    return Post(paragraphs(question, until), _buttons(round_), attached(pictures))


@announces(Name.REVEAL)
async def revealed(turn: GroupTurn, alarm: Alarm) -> Post | None:
    if not (round_ := await store.rounds.get(turn.db, alarm.subject)):
        return None
    await store.rounds.close(turn.db, round_)
    step, another = _step(turn, round_), Button("Another question", f"round.open {turn.group.id}")
    said = list((await store.rounds.predictions(turn.db, round_)).values())
    if not said:
        return Post("That question is closed. Its answer will keep for another day.", [another])
    setup = await experiments.set_up(turn, step.experiment, round_.parameters, pictures=False)
    solution = await experiments.solve(turn, step.experiment, round_.parameters, pictures=False)
    outcomes = [grade(step, each, solution.values, solution.slips).outcome for each in said]
    answer = grade(step, None, solution.values, {}).verdict
    tally = [count(len(said), "prediction")]
    for outcome, word in () if solution.practice else _WORTH_SAYING:
        if number := outcomes.count(outcome):
            tally.append(f"{number} {word}")
    return Post(
        paragraphs(
            lines(bold(f"The reveal: {step.topic}"), answer, ", ".join(tally) + "."),
            experiments.practice_note(solution),
            lines(*solution.working),
            explain(step, setup.givens, solution.values),
        ),
        [Button("How did I do?", f"round.mine {round_.id}"), another],
        attached([await spread.picture(turn, step, said, solution.values)]),
    )


def _choose(turn: Turn, wanted: str, earlier: list[Round]) -> ComputedStep:
    """The one that the group has gone longest without, among those that the words name."""
    fit = embargo.questions(turn)
    if named := fit.get("-".join(wanted.casefold().split())):
        return named
    # One that belongs to a lab week, or gives another away, is asked only by name.
    among = [step for step in fit.values() if not (step.moment or step.spoils)]
    if wanted:
        lessons = shared_lessons(turn).values()
        lesson = names.find(wanted, [desk.Named(it.id, it.title) for it in lessons])
        inside = shared_lessons(turn)[lesson.id].steps if lesson else ()
        among = [it for it in among if it in inside or it.topic.casefold() == wanted.casefold()]
    if not among:
        raise RefusalError(
            f"I have no question {quoted(desk.unticked(wanted))} for a group. Name a "
            "lesson, or a question whose answer I can work out."
        )
    last_asked = {it.step: it.id for it in earlier}
    return min(among, key=lambda step: last_asked.get(step.id, 0))


async def _question(
    turn: BareTurn, round_: Round, step: ComputedStep
) -> tuple[Text, list[Picture]]:
    setup = await experiments.set_up(turn, step.experiment, round_.parameters)
    text = lines(bold(step.topic), fill(step.text, setup.givens))
    return paragraphs(text, italic(instruction(step))), list(setup.pictures)


async def _find(turn: Turn, round_id: int) -> tuple[Place, Round, ComputedStep]:
    if not (round_ := await store.rounds.get(turn.db, round_id)):
        raise over()
    return await place_in(turn, round_.group_id), round_, _step(turn, round_)


def _step(turn: BareTurn, round_: Round) -> ComputedStep:
    if step := embargo.questions(turn).get(round_.step):
        return step
    raise gone()


def _buttons(round_: Round) -> list[Button]:
    return [
        Button("Predict", f"round.ask {round_.id}"),
        Button("Reveal", f"round.reveal {round_.id}"),
    ]


def _prompt(round_: Round) -> Prompt:
    return Prompt(f"round.predict {round_.id}", "Your prediction", LASTS)


def _locked(round_: Round, *more: Button) -> Reply:
    return Reply(
        "That question is closed, so every prediction stays as it was.",
        [Button("How did I do?", f"round.mine {round_.id}"), *more],
    )
