"""Becoming buddies, cheering, and ending it."""

from datetime import datetime, timedelta

from bot import store
from bot.chat import codes, reach, route
from bot.chat.command import Answer, action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.settings.setting import Group, Setting
from bot.habit.calendar import monday_of
from bot.nudges import buddies
from bot.store.buddies import Tie
from bot.store.codes import Code, Purpose

MOST_BUDDIES = 5
_BETWEEN_CHEERS = timedelta(hours=8)
MY_BUDDIES = Button("My buddies", "/settings buddy")


async def _run(turn: Turn, text: str) -> Reply:
    if text.casefold() == "invite":
        return await invite(turn)
    ties = await store.buddies.of(turn.db, turn.person.id)
    buttons = [Button("Invite", invite.name)]
    buttons += [Button(f"End with {tie.called}", f"buddy.end {tie.id}") for tie in ties]
    if text:
        raise RefusalError("Buddies are made by passing on an invite, and ended here.", buttons)
    rows = []
    for tie in ties:
        week = turn.person.zone and await buddies.week_of(turn, tie, monday_of(turn.today))
        rows.append(join(": ", "Your buddy " + bold(tie.called), week and f"{week} this week"))
    return Reply(paragraphs(lines(*rows) or "You have no buddy yet.", codes.BUDDIES_SHARE), buttons)


@action("buddy.invite")
async def invite(turn: Turn) -> Reply:
    waiting = await store.requests.waiting(turn.db, Purpose.BUDDY, turn.now)
    taken = sum(each.person_id == turn.person.id for each in waiting)
    taken += len(await store.buddies.of(turn.db, turn.person.id))
    if taken >= MOST_BUDDIES:
        raise RefusalError(
            f"You can have {MOST_BUDDIES} buddies, counting any who wait for the owner.",
            [MY_BUDDIES],
        )
    await store.codes.keep_newest(turn.db, turn.person.id, Purpose.BUDDY, MOST_BUDDIES - taken - 1)
    secret = await codes.issue(turn.db, Purpose.BUDDY, turn.person.id, turn.now)
    direct = turn.person.owner or turn.resources.settings.access == "open"
    return Reply(
        paragraphs(
            f"This makes one person your buddy, within {codes.LASTS[Purpose.BUDDY].days} days. "
            "Have them send it to me:",
            codes.how_to_use(secret, turn.resources.platforms.values()),
            None if direct else "Someone new to this Margin also needs its owner's approval.",
        )
    )


async def offer(turn: Turn, found: Code, secret: str) -> Reply:
    await _maker(turn, found)
    return await codes.offer(turn.db, found, secret)


@action(codes.ACCEPT_BUDDY)
async def accept(turn: Turn, secret: str) -> Answer:
    found = await store.codes.find(turn.db, secret, turn.now)
    if found is None:
        raise RefusalError("That invite has been used, or has expired.", [MY_BUDDIES])
    maker = await _maker(turn, found)
    await store.codes.spend(turn.db, found)
    tie = await pair(turn, turn.person.id, maker)
    paired = Reply(f"You and {tie.called} are buddies now.", [MY_BUDDIES])
    if turn.person.zone:
        return paired
    # They are buddies even if set-up has to wait for the zone.
    return [paired, *await route.then(turn, "/start")]


async def pair(turn: Turn, guest: int, maker: int) -> Tie:
    """Tells the invite's maker, and returns the guest's side."""
    await store.buddies.pair(turn.db, guest, maker)
    theirs = await store.buddies.between(turn.db, maker, guest)
    accepted = Reply(f"{theirs.called} accepted. You are buddies now.", [MY_BUDDIES])
    await reach.tell(turn.db, maker, accepted, turn.now, tie=theirs.id)
    return await store.buddies.between(turn.db, guest, maker)


@action("buddy.cheer")
async def cheer(turn: Turn, tie_id: int, offered_at: datetime) -> Reply:
    tie = await standing(turn, tie_id)
    if tie.cheered_at and tie.cheered_at >= min(offered_at, turn.now - _BETWEEN_CHEERS):
        return Reply(f"You have cheered {tie.called} already.")
    await store.buddies.change(turn.db, tie, cheered_at=turn.now)
    theirs = await store.buddies.between(turn.db, tie.buddy_id, turn.person.id)
    cheered = Reply(f"👏 {theirs.called} cheers you on.")
    await reach.tell(turn.db, tie.buddy_id, cheered, turn.now, tie=theirs.id)
    return Reply(f"Your cheer is on its way to {tie.called}.")


@action("buddy.end")
async def end(turn: Turn, tie_id: int) -> Reply:
    tie = await standing(turn, tie_id)
    theirs = await store.buddies.between(turn.db, tie.buddy_id, turn.person.id)
    await store.buddies.part(turn.db, turn.person.id, tie.buddy_id)
    ended = Reply(f"You and {theirs.called} are no longer buddies. Nothing more is shared.")
    await reach.tell(turn.db, tie.buddy_id, ended, turn.now, about=turn.person.id)
    return Reply(
        f"Ended. You and {tie.called} will hear no more of each other.",
        [Button("Invite", invite.name)],
    )


async def standing(turn: Turn, tie_id: int) -> Tie:
    for tie in await store.buddies.of(turn.db, turn.person.id):
        if tie.id == tie_id:
            return tie
    raise RefusalError("That button is from a buddy tie that has ended.", [MY_BUDDIES])


async def _maker(turn: Turn, found: Code) -> int:
    """Refuses an invite that this person cannot take. It then stays good for someone else."""
    maker = found.person_id
    if maker is None or maker == turn.person.id:
        raise RefusalError("That is your own invite. Pass it on to your buddy.")
    mine = await store.buddies.of(turn.db, turn.person.id)
    if any(tie.buddy_id == maker for tie in mine):
        raise RefusalError("You two are buddies already.", [MY_BUDDIES])
    if max(len(mine), len(await store.buddies.of(turn.db, maker))) >= MOST_BUDDIES:
        raise RefusalError(f"One of you has {MOST_BUDDIES} buddies, the most.", [MY_BUDDIES])
    return maker


BUDDY = Setting(id="buddy", name="Buddy", aliases=("buddies",), run=_run, group=Group.PEOPLE)
