"""`/quiz`: one runner for every lesson. See docs/quiz.md."""

from difflib import get_close_matches

from bot.chat.command import Command, action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS
from bot.commands.quiz import choice, desk
from bot.commands.quiz.lesson import lead_up, present, resume
from bot.commands.quiz.stats import stats
from bot.habit.words import excerpt
from bot.study.lessons import lessons, locate, steps
from content import names
from content.lesson import Page, QuestionStep

_STATS, _LESSONS = "stats", "lessons"


async def quiz(turn: Turn, text: str) -> Reply:
    if not text:
        return await choice.next_question(turn)
    name = _find(turn, text)
    if name == _STATS:
        return await stats(turn)
    if name == _LESSONS:
        return await choice.menu(turn)
    if lesson := lessons(turn).get(name):
        if lesson.ordered:
            return await resume(turn, lesson)
        return await choice.from_bank(turn, lesson.title, lesson.steps, f"/quiz {lesson.id}")
    if name in _topics(turn):
        return await topic(turn, name)
    lesson, step = locate(turn, name)
    onward = "/quiz" if step.moment else f"/quiz {lesson.id}"
    # A question that is asked for by name is posed at once: only its reveal could spoil another.
    return await (lead_up if isinstance(step, Page) else present)(turn, step, onward)


@action("quiz.topic")
async def topic(turn: Turn, name: str) -> Reply:
    """Leaves out an untried question that waits for its place in a lesson or a lab, if it can."""
    passed = (await desk.progress(turn)).passed
    among = [(it, q) for it in lessons(turn).values() for q in it.questions if q.topic == name]
    ready = [q for lesson, q in among if q.id in passed or not (lesson.ordered or q.moment)]
    return await choice.from_bank(turn, name, ready or [q for _, q in among], f"quiz.topic {name}")


def suggest(turn: Turn, typed: str) -> list[str]:
    wanted = "-".join(typed.casefold().split())
    return [name for name in _ids(turn) if wanted in name]


def _ids(turn: Turn) -> list[str]:
    return [*lessons(turn), _STATS, _LESSONS, *(step.id for step in steps(turn))]


def _topics(turn: Turn) -> set[str]:
    return {step.topic for step in steps(turn) if isinstance(step, QuestionStep)}


def _find(turn: Turn, text: str) -> str:
    """An exact name of any kind wins. Loosely, a lesson goes before a step or a topic."""
    by_track: dict[str, str] = {}
    for lesson in lessons(turn).values():
        by_track[lesson.track] = _LESSONS if lesson.track in by_track else lesson.id
    kinds = [
        [
            desk.Named(_STATS, "statistics", ("calibration",)),
            desk.Named(_LESSONS, "list"),
            *(desk.Named(it.id, it.title) for it in lessons(turn).values()),
            *(desk.Named(name, track) for track, name in by_track.items()),
        ],
        [desk.Named(step.id, step.id) for step in steps(turn)],
        [desk.Named(name, name) for name in _topics(turn)],
    ]
    for loosely in (False, True):
        for kind in kinds:
            if found := names.find(text, kind, loosely=loosely):
                return found.id
    typed = excerpt(desk.unticked(text), 40)
    near = suggest(turn, typed) or get_close_matches(typed.casefold(), _ids(turn))
    raise RefusalError(
        f"Which do you mean by “{typed}”?" if near else f"I have no lesson or question “{typed}”.",
        [
            *(Button(name, f"/quiz {name}") for name in near[: MOST_BUTTONS - 1]),
            Button("Lessons", "quiz.menu"),
        ],
    )


COMMAND = Command(
    name="quiz",
    summary="The next question worth asking",
    argument="name",
    argument_help="A lesson, a topic, a question's id, or stats",
    about="Asks what is due, then what is new. You predict first, and then see the answer worked.",
    examples=(_LESSONS, _STATS),
    suggest=suggest,
    position=70,
    run=quiz,
)
