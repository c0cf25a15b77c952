"""The manual says what the product does."""

import re
import tomllib
from datetime import timedelta
from inspect import signature
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import AsyncMock

import pytest

from bot import commands
from bot.archive import document
from bot.chat import codes, flood
from bot.chat.registry import Registry
from bot.chat.reply import RefusalError
from bot.cli import cli
from bot.script import play
from bot.settings import Settings
from bot.store.schema import MIGRATIONS
from bot.worker import Worker, WorkerError

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
KB, MB = 2**10, 2**20
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
# For each page: its words, the constant that belongs in them, and the unit if there is one.
LIMITS = {
    "settings": [
        ("| A note | {} characters", "bot.habit.win:MAX_NOTE"),
        ("| Any other message | {} characters", "bot.chat.route:MAX_TEXT"),
        ("| A file | {} MB", "bot.chat.message:MAX_UPLOAD_BYTES", MB),
        ("phrase | {} characters", "bot.habit.phrase.words:MAX_CHARACTERS"),
        ("| A block | {} hours", "bot.habit.phrase.durations:MAX_MINUTES", 60),
        ("| Plans | {} for", "bot.commands.plan.swap:MAX_PLANS"),
        ("time zone | {} for", "bot.store.lines:MOST_HELD"),
        ("newest {} lines", "bot.store.lines:MOST_LONG"),
        ("| {} waiting", "bot.worker:MAX_WAITING"),
        ("| Messages and presses | {},", "bot.chat.flood:MESSAGES.most"),
        ("a stranger | {} minutes", "bot.chat.flood:MESSAGES.period", MINUTE),
        ("| Files | {},", "bot.chat.flood:FILES.most"),
        ("one at a time | {} minutes", "bot.chat.flood:FILES.period", MINUTE),
        ("in all | {} MB", "bot.chat.flood:BYTES.most", MB),
        ("an export | {} |", "bot.chat.flood:MOST_SLOW"),
        ("completions | {} |", "bot.chat.flood:COMPLETIONS.most"),
    ],
    "tracks": [
        ("one's own | {},", "bot.commands.track.making:MAX_TRACKS"),
        ("| A track | {} KB", "content.own:MAX_BYTES", KB),
        ("with {} dots", "content.own:_MOST_DOTS"),
        ("name has up to {} characters", "content.own:MAX_NAME"),
        ("`entries`: up to {} of", "content.sections:MAX_ENTRIES"),
        ("in a table | {} |", "bot.commands.track.keeping:MAX_RECORDS"),
        ("| A cell | {} characters", "bot.commands.track.keeping:MAX_CELL"),
        ("or {} in a key", "bot.commands.track.keeping:MAX_KEY"),
        ("| A bookmark | {} characters", "bot.commands.track.marks:_LONGEST_BOOKMARK"),
        ("| A blank | {} characters", "content.sections:MAX_BLANK"),
        ("in a series | {},", "bot.commands.track.series:_MOST_PIECES"),
    ],
    "commands": [("count stops at {},", "bot.store.search:MOST_COUNTED")],
    "labs": [
        ("unpacked | {} MB", "compute.checks.limits:MAX_UNPACKED_BYTES", MB),
        ("in a file | {},", "compute.checks.limits:MAX_ARRAYS"),
        ("up to {} axes", "compute.checks.limits:MAX_AXES"),
        ("axes and {} numbers", "compute.checks.limits:MAX_NUMBERS"),
        ("| A text file | {} numbers", "compute.checks.limits:MAX_TYPED_NUMBERS"),
        ("and {} lines", "compute.checks.limits:MAX_LINES"),
        ("within {} hours", "bot.commands.lab.focus:LASTS", HOUR),
    ],
    "data": [
        ("unzipped | {} MB", "bot.archive.document:MAX_BYTES", MB),
        ("and {} values", "bot.archive.document:_MAX_VALUES"),
        ("| {} for a person", "bot.archive.limits:MAX_ROWS"),
        ("minutes | {} |", "bot.archive.limits:MAX_WORKED"),
        ("first {} rows", "bot.archive.sheet:_TITLE_ROWS"),
    ],
    "privacy": [
        ("for Undo | {} days", "bot.store.upkeep:UNDO_LASTS", DAY),
        ("another check | {} day,", "bot.store.upkeep:_FILES_LAST", DAY),
        ("| {} days after it closes", "bot.store.upkeep:_REPLIES_LAST", DAY),
        ("handled | {} days", "bot.store.upkeep:_RECEIPTS_LAST", DAY),
        ("database over {} MB", "bot.store.erasure:_REBUILT_UP_TO", MB),
        ("first {} characters", "bot.commands.group.sharing:_LONGEST_QUOTE"),
    ],
    "people": [
        ("have {} buddies", "bot.commands.settings.buddy:MOST_BUDDIES"),
        ("least {} more wins", "bot.commands.settings.joining:LEAD"),
    ],
    "groups": [
        ("up to {} a week", "bot.commands.group.sharing:MOST_SHARED"),
        ("after {} minutes", "bot.commands.group.predicting:LASTS", MINUTE),
        ("up to {} characters", "bot.commands.group.pairing:LONGEST_PREDICTION"),
    ],
    "quiz": [
        ("up to {} characters", "bot.commands.quiz.desk:_LONGEST_WORDS"),
        ("latest {} answers", "bot.commands.quiz.stats:_LATEST"),
    ],
    "operating": [
        ("what it replaces | {} days", "bot.backups:SAFETY_COPIES_LAST", DAY),
        ("| {} s without a report", "bot.health:STALE_SECONDS"),
    ],
    "telegram": [
        ("over {} characters", "bot.platforms.telegram.markup:MESSAGE_LIMIT"),
        ("is {} characters or fewer", "bot.platforms.telegram.markup:CAPTION_LIMIT"),
    ],
    "discord": [
        ("| {} characters a message", "bot.platforms.discord.markup:MESSAGE_LIMIT"),
        ("from the bot | {} MB", "bot.platforms.discord.pieces:FILE_LIMIT", MB),
    ],
}


