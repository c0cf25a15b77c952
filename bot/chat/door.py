"""Who gets in. Nothing about a stranger is stored until they do."""

from dataclasses import dataclass, replace
from datetime import datetime

from cachetools import TTLCache

from bot import store
from bot.chat import codes
from bot.chat.message import Address, Gesture, Message
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Reply
from bot.chat.turn import Resources
from bot.store.accounts import Account
from bot.store.codes import Code
from bot.store.database import Transaction

# Whoever can use these is sitting at the bot's own machine.
LOCAL_PLATFORMS = ("terminal", "replay")

_REFUSAL = (
    "Hello. This Margin is by invitation only, so I can't help you yet, and I have kept nothing "
    "about you. If you have a code, send /start CODE."
)
_HOUR = 3600


@dataclass(frozen=True, slots=True)
class Admitted:
    account: Account
    # What they are taken to have said.
    message: Message


class Door:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._refused: TTLCache[tuple[str, str], bool] = TTLCache(10_000, 24 * _HOUR)
        self._offered: TTLCache[tuple[str, str], str] = TTLCache(10_000, _HOUR)

    async def knock(
        self, db: Transaction, message: Message, now: datetime
    ) -> Admitted | Reply | None:
        """None is silence, for a stranger who has already had their refusal."""
        sender = message.sender
        if sender.platform in LOCAL_PLATFORMS or self._resources.settings.access == "open":
            return await _admit(db, message, now)

        who = (sender.platform, sender.user)
        typed = COMMAND_LINE.fullmatch(message.text.strip())
        is_start = typed and typed["name"].casefold() == "start"
        shown = (typed and is_start and typed["argument"]) or codes.read(message.text)
        if shown and message.gesture is not Gesture.PRESSED:
            return await self._offer(db, message, shown, now)

        accepted = self._accepted(message)
        # Someone who was told what their code does, and carries on with a command, has said yes.
        secret = accepted or (self._offered.pop(who, None) if typed else None)
        if secret and (found := await store.codes.find(db, secret, now)):
            if accepted:
                message = replace(message, text="/start", gesture=Gesture.TYPED)
            return await _admit(db, message, now, found)
        if secret:
            return Reply(codes.INVALID)

        if who in self._refused:
            return None
        self._refused[who] = True
        return Reply(_REFUSAL)

    async def _offer(self, db: Transaction, message: Message, shown: str, now: datetime) -> Reply:
        secret = codes.read(shown)
        if not secret or not (found := await store.codes.find(db, secret, now)):
            return Reply(codes.INVALID)
        self._offered[message.sender.platform, message.sender.user] = secret
        offer = codes.offer(found, secret)
        buttons = [self._resources.seal.button(message.sender, each) for each in offer.buttons]
        return replace(offer, buttons=buttons)

    def _accepted(self, message: Message) -> str | None:
        if message.gesture is not Gesture.PRESSED:
            return None
        line = self._resources.seal.check(message.sender, message.text) or ""
        name, _, secret = line.partition(" ")
        return secret if name == codes.ACCEPT else None


async def admit(db: Transaction, sender: Address, name: str, now: datetime) -> Account | None:
    """The sender's account, on a new person if they have none. None if they were removed."""
    if account := await store.accounts.find(db, sender.platform, sender.user):
        return account
    if await store.members.removal(db, sender.platform, sender.user):
        return None
    person = await store.people.add(db, sender.platform, now)
    return await store.accounts.add(db, person.id, sender.platform, sender.user, name)


async def _admit(
    db: Transaction, message: Message, now: datetime, code: Code | None = None
) -> Admitted | None:
    account = await admit(db, message.sender, message.sender_name, now)
    if account is None:
        return None
    if code:
        await codes.redeem(db, await store.people.get(db, account.person_id), code)
    # They are in, whatever becomes of their first message.
    await db.commit()
    return Admitted(account, message)
