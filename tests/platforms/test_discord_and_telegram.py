"""What the contract promises on both platforms."""

import asyncio
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from bot.chat.message import Gesture
from bot.chat.platform import DeliveryError, NotSentError, UnreachableError
from bot.chat.reply import Button, File, Reply
from bot.chat.text import bold, code, italic, lines
from tests.doubles.discord import discord_chat
from tests.doubles.inbox import RecordingInbox, png
from tests.doubles.shown import ShownButton
from tests.doubles.telegram import telegram_chat

AWKWARD = "# <b>&amp; *a* _b_ `c` ``` [d](https://example.org/a_b) <@1> <t:1> @everyone \\ 🔥"


@pytest.fixture
def inbox():
    return RecordingInbox()


@pytest.fixture(params=[discord_chat, telegram_chat])
async def chat(request, inbox):
    async with request.param() as chat:
        await chat.boot(inbox)
        yield chat


@pytest.fixture
async def ana(chat, inbox):
    await chat.type("ana", "hello")
    return inbox.messages[0].sender


async def test_a_command_arrives_with_its_line_breaks(chat, inbox):
    await chat.type("ana", "/done one\ntwo")
    [message] = inbox.messages
    assert (message.text, message.sender_name) == ("/done one\ntwo", "ana")
    assert message.sender.platform == chat.platform.name
    assert [shown.text for shown in chat.shown("ana")] == ["Noted."]


async def test_an_unknown_command_reaches_the_inbox(chat, inbox):
    await chat.type("ana", "/dnoe it")
    assert inbox.messages[0].text == "/dnoe it"


async def test_peoples_text_stays_text_in_every_style(chat, inbox):
    text = lines(AWKWARD, *(style(AWKWARD) for style in (bold, italic, code)))
    inbox.replies = [Reply(text)]
    await chat.type("ana", "/help")
    assert chat.shown("ana")[0].text == str(text)


async def test_a_long_reply_is_split_with_its_buttons_last(chat, inbox):
    words = "<🔥*> " * 1500
    inbox.replies = [Reply(bold(words), [Button("Undo", "undo")])]
    await chat.type("ana", "/help")
    *first, last = shown = chat.shown("ana")
    assert " ".join(each.text for each in shown) == words.strip()
    assert first
    assert not any(each.buttons for each in first)
    assert last.buttons == (ShownButton("Undo", "undo"),)
    assert inbox.outcomes[0].ids == [each.id for each in shown]


async def test_buttons_with_one_payload_work_after_a_restart(chat, inbox):
    payload = "a:" + "é" * 31
    inbox.replies = [Reply("Pick", [Button("One", payload), Button("Two", payload)])]
    await chat.type("ana", "/help")
    [offer] = chat.shown("ana")
    await chat.boot(restarted := RecordingInbox())
    await chat.press("ana", offer.buttons[1])
    assert [(each.gesture, each.text) for each in restarted.messages] == [
        (Gesture.PRESSED, payload)
    ]
    assert chat.shown("ana")[0] == offer
    assert chat.shown("ana")[1].text == "Noted."


async def test_a_press_belongs_to_whoever_made_it(chat, inbox, ana):
    await chat.press("ben", ShownButton("Undo", "forged"))
    assert inbox.messages[-1].text == "forged"
    assert inbox.messages[-1].sender.user != ana.user


async def test_a_reply_names_the_message_that_it_answers(chat, inbox, ana):
    await chat.reply("ana", chat.shown("ana")[0], "this one")
    assert inbox.messages[-1].reply_to == inbox.outcomes[0].ids[0]


async def test_each_edit_keeps_the_id_and_is_a_new_event(chat, inbox, ana):
    await chat.edit("ana", "hullo")
    await chat.edit("ana", "hallo")
    typed, first, second = inbox.messages
    assert (second.gesture, second.text, second.id) == (Gesture.EDITED, "hallo", typed.id)
    assert first.event != second.event


@pytest.mark.parametrize("caption", ["", "my result", "/import mine", "/done it"])
async def test_a_file_is_offered_with_its_size_and_caption(chat, inbox, caption):
    await chat.upload("ana", "wins.csv", b"a,b", caption)
    [message] = inbox.messages
    assert (message.text, message.upload.name, message.upload.size) == (caption, "wins.csv", 3)
    assert await message.upload.fetch() == b"a,b"


