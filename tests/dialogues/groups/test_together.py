"""Working, predicting and pairing, and the week's summary."""

import pytest

pytestmark = pytest.mark.on("terminal")


async def predict(room, person, words):
    await room.press(person, room.history.offering("Reveal").button("Predict"))
    return await person.say(words)


@pytest.mark.on("terminal", "telegram", "discord")
async def test_each_works_their_own_block_and_the_finishers_are_named(bot, study, me, ana):
    await study.say(me, "/group work 30m")
    assert "Until 12:30. Labs" in await me.tap("Labs")
    await me.wait(minutes=10)
    await study.tap(ana, "Join the block")
    assert "Until 12:30. Grad school, 20 min" in await ana.tap("Grad")
    await ana.say("/done early")
    await bot.restart()
    await me.until("12:30")
    assert study.last.text == "Time. That was 30 min together.\nFinished: ana."
    assert "Saved: 30 min" in await study.tap(me, "I finished")
    assert study.last.text == "Finished: ana and me."
    assert "Already saved" in await study.tap(me, "I finished")
    await me.wait(hours=1)
    assert len(study.history.having("Finished")) == 2


async def test_whoever_does_not_finish_is_never_mentioned(study, me, ana):
    await study.say(me, "/group work")
    await study.tap(ana, "Join the block")
    await ana.tap("Labs")
    await me.wait(hours=2)
    assert "ana" not in study.history
    assert "has ended" in await study.tap(me, "Join the block")
    assert "not in that block" in await study.tap(me, "I finished")


async def test_an_end_that_was_missed_says_that_it_is_late(study, me):
    await study.say(me, "/group work")
    await me.down_until("13:00")
    assert "Time was up at 12:45 (Europe/Berlin)" in study.last


async def test_a_second_opening_or_press_changes_nothing(study, me, ana):
    await study.say(me, "/group work")
    await me.tap("Labs")
    assert "open there already" in await study.say(ana, "/group work 20m")
    await me.wait(minutes=5)
    assert "Until 12:45. Labs, 45 min" in await study.tap(me, "Join the block")
    assert len(study.history.having("opened")) == 1


async def test_predictions_are_hidden_until_the_reveal_and_fixed_after_it(study, me, ana):
    await study.say(me, "/group predict forward-pass")
    await predict(study, ana, "0.31")
    assert "Read as 0.77" in await ana.say("0,77")
    assert "Only whoever asked" in await study.tap(ana, "Reveal")
    await predict(study, me, "0.62")
    assert not {"0.77", "0.62", "0.31"} & set(study.history.text.split())
    await study.tap(ana, "Reveal")
    assert "ŷ = 0.7740.\n2 predictions, 1 right." in study.last
    assert list(study.last.files) == ["spread.png"]
    assert "closed" in await me.say("0.77")
    assert "You said 0.62" in await study.tap(me, "How did I do")
    assert "✅" in await study.tap(ana, "How did I do")
    await study.tap(me, "Reveal")
    await me.wait(hours=1)
    assert len(study.history.having("0.7740")) == 1


async def test_the_lessons_keep_an_open_questions_answer_from_members(study, me, ana):
    await ana.say("/quiz forward-pass")
    await study.say(me, "/group predict forward-pass")
    assert "after the reveal" in await ana.tap("Show me")
    assert "after the reveal" in await me.say("/quiz forward-pass")
    await me.wait(minutes=30)
    assert "will keep" in study.last
    assert "0.7740" in await ana.tap("Show me")


async def test_a_skip_stands_though_the_next_question_must_wait(study, me, ana, bot):
    await ana.say("/quiz bayes")
    await study.say(me, "/group predict eigenvalue")
    heard = await ana.tap("Skip")
    assert "Skipped" in heard
    assert "after the reveal" in heard
    assert await bot.query("SELECT step FROM steps") == [("bayes",)]


