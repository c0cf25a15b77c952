"""A result finds its week. The morphs lab needs no download, so it is graded anywhere."""

from io import BytesIO

import numpy as np
import pytest

pytestmark = pytest.mark.on("terminal")

TURN = np.array([[np.sqrt(3), -1], [1, np.sqrt(3)]]) / 2
PASTE = str(TURN)
CSV = "\n".join(",".join(map(str, row)) for row in TURN).encode()


def saved(save, *arrays, **named):
    save(stream := BytesIO(), *arrays, **named)
    return stream.getvalue()


@pytest.mark.on("terminal", "telegram", "discord")
async def test_a_slip_is_named_and_the_mended_file_finishes_the_week(me, bot):
    await me.say("/lab morphs")
    await me.tap("Check my work")
    await bot.restart()
    slip = await me.say(str(TURN.T))
    assert "turns the other way" in slip
    assert "✅" not in slip
    assert "✅" in await me.send("turn.npy", saved(np.save, TURN))
    assert "Morphs 2/4" in await me.tap("Week 1 finished")


@pytest.mark.parametrize("line", ["/now morphs", "/lab morphs 1", "/lab morphs starter"])
async def test_a_file_or_a_paste_goes_to_the_week_in_hand(me, line):
    await me.say("/lab usps 4 check")
    await me.say(line)
    assert "✅" in await me.say(PASTE)
    assert "✅" in await me.send("mine.csv", CSV)


async def test_a_starters_names_outrank_the_week_in_hand(me):
    await me.say("/lab usps 4 check")
    heard = await me.send("x.npz", saved(np.savez, morphs_week1_rotation=TURN))
    assert "Morphs 1/4" in heard
    assert "✅" in heard


@pytest.mark.on("telegram", "discord")
async def test_a_caption_names_the_week_or_is_kept(me):
    assert "✅" in await me.send("mine.csv", CSV, "morphs week 1")
    assert "✅" in await me.send("mine.csv", CSV, "got it at last")
    assert "got it at last" in await me.tap("Save as a win")


async def test_an_unclear_file_is_held_while_its_week_is_asked(me, bot):
    await me.say("/lab usps 4 check")
    await me.wait(days=1)
    assert "Which lab" in await me.send("mine.csv", CSV)
    await bot.restart()
    await me.tap("Morphs")
    assert "✅" not in await me.tap("Week 4")
    for label in ("another week", "Morphs"):
        await me.tap(label)
    assert "✅" in await me.tap("Week 1")
    await me.wait(days=2)
    await bot.app.sweep()
    assert "send it again" in await me.tap("another week")


async def test_an_unclear_paste_is_asked_about_and_can_be_kept(newcomer, bot):
    assert "Save as a win" in (await newcomer.say(PASTE)).labels
    assert await bot.query("SELECT * FROM wins") == []


async def test_after_a_result_a_paste_is_checked_and_words_are_the_last_wins_note(me, bot):
    await me.say("/now grad")
    await me.tap("Done")
    await me.say("/lab morphs 1")
    assert "✅" in await me.say(PASTE)
    await me.say("/lab morphs 2")
    await me.say("holes come from rounding")
    assert await bot.query("SELECT note FROM wins") == [("holes come from rounding",)]


@pytest.mark.parametrize("line", ["/lab morphs 1 check", "/now morphs"])
async def test_a_note_is_never_graded(me, line):
    await me.say(line)
    assert "Morphs 1/4" not in await me.say("got 164 holes at 30 degrees, and 700 at 1.5")
    assert "164 holes" in await me.tap("Save as a win")


async def test_files_that_are_not_numbers_are_declined_unless_asked_for(me):
    await me.say("/now morphs")
    for name, data in [("notes.txt", b"Read chapter 3 today"), ("cat.jpg", b"\xff\xd8")]:
        assert "no use for" in await me.send(name, data)
    assert "“.pkl”" in await me.send("turn.pkl", b"\x80\x04")
    assert "Morphs 1/4" in await me.send("failed.csv", b"k,eigenvalue\n")
    await me.say("/lab check")
    assert "“.jpg”" in await me.send("cat.jpg", b"\xff\xd8")


async def test_nothing_is_graded_on_practice_data(me):
    await me.say("/lab usps 1 check")
    heard = await me.send("labels.npy", saved(np.save, np.arange(2007) % 10))
    assert "practice data" in heard
    assert "✅" not in heard


async def test_the_tip_compares_two_arrays_pasted_apart_or_together(me):
    await me.say("/stuck labs")
    await me.tap("Disagrees")
    await me.tap("Compare")
    assert "left out" in await me.say("[0.6 0.8 ... 0.1]")
    assert "the second" in await me.say("[0.6 0.8 0.1]")
    assert "shapes differ" in await me.say("[0.6 0.8]")
    assert "up to sign" in await me.say("[-0.6 -0.8 -0.1]")
    await me.tap("Compare")
    assert "✅" in await me.say(f"{PASTE}\n{PASTE}")


async def test_with_the_labs_hidden_numbers_are_only_a_note(me):
    await me.say("/lab morphs 1")
    await me.say("/track labs")
    for label in ("Share, copy", "Hide"):
        await me.tap(label)
    assert "None of your tracks has labs" in await me.say("/lab")
    assert "keep that as a win" in await me.say("60 60 55 50")
    assert "no use for" in await me.send("mine.csv", CSV)


async def test_a_paste_becomes_a_wins_note_only_when_the_person_says_so(me, bot):
    await me.say("/now morphs")
    await me.tap("Done")
    await me.say(PASTE)
    assert await bot.query("SELECT note FROM wins") == [("",)]
    assert "✅" in await me.tap("Check it")
    await me.tap("Keep as my note")
    assert await bot.query("SELECT note FROM wins") == [(PASTE,)]


@pytest.mark.parametrize("line", ["/now morphs", "/lab morphs check"])
async def test_a_file_for_the_week_just_finished_is_checked_against_it(me, line):
    await me.say(line)
    await me.say(PASTE)
    await me.tap("Week 1 finished")
    heard = await me.send("mine.csv", CSV)
    assert "Morphs 1/4" in heard
    assert "✅" in heard


@pytest.mark.parametrize(
    ("question", "answer", "reply"),
    [("slope", "2", "Read as 2"), ("one-engine", "products", "A model answer")],
)
async def test_a_paste_is_checked_and_the_open_question_waits(me, question, answer, reply):
    await me.say(f"/quiz {question}")
    await me.say("/lab morphs starter")
    assert "✅" in await me.say(PASTE)
    assert reply in await me.say(answer)


async def test_a_paste_that_could_answer_the_question_can_go_either_way(me):
    await me.say("/lab morphs starter")
    await me.say("/quiz rotation")
    assert "How sure?" in await me.say(PASTE)
    assert "✅" in await me.tap("Check as a lab result")
