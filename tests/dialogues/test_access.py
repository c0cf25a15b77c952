import re

import pytest

from tests.doubles.people import code_in, owner_code

pytestmark = pytest.mark.on("telegram", "discord")


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"access": "invite"})


@pytest.fixture
async def owner(bot):
    owner = bot.person("owner")
    assert "makes you the owner" in await owner.say(f"/start {await owner_code(bot)}")
    assert "Which track" in await owner.tap("Accept")
    return owner


async def invite(owner):
    return code_in(await owner.say("/settings invite"))


async def test_a_stranger_gets_one_refusal_and_nothing_is_stored(newcomer, bot):
    assert "by invitation only" in await newcomer.say("/start")
    assert not await newcomer.say("/done a secret")
    assert not await newcomer.say("hello?")
    tables = await bot.query("SELECT name FROM sqlite_schema WHERE type = 'table'")
    assert [name for (name,) in tables if await bot.query(f"SELECT * FROM {name}")] == ["seal"]


async def test_an_invite_says_what_it_does_and_admits_one_person(owner, bot):
    ana, ben, code = bot.person("ana"), bot.person("ben"), await invite(owner)
    assert "your own Margin account" in await ana.say(f"/start {code}")
    await ben.say(f"/start {code}")
    assert await bot.query("SELECT count(*) FROM people") == [(1,)]
    await bot.restart()
    assert "Which track" in await ana.tap("Accept")
    assert "Which track" in await ana.tap("Accept")
    assert "used or expired" in await ben.tap("Accept")
    assert "Only the owner" in await ana.say("/settings invite")


async def test_carrying_on_after_the_offer_accepts_it(owner, bot):
    ana = bot.person("ana")
    await ana.say("/start")
    await ana.say((await invite(owner)).upper() + ".")
    assert "Europe/Oslo" in await ana.say("/settings zone Oslo")


async def test_an_invite_expires(owner, bot):
    code = await invite(owner)
    await owner.wait(days=7)
    assert "used or expired" in await bot.person("ana").say(f"/start {code}")


async def test_a_member_does_not_use_up_an_invite(owner, bot):
    code = await invite(owner)
    assert "already in" in await owner.say(f"/start {code}")
    assert "Accept" in (await bot.person("ana").say(f"/start {code}")).labels


async def test_the_first_owner_voids_every_other_owner_code(bot):
    first, second = await owner_code(bot), await owner_code(bot)
    await bot.person("ana").say(f"/start {second}")
    await bot.person("ana").tap("Accept")
    assert "used or expired" in await bot.person("ben").say(f"/start {first}")


async def test_open_mode_admits_everyone_and_still_has_an_owner(newcomer, bot):
    await bot.restart(access="open")
    assert "Which track" in await newcomer.say("/start")
    await newcomer.say(f"/start {await owner_code(bot)}")
    assert "now the owner" in await newcomer.tap("Accept")
    assert "admits one person" in await newcomer.tap("Invite")


@pytest.mark.on("telegram")
async def test_an_invite_comes_with_its_deep_link(owner):
    assert re.search(r"https://t\.me/\w+\?start=\w{16}", (await owner.say("/settings invite")).text)


@pytest.mark.on("terminal")
async def test_the_terminal_needs_no_invite_and_owns_nothing(newcomer):
    assert "Which track" in await newcomer.say("/start")
    assert "Only the owner" in await newcomer.say("/settings invite")
