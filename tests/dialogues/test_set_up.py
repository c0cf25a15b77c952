import pytest


async def test_from_set_up_to_sundays_summary(newcomer):
    me = newcomer
    assert "Which track" in await me.say("/start")
    assert "Which city" in await me.tap("Labs")
    assert "Europe/Berlin, where it is Mon 12:00" in await me.say("Berlin")
    assert "First nudge: today at 20:00" in await me.say("mon wed 8pm")

    assert not await me.until("19:59:59")
    nudge = await me.until("20:00")
    assert nudge.text.startswith("Eigenfaces 1/4: the pixel baseline.")
    assert nudge.labels == ["Start", "Later", "Skip"]

    await me.until("20:11")
    assert "Until 20:56" in await me.tap("Start")
    await me.tap("Stuck")
    assert "signs of the eigenvectors" in await me.tap("library")
    assert (await me.until("20:56")).labels == ["Done", "+15 min"]
    assert "Saved: 45 min" in await me.tap("Done")
    await me.say("split is stratified")

    assert "Last time: “split is stratified”" in await me.until("Wed 20:00")
    summary = await me.until("Sun 18:00")
    assert "split is stratified (Labs, 45 min)" in summary
    assert "1 of 2 planned" in summary
    assert "First step, Mon 8 Mar at 20:00" in summary
    assert summary.files["week.png"].startswith(b"\x89PNG")


async def test_set_up_resumes_where_it_stopped_even_after_a_restart(newcomer, bot):
    await newcomer.say("/start")
    await newcomer.tap("YouTube")
    await bot.restart()
    assert "Which city" in await newcomer.say("/start")
    assert (await newcomer.say("Lisbon")).text.count("When can you give YouTube") == 1
    await bot.restart()
    assert "When can you give YouTube" in await newcomer.say("/start")
    assert "Mon–Fri at 20:00" in await newcomer.tap("Weeknights")


async def test_start_erases_nothing(me):
    await me.say("/plan labs mon 8pm")
    await me.say("/done read a page")
    assert "Next nudge: today at 20:00" in await me.say("/start")
    assert "read a page" in await me.say("/week")


async def test_set_up_offers_the_daily_nudge(me):
    await me.say("/plan labs fri 8pm")
    await me.tap("Daily at 08:00")
    assert "ten minutes is plenty" in await me.until("Tue 08:00")


async def test_shortcuts_wait_for_the_zone_and_then_carry_on(newcomer):
    assert "Which city" in await newcomer.say("/plan labs mon 8pm")
    await newcomer.say("/done first thing")
    await newcomer.say("/plan labs mon 25:00")
    await newcomer.say("/done second thing")
    heard = await newcomer.say("Tokyo")
    assert "First nudge: Mon 8 Mar at 20:00" in heard
    assert len(heard.having("Saved:")) == 2
    assert "2 wins" in await newcomer.say("/week")


async def test_an_ambiguous_city_is_asked_about_before_anything_is_stored(newcomer, bot):
    await newcomer.say("/plan labs mon 8pm")
    await newcomer.say("Portland")
    assert await bot.query("SELECT zone FROM people") == [(None,)]
    assert "First nudge" in await newcomer.tap("Oregon")
    assert "Shall I keep that" in await newcomer.say("Paris")


async def test_text_that_is_no_city_can_still_become_a_win(me):
    await me.say("/settings zone")
    await me.say("finished the proof of the spectral theorem")
    assert "spectral theorem" in await me.tap("Save as a win")


@pytest.mark.on("terminal")
async def test_the_track_can_be_typed(newcomer):
    await newcomer.say("/start")
    assert "Pick one of these" in await newcomer.say("knitting")
    await newcomer.say("Youtbe")
    assert "give YouTube a block" in await newcomer.say("Oslo")
