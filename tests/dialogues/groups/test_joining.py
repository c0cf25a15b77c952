"""Who turns a group on, who gets in, and how people and groups go away."""

import json

import pytest

from bot.errors import OperatorError
from bot.script import play

pytestmark = pytest.mark.on("terminal")


async def count(bot, table):
    return (await bot.query(f"SELECT count(*) FROM {table}"))[0][0]


async def test_a_group_waits_for_a_zone_and_never_assumes_one(room, me):
    assert "Which city" in await room.say(me, "/group on")
    assert not room.history
    await me.tap("Use Europe/Berlin")
    await me.wait()
    assert "Europe/Berlin" in room.history.offering("Join")


@pytest.mark.on("telegram", "discord")
async def test_in_open_mode_only_an_administrator_turns_it_on_or_off(study, ana, me):
    assert "Only an administrator" in await study.say(ana, "/group off")
    await study.say(me, "/group off")
    assert "is off" in await me.tap("Turn it off")
    assert "turned off" in await study.tap(ana, "Join")
    assert "Only an administrator" in await study.say(ana, "/group on Berlin")


@pytest.mark.on("telegram")
async def test_by_invitation_only_the_owner_turns_it_on_and_only_join_admits(bot, room, me):
    await bot.restart(access="invite")
    assert "Only my owner" in await room.say(me, "/group on Berlin")
    await bot.query("UPDATE people SET owner = 1")
    await room.say(me, "/group on Berlin")
    await room.tap(me, "Join")
    await room.say(me, "/group work")
    ben = bot.person("ben")
    assert "by invitation" in await ben.say("/start")
    assert not await room.say(ben, "hello everybody")
    assert "Press Join" in await room.say(ben, "/group")
    assert "Press Join" in await room.tap(ben, "Join the block")
    assert await count(bot, "people") == 1
    assert "You are in" in await room.press(ben, room.history.having("Margin").button("Join"))
    assert "Europe/Rome" in await ben.say("/settings zone Rome")


async def test_a_removed_person_cannot_come_back_by_join(bot, study):
    await bot.query("INSERT INTO removals VALUES ('terminal', 'ben', NULL)")
    assert "can't let you in" in await study.tap(bot.person("ben"), "Join")
    assert await count(bot, "people") == 1


async def test_the_welcome_is_repeated_for_a_stranger_but_not_at_once(bot, study, me):
    ben = bot.person("ben")
    await study.say(ben, "/group")
    await ben.wait(minutes=10)
    await study.say(ben, "/group")
    await study.say(ben, "/group")
    assert len(study.history.offering("Join")) == 2
    await study.say(me, "/group pair")
    await study.tap(ben, "Be the partner")
    assert study.last.labels == ["Join"]


async def test_a_button_works_only_in_its_own_group(bot, study, me):
    other, ben = bot.room("other"), bot.person("ben")
    await other.say(me, "/group on Paris")
    assert "somebody else's" in await other.press(ben, study.history.button("Join"))
    assert "not one of yours" in await me.press(study.history.button("Join"))
    assert await count(bot, "members") == 1


async def test_somebody_in_two_groups_is_asked_which(bot, study, me):
    other = bot.room("other")
    await other.say(me, "/group on Paris")
    await other.tap(me, "Join")
    assert "which group" in await me.say("/group work 20m")
    await me.tap("#other")
    await me.wait()
    assert ("20 min" in other.last, "20 min" in study.history) == (True, False)


@pytest.mark.parametrize("how", ["command", "chat", "deletion"])
async def test_going_away_takes_everything_of_a_person_out(bot, study, me, ana, how):
    await me.say("/done mine")
    await study.say(me, "/group predict forward-pass")
    await study.tap(ana, "Predict")
    await ana.say("0.77")
    await ana.say("/now labs")
    await study.say(ana, "/group work")
    await ana.say("/done proved it")
    await ana.say("/group share")
    await ana.tap("proved it")
    await study.say(ana, "/group pair")
    before = len(study.history)

    if how == "command":
        await ana.say("/group leave")
    elif how == "chat":
        await study.driver.leave("ana")
    else:
        await ana.say("/settings delete")
        await ana.tap("Delete everything")
    for table in ("shared_wins", "seats", "predictions", "pairs"):
        assert await count(bot, table) == 0
    await me.until("Sun 18:00")
    assert "1 win, from me." in study.last
    assert not [each for each in study.history[before:] if "ana" in each.text]


async def test_a_script_speaks_in_a_group_and_says_who_saw_what(settings, tmp_path):
    script = (
        ":in study\n/group on Berlin\n:tap Join\nchatter\n:as ana\n:1\n:dm /help\n:leave\n/group"
    )
    printed = []
    await play(script, settings, tmp_path, printed.append, as_json=True)
    messages = [json.loads(each) for each in printed]
    seen = [(each["line"], each["to"]) for each in messages]
    assert seen == [(2, "me"), (2, "#study"), (3, "me"), (6, "ana"), (7, "ana"), (9, "ana")]
    assert "not in this study group" in messages[-1]["text"]


@pytest.mark.parametrize("line", [":in", ":leave", ":as #study"])
async def test_a_script_line_that_names_no_group_is_explained(settings, tmp_path, line):
    with pytest.raises(OperatorError, match=r"Line 1: .*group"):
        await play(line, settings, tmp_path, print, as_json=True)
