"""What holds for every command and every button."""

from dataclasses import replace

import pytest

from bot import commands, store
from bot.chat.message import MAX_UPLOAD_BYTES, Address
from bot.chat.registry import Registry
from bot.chat.turn import Turn

REGISTRY = Registry.of_package(commands)
MOST_BUTTONS = 8


@pytest.mark.parametrize("name", REGISTRY.commands)
async def test_every_command_works_bare_and_answers_with_buttons(me, name):
    assert (await me.say(f"/{name}")).labels


@pytest.mark.on("terminal")
@pytest.mark.parametrize("name", REGISTRY.commands)
async def test_every_command_answers_a_newcomer_and_any_argument(newcomer, name):
    for argument in ("", "-", "0", "🙂", "x" * 5000, "labs\n\n'; --", "%s {0}"):
        assert await newcomer.say(f"/{name} {argument}".strip())
        await newcomer.say("/settings zone Berlin")


@pytest.mark.on("terminal")
@pytest.mark.parametrize("command", REGISTRY.commands.values(), ids=REGISTRY.commands)
async def test_help_explains_every_command_with_examples_that_work(me, bot, command):
    assert f"/{command.name} – {command.summary}" in await me.say("/help")
    assert command.about in await me.say(f"/help /{command.name.upper()}")
    await me.say("/now labs")
    await bot.query("UPDATE people SET owner = 1")
    for example in command.examples:
        # Past the router, a refusal is an exception.
        async with bot.app.resources.database.transaction() as db:
            now = bot.clock.now
            turn = Turn(bot.app.resources, db, await store.people.get(db, 1), now, now)
            assert await command.run(turn, example)


async def test_an_unknown_command_suggests_the_nearest(me):
    assert "Did you mean /plan?" in await me.say("/plna labs mon 8pm")
    assert "Mon at 20:00" in await me.tap("/plan")


async def test_a_phones_capital_letter_and_a_missing_slash_are_understood(me):
    assert "Saved" in await me.say("/Done read")
    await me.say("Plan labs mon 8pm")
    assert "Planned" in await me.tap("Run /plan")


@pytest.mark.logs_errors
async def test_a_failing_command_apologises_is_logged_and_saves_nothing(
    me, bot, caplog, monkeypatch
):
    monkeypatch.setattr(store.wins, "streak", None)
    assert "Sorry" in await me.say("/done read")
    assert "TypeError" in caplog.text
    assert await bot.query("SELECT * FROM wins") == []
    assert "Which track" in await bot.person("ana").say("/start")


async def test_another_persons_button_and_an_edited_one_are_refused(me, bot):
    undo = (await me.say("/done mine")).button("Undo")
    ana = bot.person("ana")
    await ana.say("/settings zone Berlin")
    hers = (await ana.say("/done hers")).button("Undo")
    for button in (
        undo,
        replace(hers, payload=hers.payload[:-1] + "1"),
        replace(hers, payload="é"),
    ):
        assert "not one of yours" in await ana.press(button)
    assert await bot.query("SELECT count(*) FROM kept_wins") == [(2,)]


async def test_a_file_that_nothing_reads_is_declined_by_name(me):
    assert "“holiday.bin”" in await me.send("holiday.bin", b"\x00\x01")


async def test_a_file_past_the_limit_is_refused(me):
    assert "up to 10 MB" in await me.send("huge.csv", bytes(MAX_UPLOAD_BYTES + 1))


@pytest.mark.on("discord")
async def test_arguments_are_completed_for_members_only(me, bot):
    user = str(me.chat.user("me").id)
    suggest = bot.app.router.suggest
    assert await suggest(Address("discord", user), "now", "La") == ["labs"]
    assert "zone Berlin, Germany" in await suggest(
        Address("discord", user), "settings", "zone berl"
    )
    assert await suggest(Address("discord", "1"), "now", "") == []


@pytest.mark.on("terminal")
@pytest.mark.parametrize("name", REGISTRY.commands)
async def test_every_button_answers_pressed_twice_and_pressed_a_month_late(me, name):
    await me.say("/plan labs daily 8pm")
    await me.say("/done read")
    await me.until("20:00")
    waiting, pressed = [*me.history[-1:], *await me.say(f"/{name}")], {}
    while waiting and len(pressed) < 40:
        shown = waiting.pop(0)
        assert len(shown.buttons) <= MOST_BUTTONS
        for button in shown.buttons:
            if pressed.setdefault(button.label, button) is button:
                waiting += await me.press(button)
                assert await me.press(button)
    await me.down_until("2027-04-01 12:00")
    for button in pressed.values():
        assert await me.press(button)


@pytest.mark.on("telegram")
@pytest.mark.parametrize("name", ["holiday.bin", "list.xlsx", "result.npy"])
async def test_a_command_in_any_files_caption_waits_for_the_zone(newcomer, name):
    heard = await newcomer.send(name, b"\x00\x01", "/done read chapter 3")
    assert name in heard
    assert "Which city" in heard
    assert "read chapter 3" in await newcomer.say("Berlin")


@pytest.mark.on("telegram")
@pytest.mark.parametrize("name", ["holiday.bin", "list.xlsx", "result.npy"])
async def test_a_refused_caption_does_not_hide_what_became_of_its_file(me, name):
    heard = await me.send(name, b"\x00\x01", "/plna")
    assert name in heard
    assert "Did you mean /plan?" in heard


@pytest.mark.on("terminal")
async def test_every_lesson_is_on_the_menus_buttons(me):
    for typed in ("/quiz slope", "2"):
        await me.say(typed)
    await me.tap("Certain")
    await me.say("/quiz stats")
    menu = await me.tap("Lessons")
    offered = {*menu.labels, *(await me.tap("More")).labels}
    assert {row.partition(" · ")[0] for row in menu.text.splitlines()[2:]} <= offered
