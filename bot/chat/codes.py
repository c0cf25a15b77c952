"""Codes that let a person in. Each is unguessable, good once, and expires."""

import re
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from bot import store
from bot.chat.platform import Platform
from bot.chat.reply import Button, Reply
from bot.chat.text import Text, code, lines
from bot.store.codes import Code, Purpose
from bot.store.database import Transaction
from bot.store.people import Person

# No letter or digit that looks like another. Sixteen of these hold 79 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 16
_SECRET = re.compile(rf"\W*([{_ALPHABET}]{{{_LENGTH}}})\W*")

LASTS = {Purpose.OWNER: timedelta(days=1), Purpose.INVITE: timedelta(days=7)}
_EFFECT = {
    Purpose.OWNER: "This code makes you the owner of this Margin: the one who invites others.",
    Purpose.INVITE: "This invite gives you your own Margin account. Your notes are never shown "
    "to other members.",
}
ACCEPT = "start.accept"
INVALID = "That code is mistyped, used or expired. Ask whoever gave it to you for a new one."


async def issue(db: Transaction, purpose: Purpose, person_id: int | None, now: datetime) -> str:
    secret = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    await store.codes.add(db, secret, purpose, person_id, now + LASTS[purpose])
    return secret


def read(text: str) -> str | None:
    match = _SECRET.fullmatch(text.lower())
    return match[1] if match else None


def how_to_use(secret: str, platforms: Iterable[Platform]) -> Text:
    return lines(code(f"/start {secret}"), *(platform.link(secret) for platform in platforms))


def offer(found: Code, secret: str) -> Reply:
    return Reply(_EFFECT[found.purpose], [Button("Accept", f"{ACCEPT} {secret}")])


async def redeem(db: Transaction, person: Person, found: Code) -> Person:
    await store.codes.spend(db, found)
    if found.purpose is Purpose.OWNER:
        return await store.people.change(db, person, owner=True)
    return person
