"""A bot in this process, with no chat library between it and the stage."""

import asyncio
from datetime import timedelta
from unittest.mock import patch

from bot.chat import flood
from bot.chat.message import Address, Gesture, Message, Upload
from bot.chat.platform import Sent
from bot.chat.room import Role, Room
from bot.platforms.local import Screen
from tests.benchmarks.service import Service


def unflooded():
    """The cast types faster than the flood limits allow. They still do their counting."""
    rate = flood.Rate(10**6, flood.MESSAGES.period)
    return patch.multiple(flood, MESSAGES=rate, FILES=rate)


async def dispatch(app, dispatchers):
    await app.wipe()
    for dispatcher in dispatchers:
        for slow in (False, True):
            await dispatcher.drain(slow)
            await dispatcher.settle()


class Direct(Service):
    """Both ends at once: a `Platform` to the bot, and a `Service` to the stage."""

    limit = rate = room_rate = None
    remembers_keys = timedelta(0)

    def __init__(self, name, inbox):
        super().__init__()
        self.name, self._inbox = name, inbox
        self.listening.set()

    async def send(self, to, reply, *_):
        buttons = ((each.label, each.line) for each in reply.buttons)
        self._arrive(int(to.user), str(reply.text), buttons, bool(reply.files))
        return Sent(to.user, [str(next(self._ids))])

    async def post(self, room, post, *_):
        await self.send(Address(self.name, room.chat), post.content)

    async def role(self, room, user):
        return Role.PRESENT

    def link(self, code):
        return None

    async def _hand_over(self, event):
        sender = Address(self.name, str(event.person), str(event.person))
        file, pressed = event.file, event.gesture is Gesture.PRESSED
        message = Message(
            sender,
            event.text,
            event.gesture,
            "Learner",
            file and Upload(file.name, 1, lambda: asyncio.to_thread(file.read_bytes)),
            id=None if pressed else str(self._latest[event.person]),
            room=event.room and Room(self.name, str(event.room), title="study"),
        )
        await self._inbox.receive(message, Screen(self, sender))
