import pytest


@pytest.fixture
def room(bot):
    return bot.room("study")


@pytest.fixture
async def study(room, me):
    """A group in Berlin, of which `me` is the administrator and a member."""
    await room.say(me, "/group on Berlin")
    await room.tap(me, "Join")
    return room


@pytest.fixture
async def ana(bot, study):
    """A second member."""
    person = bot.person("ana")
    await person.say("/settings zone Berlin")
    await study.tap(person, "Join")
    return person
