"""Codes that let a person in, pair buddies or link accounts: unguessable, good once, expiring."""

import re
import secrets
from collections.abc import Iterable
from datetime import datetime, timedelta

from bot import store
from bot.chat.platform import Platform
from bot.chat.reply import Button, Reply
from bot.chat.text import Text, bold, code, lines, paragraphs
from bot.store.codes import Code, Purpose
from bot.store.database import Transaction
from bot.store.people import Person

# No letter or digit that looks like another. Sixteen of these hold 79 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 16
_SECRET = re.compile(rf"\W*([{_ALPHABET}]{{{_LENGTH}}})\W*")
# So many wrong codes are let pass, and then one for each wait.
_FREE_GUESSES, _WAIT = 5, timedelta(minutes=10)

LASTS = {
    Purpose.OWNER: timedelta(days=1),
    Purpose.INVITE: timedelta(days=7),
    Purpose.BUDDY: timedelta(days=7),
    Purpose.LINK: timedelta(minutes=10),
}
_EFFECT = {
    Purpose.OWNER: "This code makes you the owner of this Margin: the one who invites others.",
    Purpose.INVITE: "This invite gives you your own Margin account. Your notes are never shown "
    "to other members.",
}
ACCEPT, ACCEPT_BUDDY, ACCEPT_LINK = "start.accept", "buddy.accept", "link.accept"
INVALID = "That code is mistyped, used or expired. Ask whoever gave it to you for a new one."
TOO_MANY = "That is too many wrong codes, so I have not tried this one. Wait ten minutes."
SAME_PLATFORM = "That code links a Discord account with a Telegram one. Send it on the other."
BUDDIES_SHARE = (
    "Buddies see each other's name, hear when the other finishes a block or saves a win (once a "
    "day at most), and see their weekly counts. Tracks, notes and misses stay private, unless you "
    "share one win by its button. Either can end it."
)


async def issue(db: Transaction, purpose: Purpose, person_id: int | None, now: datetime) -> str:
    secret = "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))
    await store.codes.add(db, secret, purpose, person_id, now + LASTS[purpose])
    return secret


def read(text: str) -> str | None:
    match = _SECRET.fullmatch(text.lower())
    return match[1] if match else None


def may_guess(clear_at: datetime | None, now: datetime) -> bool:
    """`clear_at` is when all of someone's wrong codes will have been forgiven."""
    return clear_at is None or clear_at - now <= (_FREE_GUESSES - 1) * _WAIT


def after_wrong_guess(clear_at: datetime | None, now: datetime) -> datetime:
    return max(clear_at or now, now) + _WAIT


def how_to_use(secret: str, platforms: Iterable[Platform]) -> Text:
    return lines(code(f"/start {secret}"), *(platform.link(secret) for platform in platforms))


async def offer(db: Transaction, found: Code, secret: str, merge: Text | None = None) -> Reply:
    """What a code will do, and the button that does it."""
    if found.person_id is None or found.purpose in _EFFECT:
        return Reply(_EFFECT[found.purpose], [Button("Accept", f"{ACCEPT} {secret}")])
    maker, *_ = await store.accounts.every(db, found.person_id)
    if found.purpose is Purpose.LINK:
        confirm = Button("Confirm link", f"{ACCEPT_LINK} {secret}")
        return Reply(link_warning(maker.title, merge), [confirm])
    return Reply(
        paragraphs(bold(maker.title) + " would like to be your buddy.", BUDDIES_SHARE),
        [Button("Accept", f"{ACCEPT_BUDDY} {secret}")],
    )


def link_warning(other: str, merge: Text | None) -> Text:
    return paragraphs(
        "Link this account with " + bold(other) + "?",
        bold("That account will see everything:") + " all your notes, answers and plans. It can "
        "change or delete them too. Confirm only if it is your own.",
        merge,
    )


async def redeem(db: Transaction, person: Person, found: Code) -> Person:
    await store.codes.spend(db, found)
    if found.purpose is Purpose.OWNER:
        return await store.people.change(db, person, owner=True)
    return person
