"""Which question is worth asking next: what is due, and then what is new."""

from collections.abc import Collection, Sequence

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.text import Words, bold, italic, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import paged
from bot.commands.quiz import desk
from bot.commands.quiz.lesson import lead_up, present
from bot.study import questions
from bot.study.lessons import lessons, locate
from content.lesson import Lesson, Step
from quiz.lesson import is_timely, next_step

STATS = Button("Stats", "/quiz stats")


async def next_question(turn: Turn) -> Reply:
    if due := await questions.due(turn):
        return await _review(turn, due, "/quiz")
    passed = (await desk.progress(turn)).passed
    if step := await _new(turn, passed):
        return await lead_up(turn, step, "/quiz")
    track = turn.find_track(turn.person.last_track)
    if not passed and track and all(track.id != each.id for each in turn.resources.tracks):
        return Reply(
            f"{track.name} has no question cards yet. Write some, and I will ask them in time.",
            [
                Button("Add cards", f"track.part {track.id} cards add"),
                Button("Lessons", "quiz.menu"),
            ],
        )
    return await menu(turn, lead="Nothing is due. Pick a lesson, if you like." if passed else None)


async def from_bank(turn: Turn, title: str, bank: Sequence[Step], onward: str) -> Reply:
    """What is due among these, then what is new, and then an offer to practise ahead."""
    ids = {step.id for step in bank}
    if due := [name for name in await questions.due(turn) if name in ids]:
        return await _review(turn, due, onward)
    passed = (await desk.progress(turn)).passed
    if new := next((step for step in bank if step.id not in passed), None):
        return await lead_up(turn, new, onward)
    held = {name: it for name, it in (await questions.memories(turn)).items() if name in ids}
    stalest = sorted(held, key=lambda name: (held[name].reviewed_at, held[name].due_at))[:1]
    return Reply(
        lines(bold(title), "You have seen all of these, and none is due."),
        [
            *(Button("Practise anyway", f"quiz.ask {name} {onward}") for name in stalest),
            Button("Lessons", "quiz.menu"),
            STATS,
        ],
    )


@action("quiz.menu")
async def menu(turn: Turn, skip: int = 0, lead: str | None = None) -> Reply:
    passed = (await desk.progress(turn)).passed
    rows: list[Words] = []
    for lesson in lessons(turn).values():
        done = sum(step.id in passed for step in lesson.steps)
        place = f" · {done} of {len(lesson.steps)}" if done else ""
        rows.append(bold(lesson.title) + f"{place} · /quiz {lesson.id}")
    buttons = [Button(it.title, f"/quiz {it.id}") for it in lessons(turn).values()]
    return Reply(
        paragraphs(lead or "You predict, and then I show you. Pick a lesson.", lines(*rows)),
        paged(buttons, "quiz.menu", skip, *([STATS] if passed else [])),
    )


async def _review(turn: Turn, due: Sequence[str], onward: str) -> Reply:
    lead = italic(f"Review · {len(due)} due")
    return await present(turn, locate(turn, due[0])[1], onward, lead)


async def _new(turn: Turn, passed: Collection[str]) -> Step | None:
    """A lab's timely question, a lesson under way, and then the first lesson not yet begun."""
    own = await _own_tracks(turn)

    def begun(lesson: Lesson) -> bool:
        return lesson.ordered and lesson.steps[0].id in passed

    mine = [lesson for lesson in lessons(turn).values() if lesson.track in own or begun(lesson)]
    mine.sort(key=lambda lesson: (not begun(lesson), lesson.track != turn.person.last_track))
    weeks = {
        place.lab: place.week
        for track in {lesson.track for lesson in mine}
        for place in await store.labs.places(turn.db, turn.person.id, track)
    }
    waiting = [step for lesson in mine for step in lesson.steps if step.id not in passed]
    if timely := next((step for step in waiting if is_timely(step, weeks)), None):
        return timely
    untimed = {*passed, *(step.id for step in waiting if step.moment)}
    return next(filter(None, (next_step(lesson, untimed) for lesson in mine)), None)


async def _own_tracks(turn: Turn) -> set[str | None]:
    plans = await store.plans.current(turn.db, turn.person.id, turn.now.date())
    return {turn.person.last_track, *(plan.track for plan in plans)}
