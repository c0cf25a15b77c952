"""One question, from its posing to its reveal."""

import json

import pytest

from bot.worker import WorkerError

terminal = pytest.mark.on("terminal")


async def test_predict_then_reveal(me, bot):
    posed = await me.say("/quiz forward-pass")
    assert posed.labels[:2] == ["Hint", "Show me"]
    assert not posed.files
    await bot.restart()
    read = await me.say("0,77")
    assert (read.text, read.labels) == (
        "Read as 0.77. How sure?",
        ["Certain", "Fairly", "Guessing"],
    )
    verdict = await me.tap("Fairly")
    assert verdict.text.startswith("✅ ŷ = 0.7740.")
    assert verdict.files
    assert verdict.labels == ["Change one thing", "Next"]


@terminal
async def test_typing_again_replaces_the_prediction_until_the_lock(me):
    await me.say("/quiz eigenvalue")
    earlier = await me.say("4")
    await me.say("5")
    assert "✅ λ = 5" in await me.press(earlier.button("Certain"))


@pytest.mark.on("telegram", "discord")
async def test_nothing_changes_a_locked_prediction(me, bot):
    posed = await me.say("/quiz eigenvalue")
    read = await me.say("4")
    await me.tap("Certain")
    assert "as a win" in await me.say("5")
    assert "locked" in await me.reply(posed[-1], "5")
    assert "locked" in await me.press(read.button("Guessing"))
    assert "locked" in await me.press(posed.button("Show me"))
    await me.press(posed.button("Hint"))
    assert "✅" not in me.history
    kept = "SELECT words, confidence, outcome, hinted FROM answers WHERE locked_at"
    assert await bot.query(kept) == [("4", "certain", "slip", 0)]


@pytest.mark.on("telegram")
async def test_an_old_question_does_not_close_the_open_one(me):
    old = await me.say("/quiz eigenvalue")
    await me.tap("Show me")
    await me.say("/quiz determinant")
    await me.reply(old[-1], "5")
    await me.press(old.button("Show me"))
    assert "Read as −24" in await me.say("-24")


@terminal
@pytest.mark.parametrize(
    "typed", ["idk", "1/0", "9^9^9", "2 or 3", "1,231", "✅", "read chapter 3 on the train"]
)
async def test_unreadable_or_ambiguous_input_costs_nothing(me, bot, typed):
    await me.say("/quiz eigenvalue")
    asked = await me.say(typed)
    assert "Read as" not in asked
    assert "✅" not in asked
    await me.say("5")
    assert "✅" in await me.tap("Certain")
    assert await bot.query("SELECT outcome, hinted FROM answers WHERE locked_at") == [("right", 0)]


@terminal
async def test_the_courses_numbers_come_first_and_fresh_ones_after(me):
    first = await me.say("/quiz eigenvalue")
    assert "[[4, 1], [2, 3]]" in first
    assert (await me.say("/quiz eigenvalue")).text == first.text
    seen = {first.text}
    for _ in range(4):
        assert "✅" not in await me.tap("Show me")
        seen.add((await me.say("/quiz eigenvalue")).text)
    assert len(seen) == 5


@terminal
async def test_a_choice_is_tapped_and_cannot_be_tapped_again(me):
    assert (await me.say("/quiz uphill")).files
    await me.tap("Arrow A")
    assert "✅" not in await me.tap("Certain")
    assert (await me.tap("Arrow B")).labels == ["Next"]


@terminal
async def test_a_lock_holds_when_the_worker_fails_and_is_revealed_later(me, bot, monkeypatch):
    async def fail(_job):
        raise WorkerError("The computation crashed.")

    await me.say("/quiz loss")
    await me.say("13")
    with monkeypatch.context() as patch:
        patch.setattr(bot.worker, "run", fail)
        assert "crashed" in await me.tap("Certain")
    assert "You said 13" in await me.say("/quiz loss")


