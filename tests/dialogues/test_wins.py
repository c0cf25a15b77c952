import pytest

from bot.habit.win import MAX_NOTE


async def test_each_note_is_a_win_of_its_own(me):
    await me.say("/now grad")
    await me.wait(minutes=30)
    assert "Saved: 30 min, Grad school" in await me.say("/done read 3 pages, 20 left")
    assert "Saved: Grad school" in await me.say("/done three cards")
    week = await me.say("/week")
    assert "• read 3 pages, 20 left (Grad school, 30 min)\n• three cards (Grad school)" in week
    assert "Time: Grad school 30 min." in week


async def test_a_win_can_be_saved_for_yesterday(me):
    assert "Sun 28 Feb" in await me.say("/done yesterday read chapter 3")
    assert "• read chapter 3" in await me.say("/week last")


@pytest.mark.on("terminal")
async def test_yesterday_in_the_small_hours_is_asked_about(me):
    await me.until("Sat 00:30")
    assert (await me.say("/done yesterday read")).labels == ["Thu 4 Mar", "Fri 5 Mar"]
    assert "Saved: Fri 5 Mar" in await me.tap("Fri")
    assert "Already saved" in await me.tap("Thu")


async def test_a_win_can_be_reworded_moved_timed_filed_and_removed(me):
    await me.until("Wed 12:00")
    await me.say("/done raed")
    await me.say("/week")
    await me.tap("Edit a win")
    await me.tap("raed")
    await me.tap("Note")
    await me.say("read")
    await me.tap("Day")
    await me.say("monday")
    await me.tap("Minutes")
    await me.say("1h")
    await me.tap("Track")
    await me.tap("Grad")
    assert "Mon 1 Mar\n• read (Grad school, 60 min)" in await me.say("/week")
    await me.tap("Remove")
    assert "No wins yet" in await me.say("/week")
    await me.tap("Bring it back")
    assert "1 win" in await me.say("/week")


@pytest.mark.on("terminal")
async def test_undo_brings_back_a_long_note_whole(me):
    note = "first line\n" + "é" * 200
    await me.say(f"/done {note}")
    await me.tap("Edit")
    await me.tap("Note")
    await me.say("short")
    await me.tap("Undo")
    assert note in await me.say("/week")


@pytest.mark.on("terminal")
async def test_a_removed_win_is_really_gone_after_a_week(me, bot):
    await me.say("/done private")
    await me.tap("Undo")
    await me.wait(days=8)
    await bot.app.sweep()
    assert await bot.query("SELECT * FROM wins") == []
    assert "gone" in await me.tap("Bring it back")


async def test_stray_text_is_offered_as_a_win_and_saved_once(me):
    text = "finally understood why the Gram trick works, " * 3 + "honestly"
    await me.say(text)
    assert text in await me.tap("Save as a win")
    assert "Already saved" in await me.tap("Save as a win")


@pytest.mark.on("terminal")
@pytest.mark.parametrize("meanwhile", ["cancel", "/now grad", "/done something else"])
async def test_the_note_prompt_closes_when_the_person_moves_on(me, meanwhile):
    await me.say("/done")
    await me.say(meanwhile)
    assert "Shall I keep that" in await me.say("a thought")


@pytest.mark.on("terminal")
async def test_the_note_prompt_expires(me):
    await me.say("/done")
    await me.wait(hours=4)
    assert "Shall I keep that" in await me.say("a thought")


@pytest.mark.on("telegram", "discord")
async def test_a_reply_goes_to_its_own_messages_prompt(me):
    saved = await me.say("/done")
    await me.say("/settings zone")
    await me.reply(saved[-1], "Paris")
    assert "Europe/Lisbon" in await me.say("Lisbon")
    await me.reply(saved[-1], "and more")
    assert "• Paris\nand more" in await me.say("/week")


@pytest.mark.on("telegram", "discord")
async def test_editing_a_message_edits_its_win(me):
    await me.chat.write(me.name, "/done raed a page")
    await me.edit("/done read a page")
    await me.say("/now labs")
    await me.say("/done")
    await me.say("mean fcae")
    await me.edit("mean face")
    week = await me.say("/week")
    assert "2 wins" in week
    assert "• read a page\n• mean face" in week


@pytest.mark.on("telegram")
async def test_an_edited_command_runs_again_only_on_request(me, bot):
    await me.say("/plan labs mon 25:00")
    await me.edit("/plan labs mon 20:00")
    assert await bot.query("SELECT * FROM plans") == []
    assert "Planned" in await me.tap("Run it")


@pytest.mark.on("telegram")
async def test_a_win_sent_during_downtime_keeps_its_time(me, bot):
    await me.say("/now labs")
    await me.wait(minutes=30)
    waiting = me.chat.api.message(me.name, text="/done on the train")
    await me.down_until("Tue 09:00")
    assert "30 min, Labs, Mon 1 Mar" in await me.hearing(me.chat.deliver(message=waiting))


@pytest.mark.parametrize(
    "note", ["@everyone look", "x_1 * w < b & *c*", "$5 and $6", "=1+1", "[a](b) `c` <b>d</b>"]
)
async def test_a_note_stays_text(me, note):
    assert note in await me.say(f"/done {note}")
    assert note in await me.until("Sun 18:00")


async def test_long_weeks_are_split_with_nothing_cut(me):
    notes = ["word " * 299 + "final", *(f"win {n}: " + "ab🔥" * 30 for n in range(59))]
    for note in notes:
        await me.say(f"/done {note}")
    summary = "".join((await me.until("Sun 18:00")).text.split())
    assert [note for note in notes if "".join(note.split()) not in summary] == []


async def test_a_note_past_the_limit_is_refused_with_its_size(me, bot):
    assert "4,001" in await me.say("/done " + "x" * (MAX_NOTE + 1))
    assert await bot.query("SELECT * FROM wins") == []
