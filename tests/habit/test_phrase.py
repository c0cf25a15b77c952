"""What holds for every reader, whatever is typed."""

from datetime import datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.habit.clock import read_time, read_weekly_time
from bot.habit.dates import read_past_day, split_leading_day
from bot.habit.length import read_length
from bot.habit.pause import read_pause
from bot.habit.plan_phrase import read_plan
from bot.habit.zone import read_zone, suggest_zones
from quiz.doubt import AmbiguousError, UnreadableError

ZONE = ZoneInfo("America/Los_Angeles")
START = datetime(2027, 3, 8, tzinfo=ZONE)
READERS = {
    "plan": read_plan,
    "pause": read_pause,
    "length": lambda text, _: read_length(text),
    "time": lambda text, _: read_time(text),
    "weekly time": lambda text, _: read_weekly_time(text, 6, time(18)),
    "past day": lambda text, now: read_past_day(text, now.date()),
    "zone": lambda text, _: read_zone(text),
}
VOCABULARY = (
    "mon|fri|sun|mwf|weekends|daily|every|every other|biweekly|once|3x a week|except|starting|"
    "today|tonight|tomorrow|next|this|last|week|weekend|march|12 march|3/4|29/2|the 31st|ago|"
    "2027-03-14|0001-01-01|9999-12-31|8|12|0|24|7:30|8pm|12am|20h|1h|1m|1.5|½|99999999999|noon|"
    "midnight|quarter to|morning|night|evenings|at|in|for|until|through|and|,|-|days|months|"
    "next week|each|15|portland|georgia|berln|usa|utc|+"
)


def answer_everything(read, text, now, depth=0):
    """Every reading that some chain of answers leads to. No answer may be refused."""
    try:
        return [read(text, now)]
    except AmbiguousError as asked:
        answers = asked.candidates
    assert depth < 8, text
    assert 1 <= len(answers) == len({each.label for each in answers}) <= 5, text
    followed = {answers[0].phrase, answers[-1].phrase} if depth else {a.phrase for a in answers}
    try:
        return [r for phrase in followed for r in answer_everything(read, phrase, now, depth + 1)]
    except UnreadableError as error:
        pytest.fail(f"An answer to {text!r} at {now} was refused: {error}")


def readings(read, text, now):
    try:
        return answer_everything(read, text, now)
    except UnreadableError as error:
        message = str(error)
    assert " Try “" in message
    return []


def jumbles(count):
    random, words = Random(1), VOCABULARY.split("|")
    for _ in range(count):
        text = " ".join(random.choices(words, k=random.randint(1, 5)))
        yield text, START + timedelta(minutes=random.randrange(7 * 24 * 60))


@pytest.mark.parametrize("reader", READERS)
def test_jumbled_words_are_read_refused_or_asked_and_every_answer_resolves(reader):
    count = 100 if reader == "zone" else 1500
    assert sum(len(readings(READERS[reader], text, now)) for text, now in jumbles(count)) > 0


def test_every_plan_that_is_read_has_a_next_block():
    for text, now in jumbles(1000):
        for rules in readings(read_plan, text, now):
            assert rules, text
            assert all(rule.next_after(now, ZONE) for rule in rules), text


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text())
def test_any_text_is_handled(text):
    for read in READERS.values():
        readings(read, text, START)
    assert len(suggest_zones(text)) <= 25
    assert text.endswith(split_leading_day(text, START.date())[1])
