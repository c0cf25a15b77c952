"""People talking to the real terminal platform, with its screen recorded."""

from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.chat.message import Address, Gesture, Message
from bot.platforms.local import Screen
from bot.platforms.terminal import Terminal
from tests.doubles.chat import Chat
from tests.doubles.shown import Shown, ShownButton


class RecordedTerminal(Terminal):
    def __init__(self, files, shown):
        super().__init__(files)
        self._console.quiet = True
        self._shown = shown

    async def listen(self):
        """Lines come from the test, not from standard input."""

    def show(self, person, reply, files):
        super().show(person, reply, files)
        buttons = tuple(ShownButton(each.label, each.line) for each in reply.buttons)
        saved = {path.name: path.read_bytes() for path in files}
        self._shown[person].append(Shown("", str(reply.text), buttons, saved))

    async def send(self, to, reply, *rest):
        sent = await super().send(to, reply, *rest)
        self._shown[to.user][-1] = replace(self._shown[to.user][-1], id=sent.ids[0])
        return sent


class TerminalChat(Chat):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._shown = defaultdict(list)

    def new_platform(self):
        return RecordedTerminal(self._folder, self._shown)

    async def type(self, person, text):
        await self.platform.enter(person, text)

    async def press(self, person, button, room=None):
        sender = Address(self.platform.name, person, person)
        message = Message(sender, button.payload, Gesture.PRESSED, person, room=room)
        await self.platform.inbox.receive(message, Screen(self.platform, sender))

    async def upload(self, person, name, data, caption=""):
        assert not caption, "The terminal sends a file by itself."
        path = self._folder / name
        path.write_bytes(data)
        await self.type(person, f":send {path}")

    def room(self, name):
        return LocalRoom(self, self.platform.room(name))

    def shown(self, person):
        return list(self._shown[person])


class LocalRoom:
    def __init__(self, chat, room):
        self._chat, self._room = chat, room

    async def type(self, person, text):
        await self._chat.platform.enter(person, text, self._room)

    async def press(self, person, button):
        await self._chat.press(person, button, self._room)

    async def leave(self, person):
        await self._chat.platform.leave(person, self._room)

    def shown(self):
        return self._chat.shown(self._room.chat)


@asynccontextmanager
async def terminal_chat(now=None):
    with TemporaryDirectory() as folder:
        chat = TerminalChat(Path(folder))
        try:
            yield chat
        finally:
            await chat.stop()
