import asyncio
import shutil
from types import SimpleNamespace

import pytest

from tests.doubles.discord import TOKEN as DISCORD_TOKEN
from tests.doubles.telegram_api import TOKEN, BotApi
from tests.doubles.telegram_transport import serve


def faults(result):
    found = [line for line in result.stdout.splitlines() if line.startswith("failed")]
    assert result.exit_code == bool(found), result.output
    return "\n".join(found)


def test_a_fresh_set_up_passes_and_nothing_is_made(margin, tmp_path):
    assert faults(margin("doctor")) == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        (".env", "MARGIN_TELEGRAM_TOKN=secret", "Did you mean MARGIN_TELEGRAM_TOKEN?"),
        (".env", "DISCORD_TOKEN=secret", "Name it MARGIN_DISCORD_TOKEN"),
        (".env", "MARGIN_BACKUPS=-1", "MARGIN_BACKUPS: Input should be greater"),
        (".env", "MARGIN_CONTENT=nowhere", "Correct MARGIN_CONTENT"),
        ("home", "a file", "set another MARGIN_HOME"),
        ("home/margin.db", "secret", "margin restore FILE"),
        ("home/notes", "secret", "chmod -R go-rwx"),
        ("home/datasets/zip.test.gz", "secret", "Damaged or missing: zip.train.gz, zip.test.gz"),
    ],
)
def test_each_fault_comes_with_its_cure(margin, tmp_path, name, text, advice):
    path = tmp_path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o644)
    path.parent.chmod(0o755)
    result = margin("doctor")
    assert advice in faults(result)
    assert "secret" not in result.output


@pytest.mark.parametrize("folder", ["tracks", "lessons"])
def test_a_broken_content_file_is_named(margin, tmp_path, monkeypatch, folder):
    monkeypatch.setenv("MARGIN_CONTENT", str(tmp_path))
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "guitar.toml").write_text("id = ")
    assert "guitar.toml" in faults(margin("doctor"))


def test_a_nearly_full_disk_is_a_fault(margin, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 * 10**6))
    assert "5.0 MB free" in faults(margin("doctor"))


async def test_tokens_are_tried_without_polling_or_a_gateway_login(margin, gateway, monkeypatch):
    api = BotApi()
    monkeypatch.setenv("MARGIN_TELEGRAM_TOKEN", TOKEN)
    monkeypatch.setenv("MARGIN_DISCORD_TOKEN", DISCORD_TOKEN)
    async with serve(api) as url:
        monkeypatch.setenv("MARGIN_TELEGRAM_API_URL", url)
        accepted = await asyncio.to_thread(margin, "doctor")
        api.token = gateway.token = "another"
        refused = faults(await asyncio.to_thread(margin, "doctor"))
    gateway.down = True
    unanswered = faults(await asyncio.to_thread(margin, "doctor"))
    assert (faults(accepted), accepted.stdout.count("Accepted")) == ("", 2)
    assert refused.count("refused the token") == unanswered.count("Check the network") == 2
    assert ([method for method, _ in api.calls], gateway.logins_left) == (["getMe"], 1000)
