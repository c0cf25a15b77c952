"""The steps by which people come to know each other."""

import re

from bot.chat import codes
from bot.store.codes import Purpose


def code_in(heard):
    return re.search(r"/start (\w{16})", heard.text)[1]


async def owner_code(bot):
    async with bot.app.resources.database.transaction() as db:
        return await codes.issue(db, Purpose.OWNER, None, bot.clock.now)


async def accept(person, code):
    await person.say(f"/start {code}")
    return await person.tap("Accept")


async def buddy_code(person):
    return code_in(await person.say("/settings buddy invite"))


async def befriend(person, name, platform=None):
    """A new buddy, in Berlin."""
    buddy = person.bot.person(name, platform)
    await accept(buddy, await buddy_code(person))
    await buddy.say("/settings zone Berlin")
    await person.wait()
    return buddy
