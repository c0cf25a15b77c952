"""A small inbox for testing a platform alone."""

import struct

from bot.chat.platform import DeliveryError, MenuItem
from bot.chat.reply import Reply

MENU = (
    MenuItem("done", "Log a win", "note", "What you did"),
    MenuItem("import", "Read a file", "name", "What to call it", takes_file=True),
    MenuItem("help", "List the commands", "", ""),
)


def png(width=800, height=600):
    """The beginning of a PNG, which is all that a platform reads."""
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


class RecordingInbox:
    """Keeps each message, awaits `before(message, responder)` if set, and sends `replies`."""

    menu = MENU

    def __init__(self):
        self.messages = []
        self.replies = [Reply("Noted.")]
        self.before = None
        self.suggestions = []
        # A Sent or a DeliveryError for each reply.
        self.outcomes = []
        self.changes = []

    async def receive(self, message, responder):
        self.messages.append(message)
        if self.before:
            await self.before(message, responder)
        for reply in self.replies:
            try:
                self.outcomes.append(await responder.send(reply))
            except DeliveryError as error:
                self.outcomes.append(error)

    async def unfinished(self, platform):
        return []

    async def notice(self, change):
        self.changes.append(change)

    async def suggest(self, sender, command, typed):
        return [each for each in self.suggestions if each.startswith(typed)]
