from contextlib import asynccontextmanager

import pytest

from bot import store
from bot.chat.turn import Turn


@pytest.fixture
def my_turn(me, bot):
    """For the functions that other commands call."""

    @asynccontextmanager
    async def opened():
        resources, now = bot.app.resources, bot.clock.now
        async with resources.database.transaction() as db:
            yield Turn(resources, db, await store.people.get(db, 1), now, now)

    return opened
