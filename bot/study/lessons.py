"""The lessons that a person can take."""

import logging
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from bot.chat.reply import Button, RefusalError
from bot.chat.turn import BareTurn, Turn
from content.lesson import BUILT_IN, Lesson, Step, load_lessons
from content.model import ContentError
from quiz.deck import deck

log = logging.getLogger(__name__)


def lessons(turn: Turn) -> Mapping[str, Lesson]:
    """The cards of the person's tracks come first."""
    decks = {each.id: each for each in map(deck, turn.tracks) if each}
    shared = shared_lessons(turn)
    return {**decks, **shared, **decks} if decks else shared


def shared_lessons(turn: BareTurn) -> Mapping[str, Lesson]:
    """Those that everybody has."""
    return _load(turn.resources.settings.content)


def steps(turn: Turn) -> Iterator[Step]:
    return (step for lesson in lessons(turn).values() for step in lesson.steps)


def locate(turn: Turn, step_id: str) -> tuple[Lesson, Step]:
    for lesson in lessons(turn).values():
        for step in lesson.steps:
            if step.id == step_id:
                return lesson, step
    raise gone()


def gone() -> RefusalError:
    return RefusalError("That question is no longer here.", [Button("Next", "/quiz")])


@cache
def _load(content: Path | None) -> Mapping[str, Lesson]:
    if content:
        try:
            return load_lessons(BUILT_IN, content / "lessons")
        except (ContentError, OSError) as error:
            # One mistyped file must not cost everybody their daily nudge.
            log.error("Only the built-in lessons are loaded: %s", error)
    return load_lessons(BUILT_IN)
