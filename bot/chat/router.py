"""A message comes in and a reply goes out, by this one path for every platform."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from weakref import WeakValueDictionary

from bot import store
from bot.chat import lobby, reach
from bot.chat.door import Admitted, Door
from bot.chat.flood import Floodgate
from bot.chat.message import Address, Gesture, Message
from bot.chat.pacer import Pacer
from bot.chat.parking import Parking
from bot.chat.platform import DeliveryError, MenuItem, Responder
from bot.chat.reply import Reply
from bot.chat.room import Change
from bot.chat.route import name, route
from bot.chat.turn import Resources, Turn
from bot.store.accounts import Account
from bot.store.database import Transaction, UnavailableError
from bot.store.prompts import Asked
from bot.worker import WorkerError

log = logging.getLogger(__name__)

_BROKE = "Sorry, that went wrong on my side"
_NO_STORAGE = "Sorry, I can't write to my storage at the moment"
_NO_LIMIT = Pacer()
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
        self._floodgate = Floodgate()
        self._speaking = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    @property
    def menu(self) -> Sequence[MenuItem]:
        return [command.menu_item for command in self._resources.registry.commands.values()]

    async def receive(self, message: Message, responder: Responder) -> None:
        refusal = self._floodgate.refusal(message, self._resources.clock())
        if refusal == []:
            return
        who = (message.sender.platform, message.sender.user)
        async with Parking(self._resources.database, message, responder) as parking:
            outcome = _Outcome(refusal) if refusal else await self._attempt(message, parking)
            try:
                # One person's replies leave in the order of their messages.
                async with self._speaking.setdefault(who, asyncio.Lock()):
                    await parking.finish_showing()
                    await self._say(outcome, message, responder)
            except DeliveryError as error:
                log.warning("A reply on %s was not delivered: %r", message.sender.platform, error)
            except Exception:
                log.exception("A reply on %s failed", message.sender.platform)

    async def unfinished(self, platform: str) -> Sequence[str]:
        async with self._resources.database.transaction() as db:
            return await store.parked.to_resume(db, platform)

    async def notice(self, change: Change) -> None:
        async with self._resources.database.transaction() as db:
            await lobby.follow(db, change)

    async def suggest(self, sender: Address, command: str, typed: str) -> Sequence[str]:
        declared = self._resources.registry.commands[command]
        if not (declared.suggest and self._floodgate.may_complete(sender, self._resources.clock())):
            return [each for each in declared.examples if typed.casefold() in each.casefold()]
        async with self._resources.database.transaction() as db:
            if account := await store.accounts.find(db, sender.platform, sender.user):
                turn = await Turn.open(self._resources, db, account.person_id)
                return declared.suggest(turn, typed)
        return []

    async def _attempt(self, message: Message, responder: Responder) -> _Outcome:
        db = self._resources.database.transaction()
        try:
            async with self._floodgate.serving(message, responder) as rationed, db:
                return await db.carry(self._handle(db, message, rationed))
        except WorkerError as error:
            return _Outcome([Reply(f"{error} {'' if db.saved else 'Nothing was saved.'}".strip())])
        except UnavailableError as error:
            log.error("The database cannot be written (%s). Try `margin doctor`.", error)
            return _Outcome([_apology(_NO_STORAGE, db)])
        except Exception:
            log.exception("A message on %s failed", message.sender.platform)
            return _Outcome([_apology(_BROKE, db)])

    async def _handle(self, db: Transaction, message: Message, responder: Responder) -> _Outcome:
        now, sender = self._resources.clock(), message.sender
        account = await store.accounts.find(db, sender.platform, sender.user)
        if message.room:
            met = await lobby.meet(self._resources, db, message, message.room, account)
            if isinstance(met, Reply):
                if account is None:
                    self._floodgate.turned_away(sender)
                return _Outcome([met])
            if met:
                account, message = met.account, met.message
        if account is None:
            knocked = await self._door.knock(db, message, now)
            if not isinstance(knocked, Admitted):
                self._floodgate.turned_away(sender)
                return _Outcome([knocked] if knocked else [])
            account, message = knocked.account, knocked.message
            # Their admission is no part of what they asked for.
            db.saved = False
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
        pacer = self._resources.pacers[message.sender.platform] if message.metered else _NO_LIMIT
        for index, reply in enumerate(outcome.replies):
            sent = await pacer.reply(partial(responder.send, reply), 1 + len(reply.files))
            if asked := outcome.asked.get(index):
                ids = [name(message, each) for each in sent.ids]
                # The question is open without this, and the other replies must still go.
                with suppress(UnavailableError):
                    async with self._resources.database.transaction() as db:
                        await store.prompts.tie(db, asked, ids)
        if outcome.account:
            await reach.prove(self._resources, outcome.account, responder)


def _apology(cause: str, db: Transaction) -> Reply:
    if db.saved:
        return Reply(f"{cause}. Some of it was saved first, so have a look before you try again.")
    return Reply(f"{cause}, and it was not saved. Please try again in a moment.")


def _sent_at(message: Message, now: datetime) -> datetime | None:
    if message.sent_at and _SHORTEST_WAIT < now - message.sent_at < _LONGEST_WAIT:
        return message.sent_at
    return None
