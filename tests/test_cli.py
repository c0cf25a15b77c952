"""The `margin` command, in this process where that will do and as a real one where it matters."""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.doubles.process import ROOT, process

SET_UP = ":at 2027-03-01T12:00:00Z\n/settings zone Berlin\n/plan labs mon wed 8pm\n"


def messages(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_replay_prints_one_object_for_each_message(margin):
    script = f"# a comment\n{SET_UP}:down 2027-03-01T19:10:00Z\n:tap start\n:as ana\n/help\n"
    *_, nudge, started, help_ = messages(margin("replay", "-", "--json", typed=script))
    assert nudge.pop("text").startswith("Eigenfaces 1/4")
    assert nudge == {
        "line": 5,
        "at": "2027-03-01T19:10:00Z",
        "to": "me",
        "kind": "nudge",
        "buttons": ["Start", "Later", "Skip"],
        "files": [],
    }
    assert (started["kind"], started["line"]) == ("reply", 6)
    assert help_["to"] == "ana"


def test_replay_delivers_each_message_at_its_own_time_and_its_files_outlive_it(margin):
    script = f"{SET_UP}/settings daily 8am\n/now grad\n/done\n/now grad\n:at 2027-03-07T17:00:00Z"
    sent = [m for m in messages(margin("replay", "-", "--json", typed=script)) if m["line"] == 8]
    assert [(each["kind"], each["at"][8:16]) for each in (*sent[:3], sent[-1])] == [
        ("block_end", "01T12:45"),
        ("nudge", "01T19:00"),
        ("daily", "02T07:00"),
        ("summary", "07T17:00"),
    ]
    (chart,) = map(Path, sent[-1]["files"])
    assert (chart.is_absolute(), chart.name) == (True, "week.png")
    assert chart.read_bytes().startswith(b"\x89PNG")


def test_replay_reads_a_script_as_windows_saves_it_and_keeps_a_named_home(margin, tmp_path):
    (tmp_path / "script").write_text(SET_UP, encoding="utf-8-sig", newline="\r\n")
    assert "First nudge: today at 20:00" in margin("replay", "script", "--home", "kept").stdout
    later = margin("replay", "-", "--home", "kept", typed=":at 2027-03-02T12:00:00Z\n/plan")
    assert "Mon, Wed at 20:00" in later.stdout
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (":tap Nowhere", "No button has “Nowhere”"),
        (":9", "no button 9"),
        (":send missing.npz", "no file “missing.npz”"),
        (":at soon", "not a time"),
        (":at 2027-03-02 12:00", "has no zone"),
        (":down 2027-02-01T12:00:00Z", "earlier than the clock"),
        (":wait 5m", "no directive “:wait”"),
    ],
)
def test_a_bad_script_line_ends_the_run_with_its_number_and_cause(margin, line, cause):
    result = margin("replay", "-", typed=SET_UP + line)
    assert result.exit_code == 1
    assert re.match(f"Line 4: .*{cause}", result.stderr)


@pytest.mark.on("terminal")
async def test_replay_refuses_a_locked_home_and_one_with_real_people(me, bot, margin):
    def replay():
        return margin("replay", "-", "--home", str(bot.settings.home), typed="/help").stderr

    assert "Another Margin is using" in await asyncio.to_thread(replay)
    await bot.stop()
    assert "holds real people" in await asyncio.to_thread(replay)


def test_run_without_a_token_says_what_to_set(margin):
    result = margin("run")
    assert result.exit_code == 78
    assert "MARGIN_TELEGRAM_TOKEN" in result.stderr


def test_a_bad_setting_is_named(margin, tmp_path):
    (tmp_path / ".env").write_text("MARGIN_ACCESS=everyone\n")
    assert margin("run").stderr.startswith("MARGIN_ACCESS: Input should be 'invite' or 'open'")


async def test_bare_margin_chats_over_a_pipe_and_nudges_while_it_waits(tmp_path, settings):
    async with process(tmp_path) as chat:
        chat.stdin.write(b"/start\n:2\nBerlin\ndaily 8pm\n/done \x1b[31mred\n/now grad 1m\n")
        before = await chat.stdout.readuntil(b"[Something else]")
        assert "\N{REPLACEMENT CHARACTER}[31mred" in before.decode()
        with closing(sqlite3.connect(settings.database)) as db, db:
            db.execute("UPDATE alarms SET wake_at = 0 WHERE name = 'block_end'")
        assert b"That is 1 min of Grad school" in await chat.stdout.readuntil(b"[Done]")
        chat.stdin.close()
        assert await chat.wait() == 0


def test_the_main_process_never_loads_the_heavy_libraries():
    probe = (
        "import sys, bot.serve, bot.commands, bot.chat.registry as r;"
        "r.Registry.of_package(bot.commands);"
        "print(*{'numpy', 'matplotlib', 'PIL', 'av'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT).strip() == b""


def test_the_health_check_loads_neither_the_bot_nor_a_chat_library():
    probe = "import sys, bot.cli; print(*{'bot.store', 'discord', 'telegram'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=ROOT).strip() == b""


def test_a_transcript_shows_that_an_answer_in_a_group_is_private(margin):
    printed = margin("replay", "-", typed=f"{SET_UP}:in club\n/plan\n:dm\n/plan").stdout
    assert printed.count("(in private to me)\n    Your plan") == 1
