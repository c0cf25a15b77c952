import pytest

from tests.doubles.people import accept, befriend, buddy_code, code_in

pytestmark = pytest.mark.on("terminal")


@pytest.fixture
async def ana(me):
    return await befriend(me, "ana")


@pytest.mark.on("telegram")
async def test_buddies_across_platforms_hear_cheer_and_part(me, bot):
    await bot.start("discord")
    ana = bot.person("ana", "discord")
    await me.say("/settings buddy")
    offer = await ana.say(f"/start {code_in(await me.tap('Invite'))}")
    assert "me on Telegram" in offer
    assert "notes and misses stay private" in offer
    assert "Which track" in await ana.tap("Accept")
    assert "ana accepted" in await me.wait()
    await ana.say("/settings zone Berlin")

    await ana.say("/now labs")
    await ana.tap("Done")
    await bot.restart()
    assert (await me.wait(minutes=1)).text == "Your buddy ana finished a block."
    await me.tap("Cheer")
    assert "me cheers you on" in await ana.wait()

    await ana.say("/settings buddy")
    await ana.tap("End")
    assert "no longer buddies" in await me.wait()
    assert "has ended" in await me.tap("Cheer")


async def test_news_comes_once_a_day(me, ana):
    for day in ("Tue", "Wed"):
        await ana.say("/done one")
        assert len(await me.wait(hours=1)) == 1
        await ana.say("/done two")
        assert not await me.until(f"{day} 12:00")


async def test_a_buddy_who_missed_todays_message_is_in_tomorrows(me, ana):
    ben = await befriend(me, "ben")
    await ana.say("/done early")
    await me.wait(hours=1)
    await ben.say("/done later")
    assert not await me.until("Tue 07:59")
    assert (await me.until("Tue 08:00")).text == "Your buddy ben saved a win."


async def test_the_nights_news_is_one_message_in_the_hearers_morning(me, ana):
    ben = await befriend(me, "ben")
    await me.move_to("Asia/Tokyo")
    await me.until("23:00")
    for buddy in (ana, ben, ana):
        await buddy.say("/done read")
        assert not await me.wait(minutes=5)
    assert not await me.until("07:59")
    (news,) = heard = await me.until("08:00")
    assert news.text == "Your buddy ana saved 2 wins.\nYour buddy ben saved a win."
    assert heard.labels == ["Cheer ana", "Cheer ben"]


async def test_a_pause_brings_no_news_and_no_backlog(me, ana):
    await me.say("/pause until tuesday")
    for hour in ("13:00", "23:00"):
        assert not await me.until(hour)
        await ana.say("/done read")
    assert not await me.until("Tue 12:00")
    await ana.say("/done read")
    assert "saved a win" in await me.wait(minutes=1)


async def test_an_undone_or_back_dated_win_is_no_news(me, ana):
    await ana.say("/done slip")
    await ana.tap("Undo")
    await ana.say("/done yesterday read")
    assert not await me.wait(days=1)


@pytest.mark.on("telegram")
async def test_news_that_is_held_up_by_an_outage_arrives_once(me, ana):
    await ana.say("/done read")
    await me.wait(seconds=30)
    await ana.say("/done read more")
    me.chat.fail_next(3)
    assert (await me.wait(days=1)).text == "Your buddy ana saved 2 wins."


async def test_one_piece_of_news_is_cheered_once(me, ana):
    await ana.say("/done read")
    await me.wait(minutes=1)
    await me.tap("Cheer")
    assert "already" in await me.tap("Cheer")
    assert len(await ana.wait(days=1)) == 1
    assert "already" in await me.tap("Cheer")


async def test_a_shared_win_is_shown_once_and_can_be_taken_back_for_a_minute(me, ana):
    await ana.say("/done private")
    await ana.tap("Share")
    assert "Taken back" in await ana.tap("Undo")
    share = (await ana.say("/done proud of *this*")).button("Share")
    await ana.press(share)
    assert "already" in await ana.press(share)
    heard = await me.wait(minutes=1)
    assert len(heard.having("proud of *this*")) == 1
    assert "private" not in heard
    assert "left already" in await ana.tap("Undo")


async def test_shares_are_limited_and_go_with_their_win(me, ana):
    for note in "abcd":
        await ana.say(f"/done {note}")
        answer = await ana.tap("Share")
    assert "3 wins a day" in answer
    await ana.press(ana.history.having("Saved").having("“a”").button("Undo"))
    assert len((await me.wait(minutes=1)).having("shares a win")) == 2


@pytest.mark.parametrize("goes", ["ended", "deleted"])
async def test_nothing_arrives_from_a_buddy_who_has_gone(me, ana, bot, goes):
    await ana.say("/done secret")
    await ana.tap("Share")
    if goes == "ended":
        await me.say("/settings buddy")
        await me.tap("End")
    else:
        await ana.say("/settings delete")
        await ana.tap("Delete everything")
    assert not await me.wait(days=1)
    assert "no buddy yet" in await me.say("/settings buddy")
    assert await bot.query("SELECT * FROM notices") == []


async def test_the_summary_has_a_buddys_counts_but_not_their_empty_week(me, ana):
    await befriend(me, "ben")
    await ana.say("/settings summary off")
    await ana.say("/now labs")
    await ana.say("/done one")
    await ana.say("/done two")
    summary = (await me.until("Sun 18:00")).having("Your week")
    assert "Your buddy ana: 2 wins on 1 day, 1 block." in summary
    assert "ben" not in summary


async def test_an_invite_is_for_one_other_person_and_expires(me, ana, bot):
    code, late = await buddy_code(me), await buddy_code(me)
    assert "your own invite" in await me.say(f"/start {code}")
    assert "buddies already" in await ana.say(f"/start {code}")
    ben, cy = bot.person("ben"), bot.person("cy")
    await cy.say(f"/start {code}")
    assert "buddies now" in await accept(ben, code)
    assert "has been used" in await cy.tap("Accept")
    await me.down_until("2027-03-08 12:00")
    assert "used or expired" in await cy.say(f"/start {late}")


async def test_five_buddies_are_the_most(me):
    for name in "abcde":
        await befriend(me, name)
    assert "5 buddies" in await me.say("/settings buddy invite")
    assert len((await me.say("/settings buddy")).labels) == 6
