"""When a question comes back. FSRS sets the intervals, from the attempts alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler, State

from content.lesson import OpenStep
from content.questions import ComputedQuestion, Question
from quiz.attempts import Attempt, Confidence, Outcome

# Nobody studies at the same minute each day. Without this, what was answered at 20:30 would
# not yet be due in tomorrow's 20:00 block, and FSRS would take that block for the same day.
SLACK = timedelta(hours=6)

# No learning steps, so the shortest interval is a day. No fuzz, which uses global randomness.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


@dataclass(frozen=True, slots=True)
class Memory:
    """How well one person holds one question."""

    stability: float
    difficulty: float
    reviewed_at: datetime
    due_at: datetime
    # How sure they were of the latest answer, if it was a miss.
    missed_while: Confidence | None = None


def rating(attempt: Attempt) -> Rating:
    unaided = not attempt.hinted and attempt.confidence is not Confidence.GUESSING
    match attempt.outcome:
        case Outcome.RIGHT if unaided:
            return Rating.Easy if attempt.confidence is Confidence.CERTAIN else Rating.Good
        case Outcome.RIGHT:
            return Rating.Hard
        case Outcome.CLOSE if unaided:
            return Rating.Hard
        case _:
            return Rating.Again


def review(question: Question, memory: Memory | None, attempt: Attempt) -> Memory | None:
    """The memory after an attempt. An estimate has none: once seen, it is only a fact."""
    if isinstance(question, ComputedQuestion) and question.band is not None:
        return None
    if isinstance(question, OpenStep) and not question.review:
        return None
    at, rated = attempt.at.astimezone(UTC), rating(attempt)
    before = _card(memory) if memory else Card(card_id=0, due=at)
    card, _ = _SCHEDULER.review_card(before, rated, at)
    assert card.stability is not None
    assert card.difficulty is not None
    if rated is not Rating.Again:
        return Memory(card.stability, card.difficulty, at, card.due - SLACK)
    # FSRS may leave a long-held card for days after a lapse, but a miss is best mended fresh.
    tomorrow = at + timedelta(days=1) - SLACK
    return Memory(card.stability, card.difficulty, at, tomorrow, attempt.confidence)


def due(memories: Mapping[str, Memory], now: datetime) -> list[str]:
    """The ids to ask now: confident misses, and then whatever is likeliest to be forgotten."""

    def urgency(question_id: str) -> tuple[bool, bool, float, str]:
        memory = memories[question_id]
        return (
            memory.missed_while is not Confidence.CERTAIN,
            memory.missed_while is not Confidence.FAIRLY,
            _SCHEDULER.get_card_retrievability(_card(memory), now),
            question_id,
        )

    return sorted((key for key, memory in memories.items() if memory.due_at <= now), key=urgency)


def after_pause(memory: Memory, start: datetime, end: datetime) -> Memory:
    """The schedule stands still in a pause, so no more is due at its end than at its start."""
    stood_still = end.astimezone(UTC) - max(start, memory.reviewed_at).astimezone(UTC)
    return replace(memory, due_at=memory.due_at + max(stood_still, timedelta(0)))


def _card(memory: Memory) -> Card:
    # With no id, a Card reads the clock and sleeps for a millisecond.
    return Card(
        card_id=0,
        state=State.Review,
        stability=memory.stability,
        difficulty=memory.difficulty,
        due=memory.due_at,
        last_review=memory.reviewed_at - SLACK,
    )
