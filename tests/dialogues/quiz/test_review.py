"""What is asked next, and when a question comes back."""

from datetime import date

import pytest

from bot.study.questions import summary_line

pytestmark = pytest.mark.on("terminal")


async def answer(me, question, typed, confidence):
    await me.say(f"/quiz {question}")
    await me.say(typed)
    return await me.tap(confidence)


async def is_due(me):
    return "Review" in await me.say("/quiz")


async def test_confident_misses_come_first_then_what_is_new_in_my_tracks(me):
    await me.say("/plan grad sat 9am")
    await answer(me, "determinant", "1", "Guessing")
    await answer(me, "eigenvalue", "1", "Certain")
    await me.wait(days=1)
    first = await me.say("/quiz")
    assert "larger eigenvalue" in first
    assert "[[4, 1], [2, 3]]" not in first
    await me.tap("Show me")
    assert "det A" in await me.tap("Next")
    await me.tap("Show me")
    assert "faulty" in await me.tap("Next")


async def test_someone_with_no_track_is_shown_the_lessons(newcomer):
    assert "Pick a lesson" in await newcomer.say("/quiz")


async def test_a_labs_question_waits_for_its_week(me, bot):
    await me.say("/plan labs sat 9am")
    assert "Three stages" in await me.say("/quiz")
    await bot.query("INSERT INTO lab_places VALUES (1, 'labs', 'morphs', 3, 1)")
    assert "gets these holes" in await me.say("/quiz")
    assert "Delaunay" in await me.tap("Skip")


async def test_a_question_that_makes_sense_only_in_its_place_never_returns(me):
    await me.say("/quiz first-change")
    await me.say("W1")
    await me.tap("Missed")
    await me.wait(days=5)
    assert not await is_due(me)


@pytest.mark.parametrize(
    "steps",
    [
        ["/pause 1 week", 7 * 24],
        ["/pause 2 weeks", 3 * 24, "/pause resume"],
        ["stop", 30 * 24, "/pause resume"],
        ["/pause 1 week", 24, "/pause 2 weeks", 24, "/pause resume"],
        ["/pause 1 week", 7 * 24, "stop", 48, "/pause resume", "stop", "/pause resume"],
        ["/pause 1 week", "Undo"],
    ],
)
async def test_the_schedule_stands_still_for_as_long_as_a_pause_really_lasts(me, steps):
    await me.until("04:00")
    await answer(me, "eigenvalue", "1", "Certain")
    for step in steps:
        if isinstance(step, int):
            await me.wait(hours=step)
        else:
            await (me.tap if step == "Undo" else me.say)(step)
    await me.wait(hours=17)
    assert not await is_due(me)
    await me.wait(hours=1)
    assert await is_due(me)


async def test_the_daily_nudge_carries_a_question_that_opens_only_when_tapped(me):
    await me.say("/settings daily 8am")
    assert "Answer it" not in (await me.until("08:00")).labels
    await answer(me, "eigenvalue", "1", "Certain")
    daily = await me.until("08:00")
    assert "as a win" in await me.say("5")
    matrix = next(line for line in daily.text.splitlines() if line.startswith("A = "))
    assert matrix in await me.tap("Answer it")
    assert "Read as 5" in await me.say("5")


async def test_stats_chart_calibration_and_lead_to_weak_topics(me):
    await answer(me, "eigenvalue", "5", "Fairly")
    await answer(me, "determinant", "1", "Certain")
    await answer(me, "singular-value", "1000", "Certain")
    stats = await me.say("/quiz stats")
    assert "Certain: 0 of 2\nFairly: 1 of 1" in stats
    assert "Linear algebra: 1 of 3" in stats
    assert list(stats.files) == ["calibration.png"]
    assert "A⁻¹" in await me.tap("Linear algebra")


async def test_the_summarys_line_covers_its_own_week(me, my_turn):
    await answer(me, "eigenvalue", "5", "Fairly")
    await answer(me, "determinant", "1", "Certain")
    async with my_turn() as turn:
        line = await summary_line(turn, date(2027, 3, 1))
        assert line == "Quiz: 1 of 2 right (Certain 0 of 1, Fairly 1 of 1)."
        assert await summary_line(turn, date(2027, 3, 8)) is None
