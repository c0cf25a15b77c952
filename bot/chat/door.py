"""Who gets in. Nothing about a stranger is stored until they accept a code."""

from dataclasses import dataclass, replace
from datetime import datetime

from cachetools import LRUCache, TTLCache

from bot import store
from bot.chat import codes, requests
from bot.chat.message import Address, Gesture, Message
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Resources, Turn
from bot.settings import Settings
from bot.store.accounts import Account
from bot.store.codes import Code, Purpose
from bot.store.database import Transaction
from bot.store.roster import Removal

REPLAY = "replay"
# Whoever can use these is sitting at the bot's own machine.
LOCAL_PLATFORMS = ("terminal", REPLAY)

_REFUSAL = (
    "Hello. This Margin is by invitation only, so I can't help you yet, and I have kept nothing "
    "about you. If you have a code, send /start CODE."
)
_REMOVED = "The owner has removed you from this Margin. Only a new invite from them lets you in."
_ASK_ERASE, _ERASE = "door.ask", "door.erase"
_EXPORT = Button("Export my history", "data.export")
# The owner's own codes, which admit whoever holds them.
_ADMITTING = (Purpose.OWNER, Purpose.INVITE)
_HOUR = 3600

Who = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Admitted:
    account: Account
    # What they are taken to have said.
    message: Message


class Door:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._refused: TTLCache[tuple[Who, str], bool] = TTLCache(10_000, 24 * _HOUR)
        self._offered: TTLCache[Who, str] = TTLCache(10_000, _HOUR)
        self._guesses: LRUCache[Who, datetime] = LRUCache(10_000)

    async def knock(
        self, db: Transaction, message: Message, now: datetime
    ) -> Admitted | Reply | None:
        """None is silence, for a stranger who has already had their refusal."""
        answer = await self._answer(db, message, now)
        if isinstance(answer, Reply):
            buttons = [self._resources.seal.button(message.sender, b) for b in answer.buttons]
            return replace(answer, buttons=buttons)
        # They are in, whatever becomes of their first message.
        await db.commit()
        return answer

    async def _answer(
        self, db: Transaction, message: Message, now: datetime
    ) -> Admitted | Reply | None:
        sender, who = message.sender, _who(message)
        removed = await store.roster.removal(db, *who)
        if not removed and is_open(self._resources.settings, sender.platform):
            return Admitted(await _enrol(db, sender, message.sender_name, now), message)

        if message.gesture is Gesture.PRESSED:
            line = self._resources.seal.check(sender, message.text) or ""
            name, _, secret = line.partition(" ")
            if name in (codes.ACCEPT, codes.ACCEPT_BUDDY, codes.ACCEPT_LINK):
                self._offered.pop(who, None)
                return await _accept(db, message, secret, removed, now)
            if removed and name == _EXPORT.line:
                return await self._export(db, removed)
            if removed and name in (_ASK_ERASE, _ERASE):
                return await _erase(db, removed, confirmed=name == _ERASE)
        elif removed and message.text.casefold().split() == ["/settings", "export"]:
            return await self._export(db, removed)
        elif shown := _code_in(message.text):
            return await self._offer(db, who, shown, removed, now)
        elif COMMAND_LINE.fullmatch(message.text.strip()) and who in self._offered:
            # Someone who was told what their invite does, and carries on, has said yes.
            answer = await _accept(db, message, self._offered.pop(who), removed, now)
            return replace(answer, message=message) if isinstance(answer, Admitted) else answer

        if purpose := await store.requests.made_by(db, *who, now):
            return Reply(requests.WAITING[purpose])
        return self._once(who, _put_out(removed) if removed else Reply(_REFUSAL))

    async def _offer(
        self, db: Transaction, who: Who, shown: str, removed: Removal | None, now: datetime
    ) -> Reply | None:
        clear_at = self._guesses.get(who)
        if not codes.may_guess(clear_at, now):
            return Reply(codes.TOO_MANY)
        secret = codes.read(shown)
        if not secret or not (found := await store.codes.find(db, secret, now)):
            self._guesses[who] = codes.after_wrong_guess(clear_at, now)
            return Reply(codes.INVALID)
        if found.purpose in _ADMITTING:
            self._offered[who] = secret
        elif removed:
            return _put_out(removed)
        elif found.purpose is Purpose.LINK and found.person_id:
            maker = await store.people.get(db, found.person_id)
            if not may_link(maker.platform, who[0]):
                return Reply(codes.SAME_PLATFORM)
        return await codes.offer(db, found, secret)

    async def _export(self, db: Transaction, removed: Removal) -> Reply:
        if removed.person_id is None:
            return _put_out(removed)
        turn = await Turn.open(self._resources, db, removed.person_id)
        try:
            (files,) = await self._resources.registry.run(turn, _EXPORT.line)
        except RefusalError as refusal:
            return refusal.reply
        return files

    def _once(self, who: Who, refusal: Reply) -> Reply | None:
        if (key := (who, str(refusal.text))) in self._refused:
            return None
        self._refused[key] = True
        return refusal