@pytest.mark.parametrize("text", ["", "Your week"])
@pytest.mark.parametrize("pictures", [0, 1, 2, 11])
async def test_every_file_arrives(chat, inbox, text, pictures):
    files = [File(f"{n}.png", png(100 + n)) for n in range(pictures)] + [File("a.csv", b"a")]
    inbox.replies = [Reply(text, [Button("More", "more")], files)]
    await chat.type("ana", "/help")
    shown = chat.shown("ana")
    assert {name: data for each in shown for name, data in each.files.items()} == {
        file.name: file.data for file in files
    }
    assert "".join(each.text for each in shown) == text
    assert shown[-1].buttons


@pytest.mark.parametrize("size", [None, 51 * 2**20])
async def test_an_empty_or_oversized_reply_is_refused_whole(chat, ana, size):
    reply = Reply("Here", files=[File("big.zip", bytes(size))]) if size else Reply(" ")
    with pytest.raises(DeliveryError) as raised:
        await chat.platform.send(ana, reply, "key")
    assert raised.type is DeliveryError
    assert len(chat.shown("ana")) == 1


async def test_an_unasked_message_finds_the_private_chat(chat, ana):
    sent = await chat.platform.send(replace(ana, chat=None), Reply("Time to start"), "key")
    assert (sent.chat, sent.ids) == (ana.chat, [chat.shown("ana")[-1].id])


@pytest.mark.parametrize("pictures", [0, 3, 12])
async def test_each_message_of_a_long_one_is_paced_but_the_first(chat, ana, pictures):
    reply, pace = Reply("word " * 1000, files=[File("a.png", png())] * pictures), AsyncMock()
    sent = await chat.platform.send(ana, reply, "key", pace)
    assert pace.await_count == len(sent.ids) - 1 > 0


async def test_a_person_is_unreachable_until_they_unblock(chat, ana):
    chat.block("ana")
    with pytest.raises(UnreachableError):
        await chat.platform.send(ana, Reply("One"), "key")
    chat.unblock("ana")
    await chat.platform.send(ana, Reply("Two"), "key")
    assert [shown.text for shown in chat.shown("ana")] == ["Noted.", "Two"]


async def test_an_unasked_message_is_tried_once(chat, ana):
    chat.fail_next(1)
    with pytest.raises(NotSentError):
        await chat.platform.send(ana, Reply("One"), "key")
    assert len(chat.shown("ana")) == 1


@pytest.mark.parametrize("text", ["hello", "/help"])
async def test_an_answer_outlasts_a_refused_connection(chat, inbox, text):
    inbox.replies = [Reply("Here", files=[File("a.csv", b"a")])]
    chat.fail_next(2)
    await chat.type("ana", text)
    assert [shown.files for shown in chat.shown("ana")] == [{"a.csv": b"a"}]


async def test_an_answer_gives_up_soon(chat, inbox):
    chat.fail_next(9)
    await chat.type("ana", "/help")
    assert isinstance(inbox.outcomes[0], NotSentError)
    assert sum(chat.pauses) < 5


async def test_the_inbox_may_stay_silent(chat, inbox):
    inbox.replies = []
    await chat.type("ana", "/help")
    assert len(inbox.messages) == 1
    assert chat.shown("ana") == []


async def test_showing_work_never_raises(chat, inbox):
    inbox.before = lambda message, responder: responder.working()
    chat.block("ana")
    await chat.type("ana", "hello")
    assert isinstance(inbox.outcomes[0], UnreachableError)


async def test_closing_finishes_the_message_in_hand(chat, inbox):
    begun = asyncio.Event()

    async def dawdle(message, responder):
        begun.set()
        await asyncio.sleep(0.01)

    inbox.before = dawdle
    platform = chat.platform
    typing = asyncio.create_task(chat.type("ana", "hello"))
    await begun.wait()
    chat.listening.cancel()
    await platform.close()
    assert len(inbox.outcomes) == 1
    await typing


async def test_closing_is_safe_before_connecting_and_twice(chat):
    platform = chat.new_platform()
    assert [await platform.close(), await platform.close()] == [None, None]
