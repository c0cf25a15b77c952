"""Checks a set-up without changing it, and says how to mend each fault."""

import asyncio
import difflib
import logging
import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values

from bot import backups, logs
from bot.errors import OperatorError
from bot.health import Finding, Health, State
from bot.platforms.remote import RemotePlatform, remote_platforms
from bot.settings import Settings, load_settings
from bot.store import schema
from bot.store.backups import check
from compute.datasets.sources import missing
from content.lesson import BUILT_IN, load_lessons
from content.model import ContentError
from content.track import load_tracks

_ANSWER_SECONDS = 15
_SPARE_BYTES = 100 * 10**6
_ENV_FILE = Path(".env")


async def examine() -> list[Finding]:
    try:
        settings = load_settings()
    except OperatorError as error:
        return [Finding("settings", State.FAILED, line) for line in str(error).splitlines()]
    logs.set_up(settings.tokens, logging.WARNING)
    platforms = remote_platforms(settings, Health(settings.home))
    findings = [*_settings(settings), *await asyncio.gather(*map(_token, platforms))]
    try:
        findings += [_home(settings.home), await _database(settings), _backups(settings)]
        findings += [_disk(settings), _datasets(settings), *_content(settings)]
    except OSError as error:
        advice = f"Cannot read {error.filename}: {error.strerror}. Run Margin as its owner."
        findings.append(Finding("files", State.FAILED, advice))
    running = Health(settings.home).read() or []
    return findings + [each._replace(part=f"running bot, {each.part}") for each in running]


def _settings(settings: Settings) -> list[Finding]:
    faults = list(_unknown_names())
    if settings.tokens and _ENV_FILE.is_file() and _is_exposed(_ENV_FILE):
        faults.append("Other users can read the tokens in .env. Run: chmod 600 .env")
    if faults:
        return [Finding("settings", State.FAILED, fault) for fault in faults]
    serves = "" if settings.tokens else " No token is set, so only `margin chat` will work."
    return [Finding("settings", State.OK, f"Access is {settings.access}.{serves}")]


def _unknown_names() -> Iterator[str]:
    known = [name.upper() for name in Settings.model_fields]
    given = {
        name.upper() for name in (*os.environ, *dotenv_values(_ENV_FILE, encoding="utf-8-sig"))
    }
    for name in sorted(given):
        bare = name.removeprefix("MARGIN_")
        if bare != name and bare not in known:
            close = difflib.get_close_matches(bare, known, 1)
            advice = f"Did you mean MARGIN_{close[0]}?" if close else "Remove it."
            yield f"{name} is not a setting. {advice}"
        elif bare in known and bare.endswith("_TOKEN") and f"MARGIN_{bare}" not in given:
            yield f"{name} is not read. Name it MARGIN_{name}."


async def _token(platform: RemotePlatform) -> Finding:
    part = f"{platform.name} token"
    try:
        async with asyncio.timeout(_ANSWER_SECONDS):
            name = await platform.identify()
    except TimeoutError:
        name = None
    except OperatorError as error:
        return Finding(part, State.FAILED, str(error))
    finally:
        await platform.close()
    if name is None:
        return Finding(part, State.FAILED, "No answer, so it is unchecked. Check the network.")
    return Finding(part, State.OK, f"Accepted, for {name}.")


def _home(home: Path) -> Finding:
    nearest = _nearest(home)
    if not (nearest.is_dir() and os.access(nearest, os.R_OK | os.W_OK | os.X_OK)):
        advice = f"This user cannot make files in {nearest}. Mend that, or set another MARGIN_HOME."
        return Finding("home", State.FAILED, advice)
    if nearest != home:
        return Finding("home", State.OK, f"{home} will be made at the first start.")
    if foreign := [path for path in home.glob("margin.*") if not os.access(path, os.W_OK)]:
        advice = f"This user cannot write {foreign[0]}. Give it back to them with chown."
        return Finding("home", State.FAILED, advice)
    if _is_exposed(home) and any(map(_is_exposed, home.iterdir())):
        advice = f"Other users can read it. Run: chmod -R go-rwx {shlex.quote(str(home))}"
        return Finding("home", State.FAILED, advice)
    return Finding("home", State.OK, f"{home} is private.")


async def _database(settings: Settings) -> Finding:
    if not _size(settings.database):
        return Finding("database", State.OK, "It will be made at the first start.")
    try:
        version = await check(settings.database)
    except OperatorError as error:
        return Finding("database", State.FAILED, str(error))
    detail = f"Sound, format {version}, {_megabytes(_size(settings.database))}."
    if version < len(schema.MIGRATIONS):
        detail += " The next start will back it up and upgrade it."
    return Finding("database", State.OK, detail)


def _backups(settings: Settings) -> Finding:
    if not settings.backups:
        return Finding("backups", State.OK, "Daily backups are off, as MARGIN_BACKUPS is 0.")
    if kept := backups.dailies(settings):
        return Finding("backups", State.OK, f"{len(kept)} kept. The newest is {kept[0]}.")
    return Finding("backups", State.WAITING, "None yet. The bot makes one each day that it runs.")


def _disk(settings: Settings) -> Finding:
    free = shutil.disk_usage(_nearest(settings.home)).free
    # A restore holds the backup's draft and the replaced database at once.
    wanted = _SPARE_BYTES + 2 * _size(settings.database)
    if free < wanted:
        advice = f"{_megabytes(free)} free. Make that {_megabytes(wanted)}, or move MARGIN_HOME."
        return Finding("disk", State.FAILED, advice)
    return Finding("disk", State.OK, f"{_megabytes(free)} free.")


def _datasets(settings: Settings) -> Finding:
    folder = settings.datasets_folder
    if not (wanted := missing(folder)):
        return Finding("data sets", State.OK, f"All are in {folder}, with the right digests.")
    damaged = any((folder / file.name).exists() for file in wanted)
    cure = "Run `margin data`." if settings.download else f"Copy the published files to {folder}."
    return Finding(
        "data sets",
        State.FAILED if damaged else State.WAITING,
        f"{'Damaged or missing' if damaged else 'Missing'}: "
        f"{', '.join(file.name for file in wanted)}. Labs use practice data meanwhile. {cure}",
    )


def _content(settings: Settings) -> Iterator[Finding]:
    if (folder := settings.content) is None:
        return
    if not folder.is_dir():
        yield Finding("content", State.FAILED, f"{folder} is not a folder. Correct MARGIN_CONTENT.")
        return
    try:
        tracks = load_tracks(folder)
        lessons = load_lessons(BUILT_IN, folder / "lessons")
    except ContentError as error:
        yield Finding("content", State.FAILED, f"Correct or remove {error}")
    else:
        yield Finding("content", State.OK, f"{len(tracks)} tracks, {len(lessons)} lessons in all.")


def _nearest(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if each.exists())


def _is_exposed(path: Path) -> bool:
    return os.name == "posix" and bool(path.stat().st_mode & 0o077)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _megabytes(size: int) -> str:
    return f"{size / 10**6:,.1f} MB"
