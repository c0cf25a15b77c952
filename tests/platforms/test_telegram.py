"""What is read from Telegram, and what is sent to it."""

from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from telegram import Bot
from telegram.error import BadRequest

from bot.chat.message import MAX_UPLOAD_BYTES, Address
from bot.chat.platform import DeliveryError, MaybeSentError, NotSentError, UnreachableError
from bot.chat.reply import File, Reply
from bot.chat.text import bold, join
from tests.doubles.inbox import RecordingInbox, png
from tests.doubles.shown import ShownButton
from tests.doubles.telegram import telegram_chat
from tests.doubles.telegram_api import SENDS, TOKEN, BotApi, Fault
from tests.doubles.telegram_rules import SPEC, ApiError
from tests.doubles.telegram_transport import DirectRequest

pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after")

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
GROUP = {"id": -100_123, "type": "supergroup"}
ANA = Address("telegram", "101", "101")
VOICE = {"voice": {"file_id": "v", "file_unique_id": "v", "duration": 1}}
NOTICE = {"write_access_allowed": {"from_request": True}}


@pytest.fixture
def inbox():
    return RecordingInbox()


@pytest.fixture
async def chat(inbox):
    async with telegram_chat(now=lambda: NOON) as chat:
        await chat.boot(inbox)
        chat.api.message("ana")
        yield chat


def sends(chat):
    return [(method, given) for method, given in chat.api.calls if method.startswith("send")]


async def test_the_menu_is_published(chat):
    assert chat.api.commands[0] == {"command": "done", "description": "Log a win"}


async def test_a_link_carries_the_code(chat):
    assert chat.platform.link("aB-1") == "https://t.me/MarginTestBot?start=aB-1"


async def test_a_message_says_who_sent_it_and_when(chat, inbox):
    await chat.type("ana", "hello")
    [message] = inbox.messages
    assert (message.sender, message.event, message.sent_at) == (ANA, "1000", NOON)


@pytest.mark.parametrize(
    ("typed", "private", "in_group"),
    [
        ("/done@margintestbot a\nb", "/done a\nb", "/done a\nb"),
        ("/done\nread it", "/done read it", "/done read it"),
        ("/dnoe@MarginTestBot", "/dnoe", "/dnoe"),
        ("/weather", "/weather", None),
        ("/done@OtherBot it", None, None),
        ("/usr/bin is full", "/usr/bin is full", None),
        ("hello", "hello", None),
    ],
)
async def test_only_what_is_meant_for_the_bot_arrives(chat, inbox, typed, private, in_group):
    await chat.write("ana", typed)
    await chat.write("ana", typed, chat=GROUP)
    heard = {message.sender.chat: message.text for message in inbox.messages}
    assert (heard.get(ANA.chat), heard.get(None)) == (private, in_group)


async def test_a_voice_message_is_empty_text_and_a_notice_is_nothing(chat, inbox):
    await chat.deliver(message=chat.api.message("ana", **VOICE))
    await chat.deliver(message=chat.api.message("ana", **NOTICE))
    assert [message.text for message in inbox.messages] == [""]


async def test_an_anonymous_admin_is_ignored(chat, inbox):
    await chat.write("Group", "/done it", chat=GROUP, sender_chat=GROUP)
    assert inbox.messages == []


async def test_a_command_in_a_group_is_answered_in_private(chat):
    await chat.write("ana", "/done it", chat=GROUP)
    assert (len(chat.shown("ana")), chat.api.shown[GROUP["id"]]) == (1, [])


async def test_a_group_hears_only_that_a_private_chat_is_needed(chat, inbox):
    inbox.replies = [Reply("Secret"), Reply("Another")]
    await chat.write("ben", "/done it", chat=GROUP)
    [hint] = chat.api.shown[GROUP["id"]]
    assert hint.text.startswith("I answer in private. Open a chat with @MarginTestBot")


async def test_a_press_is_answered_even_if_the_inbox_is_silent(chat, inbox):
    inbox.replies = []
    await chat.press("ana", ShownButton("Start", "start"))
    assert not chat.api.unanswered


async def test_a_press_too_old_to_answer_still_counts(chat):
    chat.api.faults.append(Fault("answerCallbackQuery", ApiError(400, "query is too old")))
    await chat.press("ana", ShownButton("Start", "start"))
    assert len(chat.shown("ana")) == 1


async def test_the_largest_size_of_a_photo_is_offered_and_not_yet_fetched(chat, inbox):
    sizes = [chat.api.store(bytes(side)) | {"width": side, "height": side} for side in (90, 9)]
    await chat.deliver(message=chat.api.message("ana", photo=sizes))
    assert inbox.messages[0].upload.size == 90
    assert "getFile" not in dict(chat.api.calls)


async def test_a_file_of_unstated_size_is_still_held_to_the_limit(chat, inbox):
    document = chat.api.store(bytes(MAX_UPLOAD_BYTES + 1))
    del document["file_size"]
    await chat.deliver(message=chat.api.message("ana", document=document))
    with pytest.raises(DeliveryError, match="too large"):
        await inbox.messages[0].upload.fetch()


