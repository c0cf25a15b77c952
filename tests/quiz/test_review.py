import random
from datetime import UTC, datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import pytest
from fsrs import Rating

from quiz.attempts import SELF_MARKS, Attempt, Confidence, Outcome
from quiz.review import after_pause, due, rating, review

START = datetime(2027, 3, 1, 20, 30, tzinfo=UTC)
DAY = timedelta(days=1)


def attempt(outcome, confidence=None, hinted=False, at=START):
    return Attempt("Samples", at, Outcome(outcome), confidence and Confidence(confidence), hinted)


@pytest.mark.parametrize(
    ("tried", "rated"),
    [
        (attempt("right", "certain"), Rating.Easy),
        (attempt("right", "fairly"), Rating.Good),
        (attempt("right", "guessing"), Rating.Hard),
        (attempt("right", "certain", hinted=True), Rating.Hard),
        (attempt("close", "fairly"), Rating.Hard),
        (attempt("close", "guessing"), Rating.Again),
        (attempt("slip", "certain"), Rating.Again),
        (attempt("shown"), Rating.Again),
        (attempt(SELF_MARKS["Had it"]), Rating.Good),
        (attempt(SELF_MARKS["Partly"]), Rating.Hard),
        (attempt(SELF_MARKS["Missed"]), Rating.Again),
    ],
)
def test_ratings(tried, rated):
    assert rating(tried) is rated


def test_nothing_comes_back_the_same_evening(question):
    for first, second, confidence in product(Outcome, Outcome, Confidence):
        memory = review(question(), None, attempt(first, confidence))
        again = review(question(), memory, attempt(second, confidence))
        assert due({"once": memory, "twice": again}, START + timedelta(hours=12)) == []


def test_a_miss_is_due_in_tomorrows_block_however_well_it_was_held(question):
    memory, at = None, START
    for _ in range(5):
        memory = review(question(), memory, attempt("right", "certain", at=at))
        at = memory.due_at
    memory = review(question(), memory, attempt("wrong", at=at))
    assert due({"held": memory}, at + timedelta(hours=23)) == ["held"]


def test_intervals_grow_when_reviewed_the_moment_they_are_due(question):
    memory, at, gaps = review(question(), None, attempt("wrong")), START, []
    for _ in range(5):
        gaps.append(memory.due_at - at)
        at = memory.due_at
        memory = review(question(), memory, attempt("right", "fairly", at=at))
    assert gaps == sorted(set(gaps))


def test_the_schedule_ignores_global_randomness_and_the_zone(question):
    state = random.getstate()
    local = START.astimezone(ZoneInfo("Asia/Tokyo"))
    here, there = (
        review(question(), None, attempt("right", "certain", at=at)) for at in (START, local)
    )
    assert here == there
    assert random.getstate() == state


def test_confident_misses_come_first(question):
    tried = {
        "held": attempt("right", "fairly"),
        "guess": attempt("wrong", "guessing", at=START - 9 * DAY),
        "fairly": attempt("wrong", "fairly"),
        "certain": attempt("slip", "certain", at=START + DAY),
        "easy": attempt("right", "certain"),
    }
    memories = {key: review(question(), None, each) for key, each in tried.items()}
    assert due(memories, START + 3 * DAY) == ["certain", "fairly", "guess", "held"]


def test_an_estimate_is_not_drilled_again(question):
    assert review(question("share", band=0.05), None, attempt("wrong", "certain")) is None


def test_a_pause_builds_no_backlog(question):
    memories = {
        str(age): review(question(), None, attempt("right", "fairly", at=START - age * DAY))
        for age in range(4)
    }
    end = START + 30 * DAY
    resumed = {key: after_pause(memory, START, end) for key, memory in memories.items()}
    assert sorted(due(resumed, end)) == sorted(due(memories, START)) == ["2", "3"]


def test_what_is_answered_during_a_pause_waits_from_its_end(question):
    memory = review(question(), None, attempt("wrong", at=START + 29 * DAY))
    assert after_pause(memory, START, START + 30 * DAY).due_at == memory.due_at + DAY
