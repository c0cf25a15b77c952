"""What is particular to Telegram's groups and Discord's channels."""

import aiohttp
import pytest
from discord import PermissionOverwrite

from bot.platforms.telegram import Telegram
from tests.doubles.discord_server import answered
from tests.doubles.telegram_api import SENDS, Fault
from tests.doubles.telegram_rules import ApiError

telegram, discord = pytest.mark.on("telegram"), pytest.mark.on("discord")
SUPERGROUP = {"id": -1_000_777, "type": "supergroup", "title": "study"}


async def groups(bot):
    return await bot.query("SELECT chat FROM study_groups")


@pytest.mark.on("telegram", "discord")
async def test_removing_the_bot_ends_the_group_and_its_alarms(bot, study):
    await study.driver.remove_bot()
    assert await groups(bot) == await bot.query("SELECT id FROM alarms WHERE group_id") == []


@pytest.mark.on("telegram", "discord")
async def test_somebody_who_left_the_chat_cannot_post_into_it(bot, study, ana):
    await study.driver.leave("ana")
    assert "opened" not in await ana.say("/group work")
    assert await bot.query("SELECT name FROM named_members") == [("me",)]
    await ana.wait()
    assert "opened" not in study.history


@telegram
async def test_a_topic_is_a_group_of_its_own_until_it_is_deleted(bot, room, me):
    topic = bot.room("study", topic=7)
    await topic.say(me, "/group on Berlin")
    await topic.tap(me, "Join")
    assert "no study group here" in await room.say(me, "/group")
    assert (len(topic.history), len(room.history)) == (1, 0)
    gone = ApiError(400, "Bad Request: message thread not found")
    me.chat.api.closed[topic.driver.chat["id"], 7] = gone
    await topic.say(me, "/group work")
    assert await groups(bot) == []


@telegram
@pytest.mark.parametrize("announced", [True, False])
async def test_a_group_follows_its_chat_to_a_supergroup(study, me, announced):
    api, old, join = me.chat.api, study.driver.chat, study.history.button("Join")
    await me.say("/group work")
    moved = ApiError(400, "Bad Request: group chat was upgraded to a supergroup chat")
    moved.body["parameters"] = {"migrate_to_chat_id": SUPERGROUP["id"]}
    api.closed[old["id"]] = moved
    study.driver.chat = api.chats[SUPERGROUP["id"]] = SUPERGROUP
    if announced:
        await me.chat.deliver(message=api.message("me", old, migrate_to_chat_id=SUPERGROUP["id"]))
    await me.wait()
    assert len(study.history.having("opened a block")) == 1
    assert "You are in" in await study.press(me, join)


@telegram
async def test_a_member_with_no_private_chat_is_told_how_where_nobody_else_sees(bot, study):
    ben = bot.person("ben")
    await study.tap(ben, "Join")
    [alert] = ben.chat.api.alerts
    assert "Open a chat with @MarginTestBot" in alert
    assert len(study.history) == 1
    assert "You are in" in await ben.say("/group")


@telegram
async def test_a_post_is_retried_only_if_it_certainly_did_not_arrive(study, me):
    await me.say("/group pair")
    me.chat.fail_next(1)
    await me.wait(seconds=5)
    await me.say("/group work")
    me.chat.api.faults.append(Fault(SENDS, aiohttp.SocketTimeoutError(), arrives=True))
    await me.wait(minutes=5)
    assert len(study.history.having("partner")) == len(study.history.having("opened")) == 1


@telegram
async def test_posts_keep_within_a_groups_rate(bot, study, me, monkeypatch):
    monkeypatch.setattr(Telegram, "room_rate", 4)
    await bot.restart()
    for _ in range(4):
        await study.say(me, "/group pair")
    assert len(study.history.having("partner")) == 3
    await me.wait(minutes=1)
    assert len(study.history.having("partner")) == 4


@discord
async def test_deleting_the_channel_ends_the_group(bot, study, me):
    me.chat.env.backend.delete_channel(study.driver.channel.id)
    await me.chat.env.settle()
    assert await groups(bot) == []


@discord
async def test_a_missing_permission_keeps_the_group_and_a_missing_channel_ends_it(bot, study, me):
    for status, code, left in ((403, 50013, 1), (404, 10003, 0)):
        await me.say("/group pair")
        me.chat.server.faults = [answered(status, code)]
        await me.wait()
        assert len(await groups(bot)) == left
    assert len(me.history.having("I could not post that in #study")) == 1
    assert await bot.query("SELECT reachable FROM accounts") == [(1,)]


@discord
async def test_a_prediction_is_typed_into_a_box(study, me):
    await study.say(me, "/group predict forward-pass")
    member = study.driver.member("me")
    asked = await study.driver.press("me", study.history.button("Predict"))
    box = await member.click(asked.response, label="Type it")
    result = await member.submit_modal(box, {"text": "0.77"})
    assert result.ephemeral
    assert "Read as 0.77" in result.response.content


@discord
@pytest.mark.parametrize("right", ["view_channel", "send_messages", "attach_files"])
async def test_a_group_is_not_turned_on_where_the_bot_may_not_post(bot, room, me, right):
    guild = room.driver.guild
    denied = {guild.default_role: PermissionOverwrite(**{right: False})}
    allowed = {room.driver.member("me"): PermissionOverwrite(**{right: True})}
    room.driver.channel = guild.create_text_channel("shut", overwrites=denied | allowed)
    await me.chat.env.settle()
    assert "I can't post there" in await room.say(me, "/group on Berlin")
    assert await groups(bot) == []


@telegram
async def test_a_welcome_that_may_not_be_posted_is_reported_and_can_be_tried_again(room, me):
    await room.driver.type("me", "/group on Berlin")
    me.chat.api.faults.append(Fault(SENDS, ApiError(400, "Bad Request: not enough rights")))
    await me.wait()
    assert "I could not post that" in me.history
    await room.say(me, "/group on")
    assert room.last.labels == ["Join"]


@pytest.mark.on("terminal")
@pytest.mark.parametrize(("when", "city"), [("Sun 19:00", "New York"), ("Sun 17:00", "Tokyo")])
async def test_a_new_zone_neither_repeats_nor_skips_a_summary(study, me, when, city):
    await me.say("/done one")
    await me.until("Wed 12:00")
    await me.say("/done two")
    await me.until(when)
    await study.say(me, f"/group zone {city}")
    await me.until("Tue 12:00")
    assert len(study.history.having("The group's week")) == 1
