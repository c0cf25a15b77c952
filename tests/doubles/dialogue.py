"""The whole bot on a real database and a simulated clock, and people to talk to it."""

from calendar import day_abbr
from contextlib import AsyncExitStack
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.app import open_app
from bot.script import SimulatedClock
from tests.doubles.discord import discord_chat
from tests.doubles.telegram import telegram_chat
from tests.doubles.terminal import terminal_chat
from tests.doubles.worker import ThreadWorker

CHATS = {"terminal": terminal_chat, "telegram": telegram_chat, "discord": discord_chat}
MONDAY_NOON = datetime(2027, 3, 1, 11, tzinfo=UTC)  # in Berlin


class Heard(list):
    """Messages from the bot. `"words" in heard` looks through their text."""

    @property
    def text(self):
        return "\n".join(each.text for each in self)

    @property
    def labels(self):
        return [button.label for each in self for button in each.buttons]

    @property
    def files(self):
        return {name: data for each in self for name, data in each.files.items()}

    def button(self, label):
        """As `:tap` chooses: in the newest message that has one, the shortest label that fits."""
        for shown in reversed(self):
            if fits := [b for b in shown.buttons if label.casefold() in b.label.casefold()]:
                return min(fits, key=lambda button: len(button.label))
        raise AssertionError(f"No button {label!r} in {self!r}")

    def having(self, words):
        return Heard(each for each in self if words in each.text)

    def offering(self, label):
        return Heard(each for each in self if label in Heard([each]).labels)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return "\n".join(f"{each.text} {Heard([each]).labels}" for each in self) or "(silence)"


class Bot:
    def __init__(self, settings, stack):
        self.settings = settings
        self.clock = SimulatedClock(MONDAY_NOON)
        self.worker = ThreadWorker()
        self.chats = {}
        self._stack = stack
        self._running = AsyncExitStack()

    async def start(self, *platforms):
        """Also a restart, after which only the database and the chats' histories remain."""
        await self.stop()
        for name in platforms:
            self.chats[name] = await self._stack.enter_async_context(CHATS[name](self.clock))
        opening = open_app(self.settings, self.clock, self.worker)
        self.app = await self._running.enter_async_context(opening)
        self.dispatchers = [
            await self.app.attach(await chat.boot(self.app.router)) for chat in self.chats.values()
        ]

    async def stop(self):
        for chat in self.chats.values():
            await chat.stop()
        await self._running.aclose()

    async def restart(self, **settings):
        self.settings = self.settings.model_copy(update=settings)
        await self.start()

    async def advance(self, until):
        await self.clock.advance(until, self.app, *self.dispatchers)

    async def query(self, sql, *values):
        async with self.app.resources.database.transaction() as db:
            return [tuple(row) for row in await db.run(sql, *values)]

    def room(self, name, platform=None, **where):
        return Room(self, self.chats[platform or next(iter(self.chats))].room(name, **where))

    def person(self, name, platform=None):
        return Person(self, self.chats[platform or next(iter(self.chats))], name)


class Room:
    """A place where people read along. Each step returns what the person was told privately."""

    def __init__(self, bot, driver):
        self.bot, self.driver = bot, driver

    @property
    def history(self):
        return Heard(self.driver.shown())

    @property
    def last(self):
        return Heard(self.history[-1:])

    async def say(self, person, text):
        return await self._step(person, self.driver.type(person.name, text))

    async def tap(self, person, label):
        return await self.press(person, self.history.button(label))

    async def press(self, person, button):
        return await self._step(person, self.driver.press(person.name, button))

    async def _step(self, person, step):
        heard = await person.hearing(step)
        await person.wait()
        return heard


class Person:
    """Each step returns what the bot sent this person during it."""

    def __init__(self, bot, chat, name):
        self.bot, self.chat, self.name = bot, chat, name
        self.zone = ZoneInfo("Europe/Berlin")

    @property
    def history(self):
        return Heard(self.chat.shown(self.name))

    async def hearing(self, step):
        before = len(self.history)
        await step
        return Heard(self.history[before:])

    async def say(self, text):
        return await self.hearing(self.chat.type(self.name, text))

    async def tap(self, label):
        return await self.press(self.history.button(label))

    async def press(self, button):
        return await self.hearing(self.chat.press(self.name, button))

    async def send(self, name, data, caption=""):
        return await self.hearing(self.chat.upload(self.name, name, data, caption))

    async def reply(self, shown, text):
        return await self.hearing(self.chat.reply(self.name, shown, text))

    async def edit(self, text):
        return await self.hearing(self.chat.edit(self.name, text))

    async def move_to(self, zone):
        self.zone = ZoneInfo(zone)
        return await self.say(f"/settings zone {zone}")

    async def until(self, when):
        return await self.hearing(self.bot.advance(self.moment(when)))

    async def wait(self, **length):
        return await self.hearing(self.bot.advance(self.bot.clock.now + timedelta(**length)))

    async def down_until(self, when):
        await self.bot.stop()
        self.bot.clock.now = self.moment(when)
        await self.bot.start()
        return await self.wait()

    def moment(self, when):
        """`2027-03-14 02:00`, or the next `Wed 20:00` or `20:00`, on this person's clock."""
        if "-" in when:
            return datetime.fromisoformat(when).replace(tzinfo=self.zone).astimezone(UTC)
        *weekday, at = when.split()
        today = self.bot.clock.now.astimezone(self.zone).date()
        for day in (today + timedelta(days=ahead) for ahead in range(8)):
            moment = datetime.combine(day, time.fromisoformat(at), self.zone).astimezone(UTC)
            if moment > self.bot.clock.now and weekday in ([], [day_abbr[day.weekday()]]):
                return moment
        raise AssertionError(when)
