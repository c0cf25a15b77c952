"""What surrounds a lab's weeks: why it matters, its equation, questions, reading and extensions."""

from collections.abc import Iterable
from functools import partial

from bot.chat.command import action
from bot.chat.reply import Button, Reply, attached
from bot.chat.text import Text, bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.lab import results, weeks
from bot.commands.quiz import offers
from compute.labs.catalog import LABS
from compute.labs.entry import formula
from content.lab import Lab


@action("lab.about")
async def about(turn: Turn, track_id: str, lab_id: str) -> Reply:
    lab = weeks.find_lab(turn, lab_id, track_id)
    return Reply(
        paragraphs(lines(bold(lab.name), lab.motivation), _listed("The ideas", lab.ideas)),
        _pages(track_id, lab),
    )


@action("lab.equation")
async def equation(turn: Turn, track_id: str, lab_id: str) -> Reply:
    lab = weeks.find_lab(turn, lab_id, track_id)
    if (key := lab.equation) is None:
        return await about(turn, track_id, lab_id)
    try:
        pictures = [await results.shared(turn, partial(formula, key.lines, key.plain), key)]
    except ValueError:
        # A track's author may write mathtext that does not parse.
        pictures = []
    return Reply(
        lines(bold(f"{lab.name}: the key equation"), None if pictures else key.plain, key.meaning),
        _pages(track_id, lab, but="equation"),
        attached(pictures),
    )


@action("lab.questions")
async def questions(turn: Turn, track_id: str, lab_id: str) -> Reply:
    lab = weeks.find_lab(turn, lab_id, track_id)
    return Reply(f"What people ask about {lab.name}:", _questions(track_id, lab))


@action("lab.question")
async def question(
    turn: Turn, track_id: str, lab_id: str, question_id: str, anyway: bool = False
) -> Reply:
    lab = weeks.find_lab(turn, lab_id, track_id)
    asked = next((each for each in lab.questions if each.id == question_id), None)
    if asked is None:
        return await about(turn, track_id, lab_id)
    if not anyway and (first := await offers.spoiled(turn, asked.spoils)):
        return Reply(
            lines(bold(asked.ask), "My answer would give away a question that you have not tried."),
            [first, Button("Tell me anyway", f"lab.question {track_id} {lab_id} {asked.id} yes")],
        )
    return Reply(lines(bold(asked.ask), asked.answer), _questions(track_id, lab, but=asked.id))


@action("lab.reading")
async def reading(turn: Turn, track_id: str, lab_id: str) -> Reply:
    lab = weeks.find_lab(turn, lab_id, track_id)
    videos = _listed("Videos for you to make about it", lab.videos)
    sources = {it.source: None for it in LABS.get(lab_id, {}).values() if it.source.byline}
    data = _listed("Data", (f"{source.name}: {source.credit}" for source in sources))
    return Reply(
        paragraphs(_listed("Reading", lab.reading), videos, data) or "This lab lists no reading.",
        _pages(track_id, lab, but="reading"),
    )


@action("lab.extensions")
async def extensions(turn: Turn, track_id: str, lab_id: str) -> Reply:
    lab = weeks.find_lab(turn, lab_id, track_id)
    return Reply(
        paragraphs(
            f"Ways to take {lab.name} further:",
            *(bold(f"{each.name}.") + f" {each.summary}" for each in lab.extensions),
            lab.afterwards,
        ),
        [Button(each.name, f"lab.result {lab_id} {each.id}") for each in lab.extensions],
    )


def _pages(track_id: str, lab: Lab, but: str = "") -> list[Button]:
    pages = {
        "equation": lab.equation and "Key equation",
        "questions": lab.questions and "Common questions",
        "reading": (lab.reading or lab.videos) and "Reading and videos",
        "extensions": lab.extensions and "Extensions",
        "show": "Open lab",
    }
    return [
        Button(label, f"lab.{page} {track_id} {lab.id}")
        for page, label in pages.items()
        if label and page != but
    ]


def _questions(track_id: str, lab: Lab, but: str = "") -> list[Button]:
    others = [each for each in lab.questions if each.id != but]
    return [
        *(Button(each.ask, f"lab.question {track_id} {lab.id} {each.id}") for each in others),
        Button("About this lab", f"lab.about {track_id} {lab.id}"),
    ]


def _listed(heading: str, items: Iterable[str]) -> Text | None:
    bullets = [f"• {item}" for item in items]
    return lines(bold(heading), *bullets) if bullets else None
