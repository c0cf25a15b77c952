"""The door of a group: who may press its buttons, and what follows when its room changes."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot import store
from bot.chat import door
from bot.chat.door import Admitted
from bot.chat.message import Gesture, Message
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Button, Reply
from bot.chat.room import Change, Gone, Left, Moved, Room
from bot.chat.turn import Resources
from bot.store.accounts import Account
from bot.store.alarms import Name
from bot.store.database import Transaction
from bot.store.groups import Group

JOIN = "group.join"
_INVITATION_LASTS = timedelta(minutes=10)

_NOT_HERE = Reply("That button is somebody else's, or its study group has been turned off.")
_REMOVED = Reply("I can't let you in. Only a new invitation from my owner can.")


async def meet(
    resources: Resources, db: Transaction, message: Message, room: Room, account: Account | None
) -> Admitted | Reply | None:
    """None leaves the message to the private path. Only Join stores anything about a stranger."""
    sender, seal, now = message.sender, resources.seal, resources.clock()
    if message.gesture is not Gesture.PRESSED:
        if account is None and _asks_the_way(message, resources) and (found := await at(db, room)):
            return await invite(db, found, now)
        return None
    if seal.check(sender, message.text):
        return None

    group = await at(db, room)
    if group is None or not (line := seal.check(group, message.text)):
        return _NOT_HERE
    if line.partition(" ")[0] == JOIN:
        account = account or await door.admit(db, sender, message.sender_name, now)
        if account is None:
            return _REMOVED
    elif account is None or not await store.groups.member(db, group.id, account.person_id):
        return await invite(db, group, now)
    # From here on it is a button of their own.
    return Admitted(account, replace(message, text=seal.button(sender, Button("", line)).line))


async def at(db: Transaction, room: Room) -> Group | None:
    return await store.groups.at(db, room.platform, room.chat, room.topic)


async def invite(db: Transaction, group: Group, now: datetime) -> Reply:
    """Join is only ever pressed in the room, which shows that the person belongs there."""
    await post_welcome(db, group, now)
    return Reply("You are not in this study group yet. Press Join, under my welcome in the group.")


async def post_welcome(
    db: Transaction, group: Group, now: datetime, author_id: int | None = None
) -> None:
    if group.invited_at is None or now - group.invited_at >= _INVITATION_LASTS:
        await store.groups.change(db, group, invited_at=now)
        await store.alarms.set_for(db, group, Name.WELCOME, 0, now, now, author_id)


async def follow(db: Transaction, change: Change) -> None:
    match change:
        case Gone(platform, chat, topic):
            await store.groups.remove(db, platform, chat, topic)
        case Moved(platform, chat, new_chat):
            await store.groups.move(db, platform, chat, new_chat)
        case Left(platform, chat, user):
            await store.groups.leave_chat(db, platform, chat, user)


def _asks_the_way(message: Message, resources: Resources) -> bool:
    """In open mode a stranger may be an administrator, who has come to change something."""
    typed = COMMAND_LINE.fullmatch(message.text.strip())
    if not typed or typed["name"].casefold() != "group":
        return False
    return not typed["argument"] or not door.is_open(resources.settings, message.sender.platform)
