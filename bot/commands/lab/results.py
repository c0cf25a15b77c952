"""Runs a week or an extension, and says what came of it. The current week stays as it is."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from bot import store
from bot.chat import data
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply, attached
from bot.chat.text import Words, bold, code, italic, lines, paragraphs
from bot.chat.turn import BareTurn, Turn
from bot.commands.lab import focus, parameters, weeks
from bot.commands.paging import MOST_BUTTONS
from compute.labs.catalog import EXPERIMENTS
from compute.labs.entry import run
from compute.labs.experiment import Experiment
from compute.labs.report import Report

T = TypeVar("T")


@action("lab.result")
async def show(turn: Turn, lab_id: str, part: str, typed: str = "") -> Reply:
    lab, experiment = weeks.find_lab(turn, lab_id), find(lab_id, part)
    line = f"lab.result {lab_id} {part}"
    values = parameters.read(experiment, typed, line)
    changed = parameters.written(experiment, values)
    buttons = []
    if not all(each.shuffle for each in experiment.parameters):
        buttons.append(Button("Other values", f"lab.values {lab_id} {part} {changed}".strip()))
    if is_week := part.isdecimal():
        await focus.turn_to(turn, lab_id, int(part))
        # What is pasted next is a result for this week, not a fit's flags.
        turn.settle("fit.run")
        buttons.append(Button("Check my work", f"lab.check {lab_id} {part}"))
    buttons.append(Button("Open lab", f"/lab {lab_id}"))
    buttons += await post_button(turn, f"{lab_id} {part} {changed}")

    report, source = await report_on(turn, lab_id, part, values)
    heading = f"{lab.name}{f' {part}' if is_week else ''}: {experiment.title}"
    return Reply(
        paragraphs(
            lines(
                bold(heading) + (f" ({changed})" if changed else ""),
                practice_note(report),
                *report.lines,
            ),
            bold("Verified.") + f" {report.verified}",
            lines(report.notice, source),
        ),
        [
            *parameters.choices(experiment, values, line, min(3, MOST_BUTTONS - len(buttons))),
            *buttons,
        ],
        attached(report.pictures),
    )


@action("lab.values")
async def other_values(turn: Turn, lab_id: str, part: str, typed: str = "") -> Reply:
    experiment, line = find(lab_id, part), f"lab.result {lab_id} {part}"
    values = parameters.read(experiment, typed, line)
    choices = parameters.choices(experiment, values, line, MOST_BUTTONS)
    example = "/lab" + choices[0].line.removeprefix("lab.result")
    return Reply(
        paragraphs(
            parameters.described(experiment, values), "Tap one, or type your own: " + code(example)
        ),
        choices,
    )


async def report_on(
    turn: BareTurn, lab_id: str, part: str, values: parameters.Values
) -> tuple[Report, Words | None]:
    """With the credit for its data, or else the reason why it ran on practice data."""
    source = find(lab_id, part).source
    lacking = await data.obtain(turn, source)
    folder = turn.resources.settings.datasets_folder
    key = (lab_id, part, *values.values(), folder, lacking is None)
    report = await shared(turn, partial(run, lab_id, part, values, folder), key)
    credit = italic(f"{report.dataset}: {source.byline or source.credit}")
    return report, lacking if report.practice else credit


async def post_button(turn: Turn, plot: str) -> list[Button]:
    """For a member of a study group. `plot` is a lab, its part, and any values."""
    if not await store.groups.of(turn.db, turn.person.id):
        return []
    return [Button("Post to group", f"share.plot {turn.token} {plot}".strip())]


def practice_note(report: Report) -> str | None:
    return "On practice data: the real set gives other numbers." if report.practice else None


async def shared(turn: BareTurn, job: Callable[[], T], key: Hashable) -> T:
    """A result that is the same for everybody. A repeat neither queues nor shows as working."""
    worker = turn.resources.worker
    result: T | None = worker.recall(key)
    if result is None:
        async with turn.slowly():
            result = await worker.run(job, key)
    return result


def find(lab_id: str, part: str) -> Experiment:
    if found := EXPERIMENTS.get((lab_id, part)):
        return found
    raise RefusalError("I have no result to show for that.", [Button("Open lab", f"/lab {lab_id}")])
