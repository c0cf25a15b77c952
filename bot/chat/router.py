"""A message comes in and a reply goes out, by this one path for every platform."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from bot import store
from bot.chat import lobby, reach
from bot.chat.door import Admitted, Door
from bot.chat.message import Address, Gesture, Message
from bot.chat.platform import DeliveryError, MenuItem, Responder
from bot.chat.reply import Reply
from bot.chat.room import Change
from bot.chat.route import name, route
from bot.chat.turn import Resources, Turn
from bot.store.accounts import Account
from bot.store.database import Transaction
from bot.store.prompts import Asked
from bot.worker import WorkerError

log = logging.getLogger(__name__)

_APOLOGY = "Sorry, that went wrong on my side, and it was not saved. Please try again."
# No platform holds a message for longer than this, and a shorter wait than that is clock drift.
_LONGEST_WAIT, _SHORTEST_WAIT = timedelta(hours=25), timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class _Outcome:
    replies: Sequence[Reply] = ()
    account: Account | None = None
    # The prompts opened, by the index of the reply that asks.
    asked: dict[int, Asked] = field(default_factory=dict)


class Router:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._door = Door(resources)
        self._speaking = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    @property
    def menu(self) -> Sequence[MenuItem]:
        return [command.menu_item for command in self._resources.registry.commands.values()]

    async def receive(self, message: Message, responder: Responder) -> None:
        try:
            async with self._resources.database.transaction() as db:
                outcome = await self._handle(db, message, responder)
        except WorkerError as error:
            outcome = _Outcome([Reply(str(error))])
        except Exception:
            log.exception("A message on %s failed", message.sender.platform)
            outcome = _Outcome([Reply(_APOLOGY)])

        who = (message.sender.platform, message.sender.user)
        try:
            # One person's replies leave in the order of their messages.
            async with self._speaking.setdefault(who, asyncio.Lock()):
                await self._say(outcome, message, responder)
        except DeliveryError as error:
            log.warning("A reply on %s was not delivered: %r", message.sender.platform, error)
        except Exception:
            log.exception("A reply on %s failed", message.sender.platform)

    async def notice(self, change: Change) -> None:
        async with self._resources.database.transaction() as db:
            await lobby.follow(db, change)

    async def suggest(self, sender: Address, command: str, typed: str) -> Sequence[str]:
        declared = self._resources.registry.commands[command]
        if declared.suggest is None:
            return [each for each in declared.examples if typed.casefold() in each.casefold()]
        async with self._resources.database.transaction() as db:
            if account := await store.accounts.find(db, sender.platform, sender.user):
                turn = await Turn.open(self._resources, db, account.person_id)
                return declared.suggest(turn, typed)
        return []

    async def _handle(self, db: Transaction, message: Message, responder: Responder) -> _Outcome:
        now, sender = self._resources.clock(), message.sender
        account = await store.accounts.find(db, sender.platform, sender.user)
        if message.room:
            met = await lobby.meet(self._resources, db, message, message.room, account)
            if isinstance(met, Reply):
                return _Outcome([met])
            if met:
                account, message = met.account, met.message
        if account is None:
            knocked = await self._door.knock(db, message, now)
            if not isinstance(knocked, Admitted):
                return _Outcome([knocked] if knocked else [])
            account, message = knocked.account, knocked.message
        event = message.event and name(message, message.event)
        if event and await store.receipts.has(db, event):
            return _Outcome()

        turn = await Turn.open(self._resources, db, account.person_id, _sent_at(message, now))
        turn.responder, turn.upload = responder, message.upload
        turn.room, turn.account = message.room, account
        if message.id and message.gesture is not Gesture.PRESSED:
            turn.token = name(message, message.id)
        replies = await route(turn, message)
        if event:
            # Only now: a handler may commit before its effect, and a refusal rolls back.
            await store.receipts.add(db, event, now)
        return await self._prepare(turn, account, message, replies)

    async def _prepare(
        self, turn: Turn, account: Account, message: Message, replies: Sequence[Reply]
    ) -> _Outcome:
        db, person, now, sender = turn.db, turn.person, turn.now, message.sender
        account, notices = await reach.heard_from(turn, account, message)
        sealed, asked = [], {}
        for index, reply in enumerate([*notices, *replies]):
            sealed.append(await self._resources.seal.close(db, person.id, sender, reply))
            if prompt := reply.prompt:
                asked[index] = await store.prompts.add(
                    db, person.id, prompt.line, prompt.label, now + prompt.lasts
                )
        return _Outcome(sealed, account, asked)

    async def _say(self, outcome: _Outcome, message: Message, responder: Responder) -> None:
        for index, reply in enumerate(outcome.replies):
            sent = await responder.send(reply)
            if asked := outcome.asked.get(index):
                async with self._resources.database.transaction() as db:
                    await store.prompts.tie(db, asked, (name(message, each) for each in sent.ids))
        if outcome.account:
            await reach.prove(self._resources, outcome.account, responder)


def _sent_at(message: Message, now: datetime) -> datetime | None:
    if message.sent_at and _SHORTEST_WAIT < now - message.sent_at < _LONGEST_WAIT:
        return message.sent_at
    return None
