"""Nothing private appears in a group, whatever is typed or pressed there."""

import pytest

from bot import commands
from bot.chat.registry import Registry

REGISTRY = Registry.of_package(commands)
PERSONAL = [each for each in REGISTRY.commands.values() if each.name != "group"]
SECRETS = ("zither", "unsayable", "kathmandu", "labs", "grad school")
# The first two are meant to show something, and the others would leave nothing more to test.
SPARED = ("share.win", "share.plot", "group.leave", "group.off", "data.delete")


@pytest.fixture
async def secretive(me, study):
    await me.say("/settings zone Asia/Kathmandu")
    await me.say("/track new zither")
    await me.say("/plan labs tue 8pm")
    await me.say("/done unsayable")
    return me


@pytest.mark.on("telegram", "discord")
async def test_every_personal_command_is_answered_out_of_the_groups_sight(study, secretive):
    before = study.history
    for command in PERSONAL:
        assert await study.say(secretive, f"/{command.name}")
    assert study.history == before


async def press_everything(room, person, heard, depth):
    """Presses each kind of button once, and then those of the answers. Returns the kinds."""
    pressed = set()
    for _ in range(depth):
        buttons, heard = [button for each in heard for button in each.buttons], []
        for button in buttons:
            kind = button.payload.split(" ")[1]
            if kind not in pressed and kind not in SPARED:
                pressed.add(kind)
                heard += await room.press(person, button)
    return pressed


@pytest.mark.on("terminal")
async def test_no_personal_button_posts_anything(study, secretive):
    before, heard = study.history, []
    for command in PERSONAL:
        heard += await study.say(secretive, f"/{command.name}")
    pressed = await press_everything(study, secretive, heard, depth=3)
    assert len(pressed) > 15
    assert study.history == before


def test_only_the_group_command_can_compose_a_post():
    homes = {each.compose.__module__ for each in REGISTRY.announcements.values()}
    assert {home.rpartition(".")[0] for home in homes} == {"bot.commands.group"}


@pytest.mark.on("terminal")
async def test_no_group_command_or_button_posts_anything_private(study, secretive, ana):
    heard = []
    for example in ("", "on", "work", "predict forward-pass", "pair"):
        heard += await study.say(secretive, f"/group {example}".strip())
    await press_everything(study, secretive, heard, depth=3)
    await secretive.wait(minutes=45)
    for person in (ana, secretive):
        await press_everything(study, person, study.history, depth=2)
    await secretive.until("Sun 18:00")
    assert "The group's week" in study.last
    assert [each for each in SECRETS if each in repr(study.history).casefold()] == []
    assert [each for each in SECRETS[:3] if each in repr(ana.history).casefold()] == []


@pytest.mark.on("terminal")
async def test_a_private_button_does_nothing_for_somebody_else(bot, study, secretive, ana):
    offer = await study.say(secretive, "/group share")
    assert "somebody else's" in await study.press(ana, offer.button("unsayable"))
    assert await bot.query("SELECT * FROM shared_wins") == []