async def test_a_question_comes_again_with_fresh_numbers(study, me):
    for _ in range(2):
        await study.say(me, "/group predict forward-pass")
        await study.tap(me, "Reveal")
    first, second = study.history.offering("Reveal")
    assert first.text != second.text


async def test_an_answer_that_is_no_number_is_tallied(study, me):
    await study.say(me, "/group predict residuals")
    assert "Cancel" in (await predict(study, me, "banana")).labels
    await me.say("3, 2")
    await me.wait(minutes=30)
    assert "1 prediction." in study.last
    assert list(study.last.files) == ["spread.png"]


async def test_a_pair_swaps_after_three_trials(bot, study, me, ana):
    await study.say(me, "/group pair")
    assert "no partner yet" in await study.tap(me, "Be the partner")
    await study.tap(ana, "Be the partner")
    assert "partner's move" in await study.tap(ana, "Pick the numbers")
    picks = [(me, ana, w) for w in "012"] + [(ana, me, f"1.5, {b}") for b in (0, 0.5, 1)]
    for operator, predictor, numbers in picks:
        assert f"{operator.name} operates and {predictor.name} predicts" in study.last
        await study.tap(operator, "Pick the numbers")
        await operator.say(numbers)
        await operator.wait()
        assert "Score" not in study.last
        await study.tap(predictor, "Predict")
        await predictor.say(f"about {numbers}")
        await predictor.wait()
        assert f"Predicted: about {numbers}" in study.last
        assert study.last.files
    assert "last trial" in study.last
    assert "moved on" in await me.tap("w = 2")


@pytest.mark.parametrize("line", ["/lab morphs 1", "/lab fit --w 1 --plot"])
async def test_a_lab_plot_is_posted_once_and_only_by_a_member(bot, study, me, line):
    assert "Post to group" not in (await bot.person("ben").say(line)).labels
    mine = await me.say(line)
    await me.tap("Post to group")
    assert "posted already" in await me.tap("Post to group")
    await me.wait()
    assert study.history.files == mine.files


async def test_the_summary_has_one_total_and_only_what_was_shared(bot, study, me, ana):
    for note in ("kept to myself", "withdrawn", "removed", "proved the lemma"):
        await me.say(f"/done {note}")
        undo = me.history.button("Undo")
        if note != "kept to myself":
            await me.say("/group share")
            await me.tap(note)
        if note == "withdrawn":
            await me.tap("Take it back")
        if note == "removed":
            await me.press(undo)
    await ana.say("/done first wording")
    await ana.say("/group share")
    await ana.tap("first wording")
    await bot.query("UPDATE wins SET note = 'second wording' WHERE person_id = 2")
    await me.until("Sun 18:00")
    assert study.last.text == (
        "The group's week\n4 wins, from ana and me.\n\nShared wins\nme: “proved the lemma”"
    )


async def test_wins_from_before_joining_do_not_count(bot, study, me):
    ben = bot.person("ben")
    await ben.say("/settings zone Berlin")
    await ben.say("/done before")
    await ben.wait(minutes=1)
    await study.tap(ben, "Join")
    await me.until("Sun 18:00")
    assert "week" not in study.history.having("The group's")


async def test_linked_accounts_count_as_one_person(bot, study, me, ana):
    await bot.query("UPDATE accounts SET person_id = 1, chosen = id = 1")
    await bot.query("DELETE FROM people WHERE id = 2")
    await me.say("/done once")
    await me.until("Sun 18:00")
    assert "1 win, from me." in study.last
    await ana.say("/group leave")
    assert await bot.query("SELECT * FROM members") == []


async def test_a_silent_group_gets_no_summaries_until_it_stirs(study, me):
    await me.say("/settings summary off")
    for week in range(4):
        await me.say("/group" if week == 3 else "/help")
        await me.say("/done alone")
        await me.until("Sun 18:00")
        assert len(study.history.having("The group's week")) == (1, 2, 2, 3)[week]
