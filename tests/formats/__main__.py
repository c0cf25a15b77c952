"""Writes the fixtures of the current format: `make formats`. Those of earlier formats stay."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.platforms.replay import Replay
from bot.script import play
from bot.settings import Settings
from bot.store.database import open_database
from bot.store.schema import MIGRATIONS
from tests.formats import kept

# Public, like everything else in a fixture.
KEY = bytes(32)


async def live(settings):
    """Returns the last button of each label that `me` was sent."""
    async with open_database(settings.database) as database, database.transaction() as db:
        await db.run("UPDATE seal SET key = ?", KEY)
    script = Path(__file__).with_name("life.txt").read_text("utf-8")
    with patch.object(Replay, "show") as show:
        await play(script, settings, settings.home, print, as_json=True)
    replies = [reply for (person, reply, _), _ in show.call_args_list if person == "me"]
    assert not [reply for reply in replies if "Sorry, that" in str(reply.text)]
    return {button.label: button.line for reply in replies for button in reply.buttons}


def main():
    dump = kept.dump_of(len(MIGRATIONS))
    with TemporaryDirectory() as home:
        settings = Settings(_env_file=None, home=home, download=False)
        buttons = asyncio.run(live(settings))
        with closing(sqlite3.connect(settings.database)) as db:
            statements = [*db.iterdump(), f"PRAGMA user_version = {len(MIGRATIONS)};"]
    for path, text in {
        dump: "\n".join(statements),
        kept.buttons_of(dump): json.dumps(buttons, indent=2, ensure_ascii=False),
        kept.ACTIONS: "\n".join(kept.signatures()),
    }.items():
        path.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
