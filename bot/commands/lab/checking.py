"""Check my work: the starter, the question, and a result's way to its week and its verdict."""

from dataclasses import replace

from bot.chat import data
from bot.chat.asking import save_as_win
from bot.chat.command import action
from bot.chat.reply import Button, File, Prompt, RefusalError, Reply, attached
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.held import held, hold
from bot.commands.lab import focus, weeks
from bot.habit.words import quoted
from bot.store.labs import Place
from bot.study.brief import LabWeek, lab_weeks
from compute.checks import Outcome, Verdict, check, expects, lone_score, looks_like_array
from compute.labs.catalog import EXPERIMENTS
from compute.starters import starter
from content.track import Track

_RECOGNISED = (Outcome.AGREES, Outcome.SLIP)


async def ways_to_check(turn: Turn, track: Track) -> list[Button]:
    current = [each for each in (await lab_weeks(turn, track))[:1] if focus.checkable(each)]
    return [
        *(Button("Check my work", f"lab.check {each.lab.id} {each.number}") for each in current),
        Button("Compare two arrays", "lab.compare"),
    ]


@action("lab.starter")
async def send_starter(turn: Turn, lab_id: str, week: int) -> Reply:
    place = _week(turn, lab_id, week)
    await focus.turn_to(turn, lab_id, week)
    return Reply(
        lines(
            bold(f"{place}."),
            "Open this in Jupyter or Colab. It loads the data and leaves the core step to you. "
            "Its last cell saves a file: send me that, and I'll check it.",
        ),
        [Button("Check my work", f"lab.check {lab_id} {week}")],
        [File(*starter(lab_id, week))],
    )


@action("lab.check")
async def ask(turn: Turn, lab_id: str, week: int) -> Reply:
    place = _week(turn, lab_id, week)
    await focus.turn_to(turn, lab_id, week)
    return Reply(
        paragraphs(
            lines(bold(f"{place}."), expects(lab_id, week)),
            "Attach a .npy, .npz, .csv or .txt file, or paste what NumPy printed.",
        ),
        [Button("Starter", f"lab.starter {lab_id} {week}")],
        prompt=Prompt(f"{focus.ANSWER} {lab_id} {week}", "Result", focus.LASTS),
    )


@action(focus.ANSWER)
async def answer(turn: Turn, lab_id: str, week: int, text: str) -> Reply:
    require_numbers(text)
    return await judge(turn, as_file(text), Place(lab_id, week))


@action("lab.pasted")
async def pasted(turn: Turn, text: str) -> Reply:
    """Numbers that nobody asked for. They may yet be meant as a note."""
    return or_a_win(turn, await unasked(turn, text), text)


async def unasked(turn: Turn, text: str) -> Reply:
    return await judge(turn, as_file(text), await focus.week_meant(turn), guessed=True)


@action("lab.held")
async def check_held(
    turn: Turn, file_id: int, lab_id: str, week: int, guessed: bool = False
) -> Reply:
    return await judge(turn, await held(turn, file_id), Place(lab_id, week), file_id, guessed)


@action("lab.which")
async def which(turn: Turn, file_id: int, lab_id: str | None = None) -> Reply:
    await held(turn, file_id)
    if lab_id is None:
        labs = {lab.id: lab for lab in weeks.every_lab(turn) if focus.checkable(LabWeek(lab, 1))}
        buttons = [Button(lab.name, f"lab.which {file_id} {lab.id}") for lab in labs.values()]
        return Reply("Which lab is it from?", buttons)
    lab = weeks.find_lab(turn, lab_id)
    numbered = list(enumerate(lab.weeks, 1))
    return Reply(
        lines(f"Which week of {lab.name}?", *(f"{n}. {week.title}" for n, week in numbered)),
        [Button(f"Week {n}", f"lab.held {file_id} {lab_id} {n}") for n, _ in numbered],
    )


async def judge(
    turn: Turn, sent: File, meant: Place | None, file_id: int | None = None, guessed: bool = False
) -> Reply:
    """`sent` has no name if it was pasted. `file_id` says that it is held already.

    A week that is only `guessed` gives way to the one before, if that one knows the result.
    """
    if meant is None:
        return await _ask_which(turn, sent)
    place = _week(turn, meant.lab, meant.week)
    # A second try is for the same week.
    await focus.turn_to(turn, meant.lab, meant.week)
    lacking = await data.obtain(turn, EXPERIMENTS[meant.lab, str(meant.week)].source)
    verdict = await _verdict(turn, sent, meant)
    earlier = LabWeek(place.lab, meant.week - 1)
    if guessed and verdict.outcome not in _RECOGNISED and focus.checkable(earlier):
        before = Place(meant.lab, earlier.number)
        if (second := await _verdict(turn, sent, before)).outcome in _RECOGNISED:
            place, meant, verdict = earlier, before, second

    buttons = [Button("Show the result", f"lab.result {meant.lab} {meant.week}")]
    if verdict.outcome is Outcome.AGREES:
        buttons += await _finishing(turn, place)
    else:
        file_id = file_id or await hold(turn, sent)
        if lacking:
            buttons.append(Button("Check again", f"lab.held {file_id} {meant.lab} {meant.week}"))
        buttons.append(Button("It is for another week", f"lab.which {file_id}"))
        if not sent.name:
            buttons.append(_compare(file_id))
    text = lines(bold(f"{place}."), verdict.text)
    return Reply(text, buttons, attached(verdict.pictures))


async def _verdict(turn: Turn, sent: File, week: Place) -> Verdict:
    folder = turn.resources.settings.datasets_folder
    return await turn.compute(check, week.lab, week.week, sent.name, sent.data, folder)


def or_a_win(turn: Turn, reply: Reply, text: str) -> Reply:
    keep = save_as_win(turn, text)
    return replace(reply, buttons=[*reply.buttons, keep])


def require_numbers(text: str) -> None:
    """Once numbers have been asked for, a few will do. Words are never graded."""
    bare = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
    if not (bare or looks_like_array(text) or lone_score(text)):
        raise RefusalError("That reads like a note, not an array, so I have not checked it.")


async def _ask_which(turn: Turn, sent: File) -> Reply:
    current = (await lab_weeks(turn, weeks.home_track(turn)))[0]
    file_id = await hold(turn, sent)
    buttons = list((await which(turn, file_id)).buttons)
    if current.week is None:
        current = LabWeek(current.lab, current.number - 1)
    if focus.checkable(current):
        line = f"lab.held {file_id} {current.lab.id} {current.number} yes"
        buttons.insert(0, Button(f"{current.lab.name}, week {current.number}", line))
    if not sent.name:
        buttons.append(_compare(file_id))
    what = quoted(sent.name, 60) if sent.name else "That"
    return Reply(f"{what} looks like a result. Which lab shall I check it against?", buttons)


async def _finishing(turn: Turn, place: LabWeek) -> list[Button]:
    track = weeks.home_track(turn)
    if place not in await lab_weeks(turn, track):
        return []
    line = f"lab.week {track.id} {place.lab.id} {place.number + 1}"
    return [Button(f"Week {place.number} finished", line)]


def _week(turn: Turn, lab_id: str, week: int) -> LabWeek:
    place = LabWeek(weeks.find_lab(turn, lab_id), week)
    if not focus.checkable(place):
        raise RefusalError(f"I have no starter or check for that week of {place.lab.name}.")
    return place


def _compare(file_id: int) -> Button:
    return Button("Compare two arrays", f"lab.against {file_id}")


def as_file(text: str) -> File:
    return File("", text.encode(errors="replace"))
