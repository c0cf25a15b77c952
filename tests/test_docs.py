"""The manual says what the product does."""

import re
from pathlib import Path

import pytest

from bot import commands
from bot.chat.registry import Registry
from bot.cli import cli
from bot.script import play
from bot.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_every_setting_and_subcommand_is_listed():
    page = read("docs/settings.md")
    listed = re.findall(r"^\| `MARGIN_(\w+)`", page, re.MULTILINE)
    assert {name.lower() for name in listed} == set(Settings.model_fields)
    subcommands = {each.callback.__name__ for each in cli.registered_commands}
    assert set(re.findall(r"^\| `margin (\w+)", page, re.MULTILINE)) == subcommands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
