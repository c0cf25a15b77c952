"""Binds a button to the account or the group that it was sent to."""

import hmac
from base64 import urlsafe_b64encode
from dataclasses import replace

from bot import store
from bot.chat.message import Address
from bot.chat.reply import Button, RefusalError, Reply
from bot.store.database import Transaction
from bot.store.groups import Group

PAYLOAD_BYTES = 64
_TAG = 8
_LONG = "#"
# A member's line comes after this sign, their id and a space.
_WHOSE = "@"


class Seal:
    """A payload is a 48-bit tag, then whose it is, then the line or its number in the store."""

    def __init__(self, key: bytes) -> None:
        # A copy of this is half the work of keying anew.
        self._keyed = hmac.new(key, digestmod="sha256")

    async def close(self, db: Transaction, person_id: int, to: Address, reply: Reply) -> Reply:
        buttons, whose = [], _mark(person_id)
        for button in reply.buttons:
            line = button.line
            if len(line.encode()) > PAYLOAD_BYTES - _TAG - len(whose):
                line = f"{_LONG}{await store.lines.keep_long(db, person_id, line)}"
            buttons.append(Button(button.label, self._payload(to, whose + line)))
        return replace(reply, buttons=buttons) if buttons else reply

    async def open(self, db: Transaction, person_id: int, sender: Address, payload: str) -> str:
        line = self.check(sender, payload)
        if not line:
            raise RefusalError("That button is not one of yours. /help shows what you can do.")
        if not line.startswith(_LONG):
            return line
        if kept := await store.lines.long(db, person_id, int(line.removeprefix(_LONG))):
            return kept
        raise RefusalError("That button has lapsed. /help shows what you can do.")

    def button(self, to: Address | Group, button: Button) -> Button:
        return Button(button.label, self._payload(to, button.line))

    def check(self, sender: Address | Group, payload: str) -> str | None:
        line = payload[_TAG:]
        if not hmac.compare_digest(payload.encode(), self._payload(sender, line).encode()):
            return None
        return line.partition(" ")[2] if line.startswith(_WHOSE) else line

    def inherited(self, person_id: int, payload: str) -> bool:
        """Whether it was made for the person that this account was before, as before a link."""
        line = payload[_TAG:]
        return line.startswith(_WHOSE) and not line.startswith(_mark(person_id))

    def _payload(self, owner: Address | Group, line: str) -> str:
        # A group is known by its row, which outlives a move to another chat.
        who = (
            f"group\n{owner.id}" if isinstance(owner, Group) else f"{owner.platform}\n{owner.user}"
        )
        signed = self._keyed.copy()
        signed.update(f"{who}\n{line}".encode())
        return urlsafe_b64encode(signed.digest())[:_TAG].decode() + line


def _mark(person_id: int) -> str:
    return f"{_WHOSE}{person_id:x} "
