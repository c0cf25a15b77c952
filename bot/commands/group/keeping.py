"""Turning a group on and off, and its zone. That is the owner's, or in open mode an admin's."""

from bot import store
from bot.chat import lobby
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.door import is_open
from bot.chat.platform import DeliveryError, RoomChangedError, UnreachableError
from bot.chat.post import Post, announces
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.room import Role, Room
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import GroupTurn, Turn
from bot.commands.group.belonging import WHAT_IS_SHARED, group_turn, over, role, title
from bot.habit.calendar import DAY
from bot.habit.zone import read_zone
from bot.nudges.groups import SUMMARY_AT, arm_summary
from bot.store.alarms import Alarm, Name
from bot.store.groups import Group

_NO_VOICE = (
    "I can't post there. Add me to the server or group, and let me see the channel, send "
    "messages and attach files."
)


async def turn_on(turn: Turn, room: Room, city: str) -> Reply:
    await _authorise(turn, room, needs_voice=True)
    group = await store.groups.add(
        turn.db, room.platform, room.chat, room.topic, title=room.title, now=turn.now
    )
    if city or group.zone:
        # The buttons of a city with two readings need the row.
        await turn.db.commit()
        return await _settle(turn, group, city or str(group.zone))
    return ask_zone(turn, group)


def ask_zone(turn: Turn, group: Group) -> Reply:
    own = turn.person.zone
    return Reply(
        f"Which city's time should {title(group)} keep? The group will see its time zone.",
        [Button(f"Use {own}", f"group.zone {group.id} {own}")] if own else [],
        prompt=Prompt(f"group.zone {group.id}", "The group's city"),
    )


@action("group.zone")
async def set_zone(turn: Turn, group_id: int, city: str = "") -> Reply:
    group = await _keepers(turn, group_id)
    return await _settle(turn, group, city) if city else ask_zone(turn, group)


@action("group.closing")
async def ask_off(turn: Turn, group_id: int) -> Reply:
    group = await _keepers(turn, group_id)
    return Reply(
        f"Turn off {title(group)}? I will forget its members and what they shared. Everybody "
        "keeps their own history, and can still use me in private.",
        [Button("Turn it off", f"group.off {group.id}"), Button("Cancel", "text.cancel")],
    )


@action("group.off")
async def turn_off(turn: Turn, group_id: int) -> Reply:
    group = await _keepers(turn, group_id)
    await store.groups.remove(turn.db, group.platform, group.chat, group.topic)
    return Reply(f"{title(group)} is off. I will post nothing more there.")


@announces(Name.WELCOME)
async def welcome(turn: GroupTurn, _: Alarm) -> Post:
    return Post(
        paragraphs(
            lines(
                bold("This is a Margin study group."),
                "Work a block together, predict an answer together, or run trials in pairs.",
            ),
            f"Join if you like, and leave when you like. {WHAT_IS_SHARED}",
            f"I answer in private and ignore your chat. Times are those of {turn.group.zone}.",
        ),
        [Button("Join", f"{lobby.JOIN} {turn.group.id}")],
    )


async def _settle(turn: Turn, group: Group, city: str) -> Reply:
    with reading(f"group.zone {group.id}"):
        zone = read_zone(city)
    if zone != group.zone:
        group = await store.groups.change(turn.db, group, zone=zone)
        # The same Sunday's summary is still the next, so none is repeated and none skipped.
        waiting = await store.alarms.next_for(turn.db, group, Name.GROUP_WEEK)
        await arm_summary(group_turn(turn, group), waiting - 2 * DAY if waiting else turn.now)
    await lobby.post_welcome(turn.db, group, turn.now, turn.person.id)
    return Reply(
        lines(
            bold(f"{title(group)} is on,") + f" in {zone}.",
            "Anybody there who presses Join can use me, and that is how you take part too. "
            f"Its summary comes on Sundays at {SUMMARY_AT:%H:%M}.",
        ),
        [
            Button("Change its city", f"group.zone {group.id}"),
            Button("Turn off", f"group.closing {group.id}"),
        ],
    )


async def _keepers(turn: Turn, group_id: int) -> Group:
    """The right is checked at each press, since it may have been taken away."""
    if group := await store.groups.get(turn.db, group_id):
        await _authorise(turn, Room.of(group))
    if not (group := await store.groups.get(turn.db, group_id)):
        raise over()
    return group


async def _authorise(turn: Turn, room: Room, *, needs_voice: bool = False) -> None:
    if not (turn.person.owner or is_open(turn.resources.settings, room.platform)):
        raise RefusalError("Only my owner can turn a study group on or off, or set its zone.")
    if turn.person.owner and not needs_voice:
        return
    accounts = await store.accounts.every(turn.db, turn.person.id)
    if not (user := next((it.user for it in accounts if it.platform == room.platform), None)):
        raise over()
    try:
        found = await role(turn, room, user)
    except (UnreachableError, RoomChangedError):
        raise RefusalError(_NO_VOICE) from None
    except DeliveryError:
        raise RefusalError("I could not check who runs that chat. Try again shortly.") from None
    if not (turn.person.owner or found is Role.ADMINISTRATOR):
        raise RefusalError(
            "Only an administrator of that chat can turn its study group on or off, or set its "
            "zone."
        )