def read(name):
    return (ROOT / name).read_text("utf-8")


async def test_the_readmes_transcript_is_real(settings, tmp_path):
    printed = []
    await play(read("docs/sample.txt"), settings, tmp_path, printed.append, as_json=False)
    shown = re.search(r"```text\n(.*?)```", read("README.md"), re.DOTALL)[1]
    assert shown.strip() in "\n".join(printed)


def test_every_command_is_listed_as_it_is_declared():
    listed = re.findall(r"^\| `/(\w+)` \| (.*?) \|", read("docs/commands.md"), re.MULTILINE)
    declared = Registry.of_package(commands).commands.values()
    assert listed == [(each.name, each.summary) for each in declared]


@pytest.mark.on("terminal")
@pytest.mark.logs_errors
async def test_every_shortcut_is_accepted(bot, me, monkeypatch):
    refused, run = [], Registry.run

    async def watched(registry, turn, line):
        try:
            return await run(registry, turn, line)
        except RefusalError as refusal:
            refused.append((line, str(refusal)))
            raise

    monkeypatch.setattr(Registry, "run", watched)
    # A shortcut has been understood by the time that it asks for a computation.
    monkeypatch.setattr(bot.worker, "run", AsyncMock(side_effect=WorkerError("Not computed.")))
    await bot.query("UPDATE people SET owner = 1")
    room = bot.room("study")
    await room.say(me, "/group on Berlin")
    await room.tap(me, "Join")
    shortcuts = re.findall(r"`(/\w+ [^`]+)`", read("docs/commands.md"))
    assert shortcuts
    for line in shortcuts:
        heard = await (room.say(me, line) if line.startswith("/group") else me.say(line))
        assert heard, line
        assert "went wrong" not in heard, line
    assert refused == []


def stated(words, constant, unit=1):
    return words.format(f"{resolve_name(constant) / unit:,.12g}")


@pytest.mark.parametrize("page", LIMITS)
def test_stated_limits_are_the_codes(page):
    text = " ".join(read(f"docs/{page}.md").split())
    assert [words for each in LIMITS[page] if (words := stated(*each)) not in text] == []


def test_derived_limits_and_defaults_are_the_codes():
    page = read("docs/settings.md")
    assert f"or {flood.MESSAGES.most // flood.STRANGER} for a stranger" in page
    assert f"{signature(Worker).parameters['time_limit'].default} s for each" in page
    assert f"makes none | `{Settings.model_fields['backups'].default}` |" in page


def test_codes_last_as_long_as_stated():
    rows = re.findall(
        r"^\| (\w+) \|.*\| (\d+) (day|minute)s? \|", read("docs/people.md"), re.MULTILINE
    )
    lasts = {name.upper(): timedelta(**{f"{unit}s": int(count)}) for name, count, unit in rows}
    assert lasts == {purpose.name: length for purpose, length in codes.LASTS.items()}


def test_the_changelog_begins_with_this_version_and_its_formats():
    latest = read("CHANGELOG.md").split("\n## ")[1]
    assert latest.startswith(tomllib.loads(read("pyproject.toml"))["project"]["version"])
    assert f"| Database | {len(MIGRATIONS)} |" in latest
    assert f"| Export | {document.FORMAT} |" in latest


def test_every_setting_and_subcommand_is_listed():
    page = read("docs/settings.md")
    listed = re.findall(r"^\| `MARGIN_(\w+)`", page, re.MULTILINE)
    assert {name.lower() for name in listed} == set(Settings.model_fields)
    subcommands = {each.callback.__name__ for each in cli.registered_commands}
    assert set(re.findall(r"^\| `margin (\w+)", page, re.MULTILINE)) == subcommands


def links(page):
    """Each link within the project, as its file and its anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_readme_links_every_page():
    readme, *others = PAGES
    assert {page.resolve() for page in others} <= {file for file, _ in links(readme)}
