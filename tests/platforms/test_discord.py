import asyncio
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import AsyncMock

import aiohttp
import discord
import pytest

from bot.chat.message import Address, Gesture
from bot.chat.platform import (
    DeliveryError,
    MaybeSentError,
    NotSentError,
    PlatformError,
    UnreachableError,
)
from bot.chat.reply import Button, File, Prompt, Reply
from bot.platforms.discord import Discord, sending
from tests.doubles import discord_spec
from tests.doubles.discord import discord_chat
from tests.doubles.discord_server import answered, refused
from tests.doubles.inbox import RecordingInbox, png
from tests.doubles.process import eventually

QUESTION = Reply("Which city?", [Button("Skip", "skip")], prompt=Prompt("zone", "City"))
LONG = Reply("word " * 500)


@pytest.fixture
def inbox():
    return RecordingInbox()


@pytest.fixture
async def chat(inbox):
    async with discord_chat() as chat:
        await chat.boot(inbox)
        yield chat


@pytest.fixture
def ana(chat):
    return Address("discord", str(chat.user("ana").id))


@pytest.fixture
async def server(chat):
    guild = chat.env.create_guild()
    channel = guild.create_text_channel("study")
    member = guild.add_member(chat.user("ana"))
    await chat.env.settle()
    return SimpleNamespace(ana=member, channel=channel)


async def test_commands_follow_the_menu_and_work_everywhere(chat):
    commands = chat.env.backend.commands[None].values()
    assert {
        command["name"]: [(each["name"], each["required"]) for each in command["options"]]
        for command in commands
    } == {"done": [("note", False)], "import": [("name", False), ("attachment", False)], "help": []}
    assert all(c["contexts"] == [0, 1, 2] and c["integration_types"] == [0, 1] for c in commands)


async def test_no_privileged_intent_is_asked_for(chat):
    assert [name for name, wanted in chat.env.bot.intents if wanted] == ["guilds", "dm_messages"]


async def test_completions_keep_to_the_limits(chat, inbox):
    inbox.suggestions = ["b", "a" * 101, *(f"a{number}" for number in range(30))]
    choices = await chat.user("ana").autocomplete("done", "note", "a")
    assert [choice["value"] for choice in choices] == [f"a{number}" for number in range(25)]


async def test_only_a_real_direct_message_names_the_chat(chat, inbox):
    await chat.type("ana", "/done it")
    await chat.write("ana", "/done it")
    chats = [message.sender.chat for message in inbox.messages]
    assert chats == [None, str(chat.user("ana").dm_channel.id)]


async def test_only_a_real_direct_message_counts_towards_the_rate(chat, inbox):
    await chat.type("ana", "/done it")
    await chat.write("ana", "/done it")
    assert [message.metered for message in inbox.messages] == [False, True]


async def test_a_slow_inbox_does_not_miss_the_first_deadline(chat, inbox, monkeypatch):
    async def dawdle(message, responder):
        await eventually(responder._interaction.response.is_done)
        chat.env.backend.advance_clock(10)

    # simcord holds any longer timer until the inbox has finished.
    monkeypatch.setattr(sending, "DEFER_SECONDS", 0)
    inbox.before = dawdle
    result = await chat.user("ana").slash("help")
    assert (result.response.content, result.response.ephemeral) == ("Noted.", False)


async def test_every_answer_in_a_server_is_ephemeral(inbox, server):
    inbox.replies = [LONG, QUESTION]
    asked = await server.ana.slash(server.channel, "help")
    pressed = await server.ana.click(asked.followups[-1], label="Skip")
    answers = [each for result in (asked, pressed) for each in (result.response, *result.followups)]
    assert [answer.ephemeral for answer in answers] == [True] * 6


