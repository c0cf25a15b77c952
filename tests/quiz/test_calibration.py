from datetime import UTC, datetime, timedelta

from quiz.attempts import Attempt, Confidence, Outcome
from quiz.calibration import Tally, calibration, calibration_line, weak_topics

START = datetime(2027, 3, 1, tzinfo=UTC)
OUTCOMES = {"+": Outcome.RIGHT, "~": Outcome.CLOSE, "-": Outcome.WRONG, "?": Outcome.SHOWN}


def history(marks, topic="Samples", confidence=None):
    return [
        Attempt(topic, START + timedelta(days=day), OUTCOMES[mark], confidence)
        for day, mark in enumerate(marks)
    ]


def test_calibration_counts_only_attempts_with_a_stated_confidence():
    attempts = (
        history("+--", confidence=Confidence.GUESSING)
        + history("+++~", confidence=Confidence.CERTAIN)
        + history("+?")
    )
    line = calibration_line(calibration(attempts))
    assert line == "Certain 3 of 4, Guessing 1 of 3"


def test_no_attempts_give_no_line():
    assert calibration_line(calibration([])) == ""


def test_weak_topics_come_weakest_first_and_need_three_attempts():
    attempts = history("+-+-", "Bayes") + history("-?+", "Caches")
    attempts += history("--", "New") + history("+++-", "Fine")
    assert list(weak_topics(attempts).items()) == [("Caches", Tally(1, 3)), ("Bayes", Tally(2, 4))]


def test_old_misses_are_forgiven():
    assert weak_topics(reversed(history("-" * 20 + "+" * 8))) == {}