@terminal
async def test_an_open_answer_is_kept_shown_beside_the_model_and_marked_once(me, bot):
    assert "interpolated" not in await me.say("/quiz why-inverse")
    assert "hint" in await me.say("no idea")
    await me.down_until("2027-03-04 12:00")
    shown = await me.say("✅ each *output* pixel asks")
    assert "each *output* pixel asks" in shown
    assert "A model answer" in shown
    assert "✅" not in shown
    assert shown.labels == ["Had it", "Partly", "Missed"]
    assert "tomorrow" in await me.tap("Missed")
    assert "already" in await me.tap("Had it")
    assert await bot.query("SELECT words, outcome FROM answers") == [
        ("✅ each *output* pixel asks", "wrong")
    ]


@terminal
async def test_a_flashcard_is_turned_and_marked(me):
    assert "K×D" not in await me.say("/quiz card-score")
    assert "K×D" in await me.tap("Show me")
    assert "comes back in" in await me.tap("Had it")


@terminal
async def test_changing_one_thing_reports_the_move_and_leaves_the_finding(me, bot):
    await me.say("/quiz forward-pass")
    await me.tap("Show me")
    await me.tap("Change one thing")
    assert "W₁ = [[2, 0], [0, 0]]" in await me.tap("top left")
    await me.say("0.8")
    assert "ŷ: 0.774 → 0.7991, up 0.0251" in await me.tap("Fairly")
    await me.tap("Change one thing")
    assert "W₁ = [[1, 1], [0, 0]]" in await me.tap("top right")
    ((record,),) = await bot.query("SELECT record FROM steps")
    assert json.loads(record)["y_hat"] == pytest.approx(0.774, abs=1e-4)


@terminal
async def test_practice_data_is_never_graded(me, bot):
    await me.say("/quiz predict-eigenfaces-1")
    await me.say("90%")
    shown = await me.tap("Certain")
    assert "practice data" in shown
    assert "not graded" in shown
    assert await bot.query("SELECT outcome FROM answers") == [(None,)]
    assert "No answers yet" in await me.say("/quiz stats")


@terminal
@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Forward Pass", "Predict ŷ"),
        ("projct", "Three stages"),
        ("fluency", "larger eigenvalue"),
        ("grad", "larger eigenvalue"),
        ("labs", "Pick a lesson"),
        ("probability", "faulty"),
        ("cifar", "Which do you mean"),
        ("zebra", "no lesson or question"),
    ],
)
async def test_names_match_loosely(newcomer, typed, words):
    assert words in await newcomer.say(f"/quiz {typed}")


@pytest.mark.on("terminal")
async def test_a_change_of_ones_own_is_typed(me, bot):
    await me.say("/quiz slope")
    await me.tap("Show me")
    assert "y[4] = 12" in await me.tap("Change one thing")
    await bot.restart()
    assert "no such entry" in await me.say("y[9] = 1")
    assert "equally long" in await me.say("y = 1 2 3")
    assert "y = [1, 3, 5, 7, 14]" in await me.say("Y[-1] to 14")
    assert "Slope: 2 → 3, up 1." in await me.tap("Show me")
    assert "Three stages" in await me.tap("Next")


@pytest.mark.on("terminal")
async def test_an_estimate_counts_once(me):
    for guess in ("90%", "15%"):
        await me.say("/quiz predict-morphs-1")
        await me.say(guess)
        heard = await me.tap("Certain")
    assert "stats leave it out" in heard
    stats = await me.say("/quiz stats")
    assert "Right answers: 0 of 1" in stats
    assert "Warps: 0 of 1" in stats


@pytest.mark.on("terminal")
@pytest.mark.parametrize("step", ["pca-after", "next-w", "score-by-hand", "direct-solve"])
async def test_what_was_skipped_leaves_no_blank(me, step):
    if "Show me" in (await me.say(f"/quiz {step}")).labels:
        await me.tap("Show me")
    assert "____" not in me.history
