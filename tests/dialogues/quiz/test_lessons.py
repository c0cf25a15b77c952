"""Whole lessons, the questions that labs offer, and fitting a line."""

import pytest

from bot.chat.reply import RefusalError
from bot.commands.lab.fit import fit
from bot.commands.quiz import offers, suggest
from compute.experiments.fit_flags import METHODS
from content.lesson import BUILT_IN, load_lessons

pytestmark = pytest.mark.on("terminal")

STARTER = "uv run --with numpy --with matplotlib starter.py --w 1 --plot"
LESSON = """
id = "chords"
title = "Chords"
summary = "Triads."
track = "guitar"
[[steps]]
type = "flashcard"
id = "c-major"
topic = "Triads"
text = "Spell C major."
hint = "White keys."
answer = "C E G"
explanation = "Two thirds."
"""


@pytest.fixture
def no_pictures(bot, monkeypatch):
    """Drawing is most of a lesson's time, and the experiments' own tests cover it."""
    run = bot.worker.run

    async def undrawn(job):
        if "pictures" in job.keywords:
            job.keywords["pictures"] = False
        return await run(job)

    monkeypatch.setattr(bot.worker, "run", undrawn)


@pytest.mark.usefixtures("no_pictures")
@pytest.mark.parametrize("lesson", ["project", "worksheet", "classifier", "drills"])
async def test_a_lesson_can_be_tapped_through_to_its_end(me, bot, lesson):
    shown = await me.say(f"/quiz {lesson}")
    while "Lessons" not in shown.labels:
        assert len(shown.labels) <= 6
        assert len(shown.text) < 1200
        label = next((it for it in ("Next", "Show me", "Had it") if it in shown.labels), None)
        shown = await me.tap(label or shown.labels[0])
    assert "✅" not in me.history
    assert len(await bot.query("SELECT * FROM steps")) == len(load_lessons(BUILT_IN)[lesson].steps)


@pytest.mark.usefixtures("no_pictures")
async def test_the_findings_are_sent_as_a_file_once_no_blank_is_left(me):
    for question in ("slope", "energy", "forward-pass"):
        await me.say(f"/quiz {question}")
        await me.tap("Show me")
    await me.say("/quiz slope")
    await me.tap("Show me")
    assert not (await me.say("/quiz findings")).files
    await me.tap("Fill a blank")
    assert not (await me.say("All are products.")).files
    await me.say("/quiz first-change")
    sheet = (await me.say("W₁, to see σ flatten it")).files["findings.txt"].decode()
    for finding in ("line: 2\n", "0.9939", "0.7740", "All are products.", "see σ flatten"):
        assert finding in sheet
    assert "findings.txt" in (await me.say("/quiz findings")).files


@pytest.mark.usefixtures("no_pictures")
async def test_three_trials_fill_a_table_over_days_and_save_the_best(me):
    board = await me.say("/quiz pair-trials")
    assert "MSE" not in await me.tap("b = 0.5")
    await me.say("close ✅")
    await me.down_until("2027-03-05 12:00")
    assert "1000" in await me.say("5000, 1")
    for pair in ("w=1,6 b=0,4", "0 0"):
        await me.say(pair)
        table = await me.say("worse")
    assert "Trial 3: w = 0, b = 0\nPredicted: worse" in table
    assert "Trial 4" not in await me.press(board.button("b = 0"))
    await me.tap("Next")
    assert "w = 1.6, b = 0.4, MSE" in await me.say("/quiz direct-solve")
    assert "✅" not in me.history


async def test_the_early_definition_returns_beside_the_late_one(me):
    for words in ("Squashes data.", "A later try."):
        await me.say("/quiz pca-before")
        await me.say(words)
    await me.say("/quiz pca-after")
    assert "Squashes data.\n\nYour definition now:\nTop variance." in await me.say("Top variance.")


async def test_an_operators_lesson_is_run_resumed_and_begun_again(me, bot, tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "chords.toml").write_text(LESSON)
    await bot.restart(content=tmp_path)
    await me.say("/quiz chords")
    assert "whole lesson" in await me.tap("Skip")
    assert "Spell C major" in await me.tap("From the top")
    await bot.restart(content=None)
    assert "no longer here" in await me.tap("Show me")


@pytest.mark.logs_errors
async def test_a_faulty_lesson_is_logged_and_the_built_in_ones_go_on(me, bot, tmp_path, caplog):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "chords.toml").write_text(LESSON.replace("hint", "clue"))
    await bot.restart(content=tmp_path)
    assert "larger eigenvalue" in await me.say("/quiz drills")
    assert "chords.toml: steps.1.flashcard.hint" in caplog.text


async def test_every_lab_week_offers_a_prediction(my_turn):
    async with my_turn() as turn:
        weeks = [(lab.id, n + 1) for it in turn.tracks for lab in it.labs for n in range(4)]
        assert len({await offers.prediction(turn, *week) for week in weeks} - {None}) == 12


async def test_a_tutor_question_goes_before_its_spoiler_and_a_skip_is_final(me, my_turn):
    assert "comes first" in await me.say("/quiz predictions")
    async with my_turn() as turn:
        assert await offers.tutor(turn, "morphs", "before", 1)
        assert await offers.spoiled(turn, ["rotation"])
    assert "central pixels" in await me.tap("Skip")
    async with my_turn() as turn:
        assert await offers.tutor(turn, "morphs", "before", 1) is None
        assert await offers.spoiled(turn, ["rotation"]) is None


async def test_a_question_asked_by_name_offers_the_one_that_it_would_spoil(me):
    assert "central pixels" in await me.say("/quiz predict-morphs-1")
    assert "2×2 matrix" in await me.tap("That one first")
    await me.tap("Show me")
    assert "central pixels" in await me.tap("Next")


async def test_names_are_completed(my_turn):
    async with my_turn() as turn:
        assert suggest(turn, "Forward P") == ["forward-pass"]


@pytest.mark.parametrize("method", METHODS)
async def test_fit_runs_every_method(my_turn, method):
    async with my_turn() as turn:
        reply = await fit(turn, f"—model affine —w 1,5 --b 0 --lr .1 --steps 3 --method {method}")
    assert "w = 1.5, b = 0: MSE 0.3659" in str(reply.text)
    assert not reply.files


async def test_fit_explains_a_diverging_rate_and_refuses_one_out_of_bounds(my_turn):
    async with my_turn() as turn:
        assert "diverges" in str((await fit(turn, "--method batch --lr 5")).text)
        with pytest.raises(RefusalError, match="lr"):
            await fit(turn, "--lr -1")


@pytest.mark.parametrize("messages", [["/lab fit", STARTER], [f"/lab fit {STARTER}"]])
async def test_fit_takes_the_starters_line_as_its_argument_or_the_next_message(me, messages):
    for message in messages:
        shown = await me.say(message)
    assert "MSE 0.8388" in shown
    assert shown.files
    assert "MSE 0.5513" in await me.say("--w 2")


async def test_fitting_leaves_an_open_question_open(me):
    await me.say("/quiz eigenvalue")
    await me.say("/lab fit --w 2")
    assert "Read as 5" in await me.say("5")


async def test_a_self_mark_leads_straight_on_within_a_lesson(me):
    await me.say("/quiz one-engine")
    await me.say("They are all products.")
    heard = await me.tap("Had it")
    assert "Noted." in heard
    assert "Three stages, one engine" in heard
