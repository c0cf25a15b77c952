"""Whether unasked messages can reach a person, and telling them things unasked."""

import secrets
from datetime import datetime
from functools import partial

from bot import store
from bot.chat.message import Address, Message
from bot.chat.platform import Responder, UnreachableError, unpaced
from bot.chat.reply import Kind, Reply
from bot.chat.turn import Resources, Turn
from bot.store.accounts import Account
from bot.store.database import Transaction

_HELLO = Reply("Margin here. This is where your nudges will arrive.", kind=Kind.NOTICE)
_REOPENED = Reply(
    "My messages could not reach you for a while, so I stopped sending them. They are back on, "
    "and all your wins are here.",
    kind=Kind.NOTICE,
)
_CLOSED = Reply(
    "I can't send you a direct message, so no nudge will reach you. Unblock me, or allow direct "
    "messages in the privacy settings of a server we share. Then send any command.",
    kind=Kind.NOTICE,
)
_AWAKE = Reply("Good to hear from you. Your nudges are back on.", kind=Kind.NOTICE)


async def tell(
    db: Transaction,
    person_id: int,
    reply: Reply,
    at: datetime,
    *,
    about: int | None = None,
    tie: int | None = None,
    win: int | None = None,
    awaited: bool = False,
    on: str | None = None,
) -> None:
    """Have the dispatcher bring someone else a reply's words and buttons, as a notice.

    It is dropped if the person that it is `about`, the buddies' `tie` or the `win` goes first.
    Unless it is `awaited`, it comes only in the hearer's daytime, and a pause drops it.
    It goes where their nudges do, or else `on` the platform named.
    """
    notice = await store.notices.add(
        db,
        str(reply.text),
        [(button.label, button.line) for button in reply.buttons],
        person_id=person_id,
        about_id=about,
        tie_id=tie,
        win_id=win,
        awaited=awaited,
        made_at=at,
    )
    await store.alarms.notify(db, person_id, notice.id, at, at, on)


async def heard_from(turn: Turn, account: Account, message: Message) -> tuple[Account, list[Reply]]:
    """Any contact ends a silence, and one through the private chat shows that it is open."""
    notices = [_AWAKE] if turn.person.quiet and not turn.person.paused(turn.now) else []
    ignored = 0 if turn.person.quiet else turn.person.ignored
    await turn.change(unanswered=0, silent_since=None, quiet=False, ignored=ignored)

    changes: dict[str, object] = {"name": message.sender_name or account.name}
    if message.sender.chat:
        changes |= {"chat": message.sender.chat, "reachable": True}
        if account.chat and not account.reachable:
            notices = [_REOPENED]
    return await store.accounts.change(turn.db, account, **changes), notices


async def prove(resources: Resources, account: Account, responder: Responder) -> None:
    """No platform says whether a private message would arrive, so send a real one."""
    if account.chat and account.reachable:
        return
    to = Address(account.platform, account.user, account.chat)
    platform = resources.platforms[account.platform]
    greeting = _REOPENED if account.chat else _HELLO
    try:
        send = partial(platform.send, to, greeting, secrets.token_hex(8), unpaced)
        sent = await resources.pacers[platform.name].reply(send)
    except UnreachableError:
        sent = None
    async with resources.database.transaction() as db:
        chat = sent.chat if sent else account.chat
        await store.accounts.change(db, account, chat=chat, reachable=sent is not None)
    if sent is None:
        await responder.send(_CLOSED)
