"""What a person's attempts say about them: how far to trust a feeling, and what to work on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from quiz.attempts import Attempt, Confidence, Outcome

# A topic is judged on its latest attempts only, so that old misses are forgiven.
RECENT = 10
FEWEST = 3
WEAK_BELOW = 0.7


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    total: int

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> "Tally":
        return cls(sum(attempt.outcome is Outcome.RIGHT for attempt in attempts), len(attempts))

    @property
    def share(self) -> float:
        return self.right / self.total


def calibration(attempts: Sequence[Attempt]) -> dict[Confidence, Tally]:
    """How often each confidence was right, surest first. One never used is left out."""
    return {
        confidence: Tally.of(held)
        for confidence in Confidence
        if (held := [attempt for attempt in attempts if attempt.confidence is confidence])
    }


def calibration_line(tallies: Mapping[Confidence, Tally]) -> str:
    """For the weekly summary. Empty if there is nothing to say."""
    return ", ".join(f"{sure.label} {it.right} of {it.total}" for sure, it in tallies.items())


def weak_topics(attempts: Iterable[Attempt]) -> dict[str, Tally]:
    """Weakest first."""
    topics: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        topics[attempt.topic].append(attempt)
    recent = {topic: tried[-RECENT:] for topic, tried in topics.items()}
    tallies = [
        (topic, Tally.of(tried))
        for topic, tried in recent.items()
        if len(tried) >= FEWEST or any(map(_is_confident_miss, tried))
    ]
    return {
        topic: tally
        for topic, tally in sorted(tallies, key=lambda pair: (pair[1].share, pair[0]))
        if tally.share < WEAK_BELOW
    }


def _is_confident_miss(attempt: Attempt) -> bool:
    """One is evidence enough: it shows a wrong belief, where a missed guess shows only a gap."""
    sure = attempt.confidence in (Confidence.CERTAIN, Confidence.FAIRLY)
    return sure and attempt.outcome in (Outcome.SLIP, Outcome.WRONG)