async def test_a_failed_download_does_not_quote_the_token(chat, inbox):
    await chat.upload("ana", "wins.csv", b"a")
    chat.api.faults.append(
        Fault("download", aiohttp.ClientPayloadError(f"/file/bot{TOKEN}/wins.csv"))
    )
    with pytest.raises(DeliveryError) as raised:
        await inbox.messages[0].upload.fetch()
    assert TOKEN not in str(raised.value)
    assert raised.value.__suppress_context__


@pytest.mark.parametrize(
    ("text", "files", "methods"),
    [
        ("x" * 1024, [File("a.png", png())], ["sendPhoto"]),
        ("x" * 1025, [File("a.png", png())], ["sendPhoto", "sendMessage"]),
        ("Two", [File("a.png", png())] * 2, ["sendMediaGroup", "sendMessage"]),
        ("A long formula", [File("a.png", png(2100, 100))], ["sendDocument"]),
        ("Watch", [File("a.MP4", b"film")], ["sendAnimation"]),
        ("Yours", [File("a.csv", b"a")], ["sendDocument"]),
        ("&" * 4096, [], ["sendMessage"]),
        (join(" ", *[bold("a")] * 101), [], ["sendMessage"] * 2),
    ],
    ids=["caption", "long", "album", "thin", "film", "document", "escapes", "styles"],
)
async def test_a_reply_takes_the_best_form_that_fits(chat, text, files, methods):
    await chat.platform.send(ANA, Reply(text, files=files), "key")
    assert [method for method, _ in sends(chat)] == methods


async def test_links_get_no_preview(chat):
    await chat.platform.send(ANA, Reply("https://example.org"), "key")
    assert sends(chat)[0][1]["link_preview_options"] == {"is_disabled": True}


@pytest.mark.parametrize(
    ("error", "kind"),
    [
        (ApiError(400, "Bad Request: chat not found"), UnreachableError),
        (ApiError(400, "Bad Request: something new"), DeliveryError),
        (ApiError(400, "Bad Request: upgraded", migrate_to_chat_id=-1), DeliveryError),
        (ApiError(401, "Unauthorized"), NotSentError),
        (ApiError(502, "Bad Gateway"), MaybeSentError),
        (aiohttp.ConnectionTimeoutError(), NotSentError),
        (aiohttp.SocketTimeoutError(), MaybeSentError),
    ],
)
async def test_each_failure_has_its_kind(chat, error, kind):
    chat.api.faults.append(Fault(SENDS, error))
    with pytest.raises(DeliveryError) as raised:
        await chat.platform.send(ANA, Reply("Hello"), "key")
    assert raised.type is kind


async def test_a_short_flood_limit_is_waited_out(chat):
    chat.api.faults.append(Fault(SENDS, ApiError(429, "Too Many Requests", retry_after=3)))
    await chat.type("ana", "hello")
    assert (chat.pauses, len(chat.shown("ana"))) == ([3], 1)


async def test_a_long_flood_limit_is_passed_on(chat, inbox):
    chat.api.faults.append(Fault(SENDS, ApiError(429, "Too Many Requests", retry_after=60)))
    await chat.type("ana", "hello")
    assert (chat.pauses, inbox.outcomes[0].retry_after) == ([], timedelta(minutes=1))


async def test_an_answer_that_may_have_arrived_is_not_repeated(chat):
    chat.api.faults.append(Fault(SENDS, aiohttp.SocketTimeoutError(), arrives=True))
    await chat.type("ana", "hello")
    assert len(chat.shown("ana")) == 1


async def test_a_send_that_fails_midway_is_not_called_unsent(chat):
    chat.api.faults.append(Fault(SENDS, aiohttp.ConnectionTimeoutError(), times=9, skip=1))
    with pytest.raises(MaybeSentError):
        await chat.platform.send(ANA, Reply("word " * 1000), "key")
    assert len(chat.shown("ana")) == 1


@pytest.mark.parametrize("markup", ["a < b", "<b>a", "<b><i>a</b></i>", "<br>", "&nbsp;", " "])
async def test_the_double_refuses_bad_markup(markup):
    api = BotApi()
    api.message("ana")
    request = DirectRequest(api)
    with pytest.raises(BadRequest):
        await Bot(TOKEN, request=request, get_updates_request=request).send_message(
            101, markup, parse_mode="HTML"
        )


@pytest.mark.skipif(not SPEC.exists(), reason="the Bot API reference is not in ../shared")
@pytest.mark.parametrize(
    "form",
    [
        {"chat_id": "101"},
        {"chat_id": "101", "text": "a", "colour": "1"},
        {"chat_id": "101", "text": "a", "reply_markup": '{"inline_keyboard": [[{"txt": "a"}]]}'},
    ],
)
async def test_the_double_refuses_fields_that_the_reference_lacks(form):
    api = BotApi()
    await api.request(f"/bot{TOKEN}/sendMessage", form, {})
    assert api.broken_rules == ["sendMessage: Bad Request: wrong fields for sendMessage"]
