"""Read a block's length."""

from bot.habit.phrase.durations import MAX_MINUTES, NUMBER, take_length
from bot.habit.phrase.words import Words, suggesting
from quiz.doubt import AmbiguousError, Candidate

__all__ = ["MAX_MINUTES", "read_length"]


@suggesting("45", "1h30")
def read_length(text: str) -> int:
    """The length in minutes, from 1 to MAX_MINUTES."""
    words = Words(text)
    words.take("for")
    words.take("about|around|roughly")
    minutes = take_length(words)
    if minutes is None:
        raise _without_unit(words)
    words.take("long")
    words.finish()
    return minutes


def _without_unit(words: Words) -> ValueError:
    """Nobody means a minute and a half by "1.5", but "1.30" is 78 minutes or 90."""
    if not (number := words.peek(rf"(?=[0-7]?[.,])({NUMBER})(?= $)")):
        return words.unreadable()
    hours, _, rest = number[1].replace(",", ".").partition(".")
    readings = {round(float(f"{hours}.{rest}") * 60)}
    if len(rest) == 2 and int(rest) < 60:
        readings.add(int(hours or 0) * 60 + int(rest))
    candidates = [Candidate(f"{each} min", f"{each} min") for each in sorted(readings) if each]
    return AmbiguousError("How long is that?", candidates) if candidates else words.unreadable()