def is_open(settings: Settings, platform: str) -> bool:
    return platform in LOCAL_PLATFORMS or settings.access == "open"


def may_link(one: str, other: str) -> bool:
    """Whether accounts on these platforms can be one person's. A replay has only the one."""
    return one != other or one == REPLAY


async def admit(db: Transaction, sender: Address, name: str, now: datetime) -> Account | None:
    """The sender's account, on a new person if they have none. None if they were removed."""
    if account := await store.accounts.find(db, sender.platform, sender.user):
        return account
    if await store.roster.removal(db, sender.platform, sender.user):
        return None
    return await _enrol(db, sender, name, now)


async def _enrol(db: Transaction, sender: Address, name: str, now: datetime) -> Account:
    person = await store.people.add(db, sender.platform, now)
    # So that the owner's part can be rehearsed too.
    if sender.platform == REPLAY and not await store.people.owners(db):
        await store.people.change(db, person, owner=True)
    return await store.accounts.add(db, person.id, sender.platform, sender.user, name)


async def _accept(
    db: Transaction, message: Message, secret: str, removed: Removal | None, now: datetime
) -> Admitted | Reply:
    sender, name = message.sender, message.sender_name
    found = await store.codes.find(db, secret, now)
    if found is None:
        purpose = await store.requests.made_by(db, *_who(message), now)
        return Reply(requests.WAITING[purpose] if purpose else codes.INVALID)
    if found.purpose in _ADMITTING:
        account = await _let_in(db, message, found, removed, now)
        return Admitted(account, replace(message, text="/start", gesture=Gesture.TYPED))
    if removed:
        return _put_out(removed)
    if found.purpose is Purpose.LINK:
        return await requests.to_link(db, found, sender, name, now)
    if found.person_id in await store.people.owners(db):
        # The same press, now a member's, makes them buddies.
        return Admitted(await _enrol(db, sender, name, now), message)
    return await requests.to_join(db, found, sender, name, now)


async def _let_in(
    db: Transaction, message: Message, code: Code, removed: Removal | None, now: datetime
) -> Account:
    if removed:
        await store.roster.lift(db, removed)
    if removed and removed.person_id:
        name = message.sender_name
        account = await store.accounts.add(db, removed.person_id, *_who(message), name)
        await store.accounts.choose(db, account)
    else:
        account = await _enrol(db, message.sender, message.sender_name, now)
    await codes.redeem(db, await store.people.get(db, account.person_id), code)
    return account


def _put_out(removed: Removal) -> Reply:
    if removed.person_id is None:
        return Reply(_REMOVED)
    return Reply(
        f"{_REMOVED} Your history is kept for that day, and nobody can read it here.",
        [_EXPORT, Button("Erase my history", _ASK_ERASE)],
    )


async def _erase(db: Transaction, removed: Removal, *, confirmed: bool) -> Reply:
    if removed.person_id and not confirmed:
        question = "Erase all your wins, notes and plans? That cannot be undone."
        return Reply(question, [_EXPORT, Button("Erase for good", _ERASE)])
    if removed.person_id:
        await store.erasure.erase(db, removed.person_id)
    return Reply("Your history is erased. I keep only that this account was removed.")


def _code_in(text: str) -> str | None:
    typed = COMMAND_LINE.fullmatch(text.strip())
    if typed and typed["name"].casefold() == "start":
        return typed["argument"]
    return codes.read(text)


def _who(message: Message) -> Who:
    return message.sender.platform, message.sender.user
