"""A track's question cards as a lesson, so that they are asked and reviewed like any other."""

from functools import lru_cache
from zlib import crc32

from content.lesson import FlashcardStep, Lesson, OpenStep
from content.questions import Flashcard, OpenQuestion
from content.track import Track
from quiz.templates import literal

_TEMPLATES = {"text", "hint", "explanation", "answer", "model_answer"}


def deck(track: Track) -> Lesson | None:
    return _deck(track.id, track.name, track.cards) if track.cards else None


@lru_cache(maxsize=256)
def _deck(track_id: str, name: str, cards: tuple[Flashcard | OpenQuestion, ...]) -> Lesson:
    steps = []
    for card in cards:
        # Steps of all lessons share one set of ids, and a card's words are never a template.
        fields = {"id": _short_id("card", f"{track_id} {card.id}"), "topic": name}
        fields |= {key: literal(text) for key, text in card if key in _TEMPLATES}
        kind = FlashcardStep if isinstance(card, Flashcard) else OpenStep
        step = kind.model_validate(card.model_dump(exclude_unset=True) | {"type": card.type})
        steps.append(step.model_copy(update=fields))
    return Lesson(
        id=f"{track_id}-cards" if len(track_id) <= 18 else _short_id("cards", track_id),
        title=name,
        summary=f"The question cards of {name}.",
        track=track_id,
        ordered=False,
        steps=tuple(steps),
    )


def _short_id(kind: str, name: str) -> str:
    return f"{kind}-{crc32(name.encode()):08x}"
