import pytest

from bot.commands.plan.swap import MAX_PLANS


async def test_planning_again_adds_and_offers_replace(me):
    await me.say("/plan labs mon 8pm")
    await me.say("/plan labs tue 7pm")
    assert "Mon at 20:00" in await me.say("/plan")
    await me.tap("Replace")
    assert not await me.until("Tue 18:59")
    assert "Start" in (await me.until("19:00")).labels


async def test_undo_takes_back_a_plan_and_is_safe_twice(me):
    undo = (await me.say("/plan labs mon 8pm")).button("Undo")
    assert "Removed" in await me.press(undo)
    assert "already so" in await me.press(undo)
    assert not await me.until("Tue 12:00")


async def test_bare_plan_shows_the_next_three_nudges(me):
    await me.say("/plan labs mon wed 8pm")
    await me.say("/plan grad tomorrow 7am for 1h")
    assert (await me.say("/plan")).text.endswith(
        "• today at 20:00, Labs\n• Tue 2 Mar at 07:00, Grad school\n• Wed 3 Mar at 20:00, Labs"
    )


async def test_a_plan_is_made_moved_and_removed_by_buttons(me):
    await me.say("/plan")
    await me.tap("Grad")
    await me.tap("Weekends")
    await me.say("/plan")
    await me.tap("Move")
    assert "Sat, Sun at 12:30" in await me.tap("12:30")
    await me.say("/plan")
    await me.tap("Remove")
    await me.tap("Grad school")
    assert "Nothing is planned" in await me.say("/plan")


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    ("typed", "moved"), [("9pm", "Mon, Wed at 21:00, 30 min"), ("fri 7am", "Fri at 07:00, 30 min")]
)
async def test_moving_keeps_what_was_not_mentioned(me, typed, moved):
    await me.say("/plan labs mon wed 8pm for 30m")
    await me.say("/plan")
    await me.tap("Move")
    assert moved in await me.say(typed)
    await me.tap("Undo")
    assert "Your plan\n• Labs: Mon, Wed at 20:00, 30 min\n\n" in await me.say("/plan")


async def test_an_ambiguous_time_stores_nothing_until_it_is_settled(me, bot):
    assert len((await me.say("/plan labs everyday at 8")).labels) == 2
    assert await bot.query("SELECT * FROM plans") == []
    await bot.restart()
    assert "every day at 20:00" in await me.tap("8pm")
    assert "Already planned" in await me.tap("8pm")


async def test_a_fortnightly_plan_skips_every_other_week(me):
    assert "from Tue 2 Mar" in await me.say("/plan labs every other tue 7pm")
    weeks = []
    for _ in range(4):
        weeks.append(len((await me.wait(weeks=1)).offering("Start")))
        await me.say("/help")
    assert weeks == [1, 0, 1, 0]


async def test_a_single_block_is_nudged_once(me):
    await me.say("/plan labs in half an hour")
    assert len(await me.until("12:30")) == 1
    assert not (await me.wait(days=8)).offering("Start")
    assert "Nothing is planned" in await me.say("/plan")


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("LABS Mon Wed Fri 8pm", "Labs: Mon, Wed, Fri at 20:00, 45 min"),
        ("yt weeknights 8.30pm", "YouTube: Mon–Fri at 20:30"),
        ("grad school wed 8-9:30pm", "Grad school: Wed at 20:00, 90 min"),
        ("labs: mon 8pm, sat 10am for 1h", "Mon at 20:00, 45 min\n• Labs: Sat at 10:00, 60 min"),
        ("tonight at 8 for youtube", "YouTube: once, Mon 1 Mar at 20:00"),
        ("labs 3 march 7pm", "Labs: once, Wed 3 Mar at 19:00"),
        ("usps thu 11:30pm-12:15am", "Labs: Thu at 23:30, 45 min"),
    ],
)
async def test_a_shortcut_echoes_how_it_was_read(me, typed, read):
    assert read in await me.say(f"/plan {typed}")


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    "typed", ["labs mon 25:00", "labs in 9999999 days", "labs mon 8pm bananas", "guitar mon 8pm"]
)
async def test_an_unreadable_plan_stores_nothing(me, bot, typed):
    await me.say("/now labs")
    assert "Planned" not in await me.say(f"/plan {typed}")
    assert await bot.query("SELECT * FROM plans") == []


@pytest.mark.on("terminal")
async def test_with_no_track_known_the_track_is_asked(me):
    assert "which track" in await me.say("/plan mon 8pm")
    assert "Grad school: Mon at 20:00" in await me.tap("Grad")


@pytest.mark.on("terminal")
async def test_overlapping_plans_nudge_once(me):
    await me.say("/plan labs mon wed 8pm")
    await me.say("/plan labs mon 8pm")
    assert len(await me.until("20:00")) == 1


@pytest.mark.on("terminal")
async def test_a_clash_with_another_track_is_pointed_out(me):
    await me.say("/plan labs mon wed 8pm")
    assert "same time" not in await me.say("/plan grad tue 8pm")
    assert "Labs block is at the same time" in await me.say("/plan youtube wed 8pm")


@pytest.mark.on("terminal")
async def test_plans_are_limited(me):
    for minute in range(MAX_PLANS):
        await me.say(f"/plan labs fri 20:{minute:02}")
    assert "the most I keep" in await me.say("/plan labs sat 8pm")


async def test_the_next_block_can_be_skipped_and_unskipped(me):
    await me.say("/plan labs daily 22:00")
    await me.until("21:45")
    await me.say("/plan")
    assert "Next nudge: Tue 2 Mar" in await me.tap("Skip next")
    assert not await me.until("Tue 12:00")
    await me.say("/plan")
    await me.tap("Skip next")
    await me.tap("Undo")
    assert len(await me.until("22:00")) == 1


@pytest.mark.on("terminal")
@pytest.mark.parametrize(
    ("since", "answer"), [("/plan labs today 8pm", "already so"), ("/help", "come and gone")]
)
async def test_undoing_a_removal_brings_back_no_twin_and_nothing_past(me, since, answer):
    await me.say("/plan labs today 8pm")
    undo = (await me.tap("Undo")).button("Undo")
    await me.say(since)
    await me.until("19:00" if "plan" in since else "21:00")
    assert answer in await me.press(undo)


@pytest.mark.on("terminal")
async def test_removing_by_track_offers_only_that_tracks_plans(me):
    for plan in ("labs mon 8pm", "grad tue 8pm", "labs wed 7pm"):
        await me.say(f"/plan {plan}")
    offered = (await me.say("/plan remove labs")).labels
    assert offered == ["Labs: Mon at 20:00", "Labs: Wed at 19:00"]
