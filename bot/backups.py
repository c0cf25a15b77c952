"""Backups: by hand, once a day, and back again."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.errors import OperatorError
from bot.home import occupy
from bot.settings import Settings
from bot.store import backups

SAFETY_COPIES_LAST = timedelta(days=30)
_DRAFTS_LAST = timedelta(hours=1)

log = logging.getLogger(__name__)


async def back_up(settings: Settings, target: Path) -> None:
    if _taken(target):
        raise OperatorError(f"{target} exists already. Name a new file.")
    await backups.copy(settings.database, target)


async def restore(settings: Settings, source: Path) -> Path | None:
    """Returns where the replaced database is kept."""
    with occupy(settings.home):
        return await backups.restore(source, settings.database, datetime.now(UTC))


async def rotate(settings: Settings, now: datetime) -> None:
    """Make today's backup unless it exists. Old ones go only once it does."""
    folder = backups.folder(settings.database)
    today = folder / f"daily-{now:%Y-%m-%d}.db"
    if settings.backups and not today.exists():
        folder.mkdir(mode=0o700, exist_ok=True)
        await backups.copy(settings.database, today)
        log.info("Backed up to %s", today)
    if settings.backups:
        # By number and not by age, so that a wrong clock cannot take them all.
        for path in [each for each in dailies(settings) if each != today][settings.backups - 1 :]:
            path.unlink()
    for pattern, lasts in (
        ("before-*", SAFETY_COPIES_LAST),
        (f".*{backups.PARTIAL}*", _DRAFTS_LAST),
    ):
        for path in folder.glob(pattern):
            if path.stat().st_mtime < (now - lasts).timestamp():
                path.unlink()


def dailies(settings: Settings) -> list[Path]:
    """Newest first."""
    return sorted(backups.folder(settings.database).glob("daily-????-??-??.db"), reverse=True)


def _taken(path: Path) -> bool:
    with backups.explained(path):
        return path.exists()
