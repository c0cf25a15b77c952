"""Whose group it is: finding a person's place in it, joining and leaving."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from bot import store
from bot.chat import lobby
from bot.chat.command import action
from bot.chat.platform import DeliveryError, NotSentError, RoomChangedError
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.room import Role, Room
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import BareTurn, GroupTurn, Turn
from bot.commands.paging import MOST_BUTTONS
from bot.habit.words import excerpt
from bot.store.alarms import Name
from bot.store.groups import Group, Member

MOST_WAITING = 10
WHAT_IS_SHARED = (
    "The group sees your name, that you finished a block worked together, and your wins and "
    "minutes as part of its weekly total. Notes, tracks and misses stay private."
)


@dataclass(frozen=True, slots=True)
class Place:
    """A person's place in one group."""

    turn: Turn
    group: Group
    member: Member

    @property
    def shared(self) -> GroupTurn:
        return group_turn(self.turn, self.group)

    async def announce(self, name: Name, subject: int, at: datetime | None = None) -> None:
        turn = self.turn
        if await store.alarms.overdue_for(turn.db, self.group, turn.now) >= MOST_WAITING:
            raise RefusalError("Several posts are still on their way there. Try in a minute.")
        author = None if at else turn.person.id
        await store.alarms.set_for(
            turn.db, self.group, name, subject, at or turn.now, turn.now, author
        )
        # The welcome has moved up the screen, so the next newcomer gets a fresh one.
        await store.groups.change(turn.db, self.group, invited_at=None)


async def place_in(turn: Turn, group_id: int) -> Place:
    group = await store.groups.get(turn.db, group_id)
    member = await store.groups.member(turn.db, group_id, turn.person.id)
    if not (group and member):
        raise RefusalError("You are not in that study group, or it has been turned off.")
    return Place(turn, await store.groups.change(turn.db, group, active_at=turn.now), member)


async def speaker_in(turn: Turn, group_id: int) -> Place:
    """For what will be posted: from outside the room, only by somebody who is still in it."""
    place = await place_in(turn, group_id)
    if turn.room == Room.of(place.group):
        return place
    await drop_if_absent(turn, place.group, place.member)
    # The refusal that follows must not bring them back.
    await turn.db.commit()
    return await place_in(turn, group_id)


async def drop_if_absent(turn: BareTurn, group: Group, member: Member) -> None:
    """A platform that does not answer costs nobody their place."""
    with suppress(DeliveryError):
        if await role(turn, Room.of(group), member.user) is Role.ABSENT:
            await store.groups.leave(turn.db, member)


async def role(turn: BareTurn, room: Room, user: str) -> Role:
    """Raises a DeliveryError."""
    if not (platform := turn.resources.platforms.get(room.platform)):
        raise NotSentError
    try:
        async with turn.slowly():
            return await platform.role(room, user)
    except RoomChangedError as error:
        await lobby.follow(turn.db, error.change)
        raise


def group_turn(turn: Turn, group: Group) -> GroupTurn:
    return GroupTurn(turn.resources, turn.db, turn.now, group)


def title(group: Group) -> str:
    return excerpt(group.title, 40)


def which(groups: list[Group], name: str, rest: str) -> Reply:
    return Reply(
        "In which group?",
        [Button(title(it), f"{name} {it.id} {rest}".strip()) for it in groups[:MOST_BUTTONS]],
    )


def over() -> RefusalError:
    return RefusalError("That is no longer going on.", [Button("Group", "/group")])


def activities(group: Group) -> list[Button]:
    return [
        Button("Work together", f"meeting.open {group.id}"),
        Button("Predict together", f"round.open {group.id}"),
        Button("Pair up", f"pair.open {group.id}"),
        Button("Share a win", f"share.wins {group.id}"),
    ]


@action(lobby.JOIN)
async def join(turn: Turn, group_id: int) -> Reply:
    if not (group := await store.groups.get(turn.db, group_id)):
        raise over()
    account = await store.accounts.of(turn.db, turn.person.id, group.platform)
    await store.groups.join(turn.db, group.id, account.id, turn.now)
    return await home(turn, group_id)


@action("group.home")
async def home(turn: Turn, group_id: int) -> Reply:
    group = (await place_in(turn, group_id)).group
    return Reply(
        paragraphs(
            lines(bold(f"You are in {title(group)}."), WHAT_IS_SHARED),
            None if turn.person.zone else "For a plan of your own, send /start.",
        ),
        [*activities(group), Button("Leave", f"group.leave {group.id}")],
    )


@action("group.leave")
async def leave(turn: Turn, group_id: int) -> Reply:
    place = await place_in(turn, group_id)
    await store.groups.leave(turn.db, place.member)
    return Reply(
        f"You have left {title(place.group)}, and I will say no more of you there. "
        "Your own history is as it was."
    )