async def test_a_text_box_answers_its_prompt_even_after_a_restart(chat, inbox, server):
    inbox.replies = [QUESTION]
    asked = await server.ana.slash(server.channel, "help")
    box = await server.ana.click(asked.response, label="Type it")
    assert box.modal["components"][0]["label"] == "City"
    await chat.boot(restarted := RecordingInbox())
    result = await server.ana.submit_modal(box, {"text": "São Paulo"})
    [message] = restarted.messages
    assert (message.gesture, message.text) == (Gesture.TYPED, "São Paulo")
    assert message.reply_to == inbox.outcomes[0].ids[0]
    assert result.response.ephemeral


async def test_a_prompt_in_the_direct_messages_needs_no_text_box(chat, inbox):
    inbox.replies = [QUESTION]
    await chat.type("ana", "/help")
    assert [button.label for button in chat.shown("ana")[0].buttons] == ["Skip"]


async def test_nothing_is_kept_for_each_message(chat, inbox, server):
    inbox.replies = [QUESTION]
    asked = await server.ana.slash(server.channel, "help")
    await server.ana.click(asked.response, label="Type it")
    await chat.write("ana", "hello")
    store = chat.env.bot._connection._view_store
    assert not any((store._views, store._modals, chat.env.bot.cached_messages))


async def test_chatter_in_a_server_is_ignored(inbox, server):
    await server.ana.send(server.channel, "/done it")
    assert inbox.messages == []


async def test_an_update_that_is_no_edit_is_ignored(chat, inbox):
    typed = await chat.user("ana").send_dm("hello")
    await chat.env.bot.on_raw_message_edit(SimpleNamespace(message=typed))
    assert len(inbox.messages) == 1


async def test_each_attachment_arrives_and_the_words_arrive_once(chat, inbox):
    files = [("a.csv", b"a"), ("b.csv", b"b")]
    stored = chat.env.backend.store_attachments(chat.user("ana").dm_channel.id, files)
    await chat.write("ana", "mine", attachments=stored)
    heard = [(message.text, message.upload.name) for message in inbox.messages]
    assert heard == [("mine", "a.csv"), ("", "b.csv")]


async def test_a_failed_download_is_a_delivery_error(chat, inbox):
    await chat.upload("ana", "wins.csv", b"a")
    chat.env.backend.cdn._blobs.clear()
    with pytest.raises(DeliveryError):
        await inbox.messages[0].upload.fetch()


async def test_a_prompt_answer_needs_no_placeholder(chat, inbox, monkeypatch):
    monkeypatch.setattr(sending, "DEFER_SECONDS", 60)
    monkeypatch.delattr(discord.InteractionResponse, "defer")
    result = await chat.user("ana").slash("help")
    assert result.response.content == "Noted."
    assert inbox.outcomes[0].ids == [str(result.response.id)]


async def test_the_placeholder_goes_if_nothing_was_sent(chat, inbox):
    inbox.replies = []
    result = await chat.user("ana").slash("help")
    assert result.acknowledged
    assert result.response is None


async def test_an_answer_after_fifteen_minutes_goes_by_direct_message(chat, inbox, server):
    async def dawdle(message, responder):
        chat.env.backend.advance_clock(16 * 60)

    inbox.before, inbox.replies = dawdle, [QUESTION]
    await server.ana.slash(server.channel, "help")
    [shown] = chat.shown("ana")
    assert (shown.text, len(shown.buttons)) == ("Which city?", 1)


async def test_one_follow_up_too_many_goes_by_direct_message(chat, inbox, server):
    inbox.replies = [Reply("One"), Reply("Two")]
    chat.server.faults = [None, answered(400, 40094)]
    result = await server.ana.slash(server.channel, "help")
    assert (result.response.content, chat.shown("ana")[0].text) == ("One", "Two")


async def test_a_command_that_could_not_be_deferred_is_answered_by_direct_message(chat, server):
    chat.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.ana.slash(server.channel, "done", note="it")
    assert [shown.text for shown in chat.shown("ana")] == ["Noted."]


async def test_a_picture_has_its_alt_text(chat, ana):
    await chat.platform.send(ana, Reply("", files=[File("a.png", png(), "Five wins")]), "key")
    [message] = chat.user("ana").dm_channel.history()
    assert message.attachments[0].description == "Five wins"


