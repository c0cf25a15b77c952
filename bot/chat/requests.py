"""Two codes need a second yes: a link its maker's, and a newcomer's buddy code the owner's."""

from datetime import datetime

from bot import store
from bot.chat import codes, reach
from bot.chat.message import Address
from bot.chat.reply import Button, Reply
from bot.chat.text import Text, bold
from bot.store.codes import Code, Purpose
from bot.store.database import Transaction
from bot.store.requests import Request

WAITING = {
    Purpose.BUDDY: "This Margin is by invitation, so its owner is being asked to let you in. I "
    "will write if they do, within a week. Until then I keep only your name and address here.",
    Purpose.LINK: "Now confirm on your other account, within ten minutes. I have written to it, "
    "and /settings link there asks too. Nothing is linked until then.",
}


async def to_link(
    db: Transaction,
    code: Code,
    sender: Address,
    name: str,
    now: datetime,
    merge: Text | None = None,
) -> Reply:
    request = await _lodge(db, code, sender, name, now)
    await reach.tell(db, request.person_id, link_question(request, merge), now, awaited=True)
    return Reply(WAITING[Purpose.LINK])


async def to_join(db: Transaction, code: Code, sender: Address, name: str, now: datetime) -> Reply:
    request = await _lodge(db, code, sender, name, now)
    question = await join_question(db, request)
    for owner in await store.people.owners(db):
        await reach.tell(db, owner, question, now, about=request.person_id)
    return Reply(WAITING[Purpose.BUDDY])


def link_question(request: Request, merge: Text | None) -> Reply:
    return Reply(
        codes.link_warning(request.title, merge),
        [
            Button("Confirm link", f"link.confirm {request.id}"),
            Button("Refuse", f"link.refuse {request.id}"),
        ],
    )


async def join_question(db: Transaction, request: Request) -> Reply:
    sponsor, *_ = await store.accounts.every(db, request.person_id)
    return Reply(
        bold(request.title) + f" asks to join this Margin, as a buddy of {sponsor.title}.",
        [
            Button("Approve", f"members.approve {request.id}"),
            Button("Decline", f"members.decline {request.id}"),
        ],
    )


async def _lodge(db: Transaction, code: Code, sender: Address, name: str, now: datetime) -> Request:
    await store.codes.spend(db, code)
    return await store.requests.add(
        db,
        code.purpose,
        person_id=code.person_id,
        platform=sender.platform,
        user=sender.user,
        chat=sender.chat,
        name=name,
        expires_at=now + codes.LASTS[code.purpose],
    )
