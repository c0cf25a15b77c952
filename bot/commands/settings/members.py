"""The owner's screen: counts, delivery failures, newcomers and removal. It shows nobody's notes."""

from bot import store
from bot.chat import door, reach, requests
from bot.chat.command import action
from bot.chat.message import Address
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS, Pager
from bot.commands.settings import buddy
from bot.commands.settings.setting import Group, Setting
from bot.habit.calendar import DAY, WEEK, day_name
from bot.habit.words import count, excerpt
from bot.store.accounts import Account
from bot.store.codes import Purpose
from bot.store.requests import Request
from bot.store.roster import Delivery

_BACK = Button("Members", "/settings members")


async def _run(turn: Turn, name: str) -> Reply:
    if name:
        return await pick(turn, 0, excerpt(name, 40))
    _owner_only(turn)
    census = await store.roster.census(turn.db, turn.now.date() - WEEK + DAY)
    deliveries = await store.roster.deliveries(turn.db, turn.now - WEEK)
    waiting = await store.requests.waiting(turn.db, Purpose.BUDDY, turn.now)
    buttons = [Button("Invite", "/settings invite"), Button("Remove a member", "members.pick 0")]
    if waiting:
        buttons.insert(0, Button(f"Waiting to join ({len(waiting)})", "members.next"))
    # Not “members”, since those who were removed count too.
    winners = "1 person" if census.active == 1 else f"{census.active:,} people"
    counts = lines(
        bold(count(census.people, "member")),
        f"Last 7 days: {count(census.wins, 'win')}, by {winners}.",
        f"Removed: {count(census.removed, 'account')}." if census.removed else None,
    )
    failures = lines(bold("Delivery failures, last 7 days"), *map(_delivery, deliveries))
    return Reply(paragraphs(counts, failures), buttons)


@action("members.next")
async def next_waiting(turn: Turn) -> Reply:
    _owner_only(turn)
    for request in await store.requests.waiting(turn.db, Purpose.BUDDY, turn.now):
        return await requests.join_question(turn.db, request)
    return Reply("Nobody is waiting.", [_BACK])


@action("members.approve")
async def approve(turn: Turn, request_id: int) -> Reply:
    db, request = turn.db, await _take(turn, request_id)
    account = await door.admit(db, Address(request.platform, request.user), request.name, turn.now)
    if account is None or account.person_id == request.person_id:
        return Reply("That has been settled another way.", [_BACK])
    await store.accounts.change(db, account, chat=account.chat or request.chat)
    tie = await buddy.pair(turn, account.person_id, request.person_id)
    welcome = Reply(
        f"The owner has let you in, and you and {tie.called} are buddies.",
        [Button("Set up", "/start")],
    )
    await reach.tell(db, account.person_id, welcome, turn.now, awaited=True)
    return Reply(f"{request.title} is in.", [_BACK])


@action("members.decline")
async def decline(turn: Turn, request_id: int) -> Reply:
    request = await _take(turn, request_id)
    declined = Reply("The owner has not admitted the newcomer who used your buddy invite.")
    await reach.tell(turn.db, request.person_id, declined, turn.now)
    return Reply(f"{request.title} stays out.", [_BACK])


@action("members.pick")
async def pick(turn: Turn, skip: int, name: str = "") -> Reply:
    _owner_only(turn)
    # One more than a screen tells that there is another.
    found = await store.roster.removable(turn.db, name, skip, MOST_BUTTONS + 1)
    if skip and not found:
        return await pick(turn, 0, name)
    if not found:
        nobody = f"No other member is called “{name}”." if name else "There is nobody else."
        return Reply(nobody, [_BACK])
    pager = Pager("members.pick", skip, skip + len(found), rest=name)
    buttons = [Button(each.title, f"members.ask {each.id}") for each in found[: pager.size]]
    return Reply("Remove whom? To search, send /settings members NAME.", [*buttons, *pager.onward])


@action("members.ask")
async def ask(turn: Turn, account_id: int) -> Reply:
    account = await _member(turn, account_id)
    joined = (await store.people.get(turn.db, account.person_id)).joined_at
    return Reply(
        "Remove " + bold(account.title) + f", here since {day_name(joined, turn.now)}? Their "
        "nudges stop, they leave their buddies and groups, and they stay out until you invite "
        "them again. Their history is kept for that day, unless they erase it.",
        [Button("Remove", f"members.remove {account.id}"), Button("Keep", _BACK.line)],
    )


@action("members.remove")
async def remove(turn: Turn, account_id: int) -> Reply:
    account = await _member(turn, account_id)
    await store.roster.remove(turn.db, account.person_id)
    return Reply(f"{account.title} is removed. A new invite from you lets them back.", [_BACK])


def _delivery(each: Delivery) -> str:
    return (
        f"{each.platform.title()}, {count(each.accounts, 'account')}: "
        f"{count(each.failed, 'failed send')}, {each.retrying} still being retried, "
        f"{each.unreachable} unreachable."
    )


def _owner_only(turn: Turn) -> None:
    if not turn.person.owner:
        raise RefusalError("Only the owner of this Margin can look after its members.")


async def _take(turn: Turn, request_id: int) -> Request:
    _owner_only(turn)
    for request in await store.requests.waiting(turn.db, Purpose.BUDDY, turn.now):
        if request.id == request_id:
            await store.requests.remove(turn.db, request)
            return request
    raise RefusalError("That request has been answered, or has lapsed.", [_BACK])


async def _member(turn: Turn, account_id: int) -> Account:
    """By account, which is new when they come back, so that an old button removes nobody."""
    _owner_only(turn)
    if account := await store.roster.removable_by(turn.db, account_id):
        return account
    raise RefusalError("They have gone, or that button is out of date.", [_BACK])


MEMBERS = Setting(
    id="members",
    name="Members",
    aliases=("owner", "admin", "status", "failures"),
    run=_run,
    offered=lambda turn: turn.person.owner,
    group=Group.PEOPLE,
)