async def test_a_known_chat_is_not_opened_again(chat, ana):
    known = Address("discord", ana.user, str(chat.user("ana").dm_channel.id))
    await chat.platform.send(known, Reply("Hello"), "key")
    assert "/users/@me/channels" not in [request.path for request in chat.env.http_requests]


async def test_a_send_that_failed_midway_is_completed_by_its_key(chat, ana):
    chat.server.faults = [None, refused()]
    with pytest.raises(MaybeSentError):
        await chat.platform.send(ana, LONG, "a key of more than twenty-five characters")
    await chat.boot(RecordingInbox())
    await chat.platform.send(ana, LONG, "a key of more than twenty-five characters")
    assert " ".join(shown.text for shown in chat.shown("ana")) == LONG.text.strip()


async def test_each_failure_has_its_kind(chat, ana):
    kinds = {
        answered(403, 50278): UnreachableError,
        answered(403, 50013): UnreachableError,
        answered(404, 10013): UnreachableError,
        answered(400, 50035): DeliveryError,
        answered(400, 40003): NotSentError,
        answered(401): NotSentError,
        answered(429): NotSentError,
        answered(503): MaybeSentError,
        aiohttp.ServerDisconnectedError(): MaybeSentError,
        TimeoutError(): MaybeSentError,
    }
    chat.server.faults = list(kinds)
    for kind in kinds.values():
        with pytest.raises(DeliveryError) as raised:
            await chat.platform.send(ana, Reply("Hello"), "key")
        assert raised.type is kind


async def test_a_long_rate_limit_is_passed_on(chat, inbox):
    chat.server.faults = [discord.RateLimited(45)]
    await chat.write("ana", "hello")
    assert (chat.pauses, inbox.outcomes[0].retry_after) == ([], timedelta(seconds=45))


async def test_an_outage_at_the_start_is_waited_out_and_the_link_is_logged(chat, inbox, caplog):
    caplog.set_level("INFO")
    chat.server.login_faults = [refused(), answered(503), TimeoutError()]
    await chat.boot(inbox)
    assert chat.pauses == [1, 2, 4]
    assert f"oauth2/authorize?client_id={chat.env.backend.application_id}" in caplog.text


@pytest.mark.parametrize(
    ("error", "advice"),
    [(discord.LoginFailure(), "Reset Token"), (answered(400, 50035), "User Install")],
)
async def test_a_refused_start_gets_advice(chat, inbox, error, advice):
    chat.server.login_faults = [error]
    with pytest.raises(PlatformError, match=advice):
        await chat.boot(inbox)


async def test_a_mangled_token_is_refused_without_being_sent(chat, inbox):
    with pytest.raises(PlatformError, match="Reset Token"):
        await Discord("two\nlines", new_client=chat.server.new_client).connect(inbox)


async def test_the_gateway_is_tried_again_until_it_refuses_the_token(chat, monkeypatch):
    revoked = discord.ConnectionClosed(SimpleNamespace(close_code=4004), shard_id=None)
    opening = AsyncMock(side_effect=[refused(), revoked])
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "from_client", opening)
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0)
    client = chat.env.bot
    client.ws = None
    client.connect = lambda: discord.Client.connect(client)
    with pytest.raises(PlatformError, match="Reset Token"):
        await asyncio.wait_for(chat.platform.listen(), 5)
    assert chat.pauses == [1]


@pytest.mark.skipif(not discord_spec.SPEC.exists(), reason="Discord's OpenAPI file is absent")
def test_the_spec_check_that_every_request_passes_can_fail():
    path = "/channels/{channel_id}/messages"
    assert discord_spec.mismatches("POST", path, {"content": "Hello"}) == []
    assert discord_spec.mismatches("POST", path, {"components": [{"type": 1, "components": []}]})
    assert discord_spec.mismatches("PUT", path, {"content": "Hello"})
