"""One person on two accounts: linking them, choosing where nudges go, and parting them."""

from dataclasses import replace

from bot import store
from bot.chat import codes, door, reach, requests
from bot.chat.command import action
from bot.chat.message import Address
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.settings import joining, zone
from bot.commands.settings.setting import Group, Setting
from bot.store.accounts import Account
from bot.store.codes import Code, Purpose
from bot.store.requests import Request

_LINK = Button("Link", "/settings link")
_UNLINKED = Reply(
    "Your other account has ended the link and kept the history. This one begins afresh.",
    [Button("Set up", "/start")],
)
# The requests whose merge is under way. Others are served meanwhile, a second press among them.
_confirming: set[int] = set()


async def _run(turn: Turn, text: str) -> Reply:
    if text:
        raise RefusalError("A link names nobody. Send /settings link by itself.", [_LINK])
    db, (mine, *linked) = turn.db, await store.accounts.every(turn.db, turn.person.id)
    if linked:
        return _status(mine, *linked)
    if request := next(iter(await _waiting(turn)), None):
        theirs = await store.accounts.find(db, request.platform, request.user)
        merge = await joining.preview(turn, mine, theirs) if theirs else None
        return requests.link_question(request, merge)
    if mine.platform in door.LOCAL_PLATFORMS and mine.platform != door.REPLAY:
        return Reply("A link joins your Discord and Telegram accounts. Ask for one there.")
    others = [p for p in turn.resources.platforms.values() if door.may_link(mine.platform, p.name)]
    await store.codes.keep_newest(db, turn.person.id, Purpose.LINK, 0)
    secret = await codes.issue(db, Purpose.LINK, turn.person.id, turn.now)
    return Reply(
        paragraphs(
            "Send this to me from your own other account, within ten minutes:",
            codes.how_to_use(secret, others),
            "Give it to nobody else: a linked account sees everything. For a friend, use "
            "/settings buddy.",
            None if others else "This Margin is on no other platform at the moment.",
        )
    )


async def offer(turn: Turn, found: Code, secret: str) -> Reply:
    merge = await joining.preview(turn, *await _sides(turn, found))
    return await codes.offer(turn.db, found, secret, merge)


@action(codes.ACCEPT_LINK)
async def accept(turn: Turn, secret: str) -> Reply:
    maker, mine = await _sides(turn, await _unspent(turn, secret))
    merge = await joining.preview(turn, maker, mine)
    # Others were served during the preview, and one of them may have used the code.
    found = await _unspent(turn, secret)
    sender = Address(mine.platform, mine.user, mine.chat)
    return await requests.to_link(turn.db, found, sender, mine.name, turn.now, merge)


@action("link.confirm")
async def confirm(turn: Turn, request_id: int) -> list[Reply]:
    if request_id in _confirming:
        raise RefusalError("I am linking them now.")
    _confirming.add(request_id)
    try:
        return await _link(turn, await _find(turn, request_id))
    finally:
        _confirming.remove(request_id)


async def _link(turn: Turn, request: Request) -> list[Reply]:
    db = turn.db
    mine, keeper, aside = await _alone(turn, turn.person.id), turn, list[Reply]()
    if theirs := await store.accounts.find(db, request.platform, request.user):
        await _alone(turn, theirs.person_id)
        keeper, aside = await joining.join(turn, mine, theirs)
    else:
        theirs = await store.accounts.add(
            db, turn.person.id, request.platform, request.user, request.name
        )
        await store.accounts.change(db, theirs, chat=request.chat, guest=True)
    # Only now, with the merge: a crash during it leaves the request to be confirmed again.
    await _take(keeper, request.id)
    # Only now can nothing be refused, which would have to be said to the person as they were.
    turn.person = keeper.person
    await store.accounts.choose(db, replace(mine, person_id=turn.person.id))
    await turn.refresh()
    linked = _status(mine, theirs)
    if theirs.platform != mine.platform:
        await reach.tell(db, turn.person.id, linked, turn.now, awaited=True, on=theirs.platform)
    # Whatever either account had waiting for its city carries on.
    held = await zone.now_known(turn) if turn.person.zone else []
    return [linked, *aside, *held]


@action("link.refuse")
async def refuse(turn: Turn, request_id: int) -> Reply:
    request = await _take(turn, request_id)
    return Reply(f"Refused. {request.title} sees nothing, and that code is spent.")


@action("link.nudges")
async def move_nudges(turn: Turn, account_id: int) -> Reply:
    accounts = await _linked(turn, account_id)
    chosen, other = sorted(accounts, key=lambda account: account.id != account_id)
    await store.accounts.choose(turn.db, chosen)
    await turn.refresh()
    status = _status(chosen, other)
    if chosen.reachable:
        return status
    closed = "I can't reach that account at the moment. Send me any command there."
    return replace(status, text=lines(status.text, closed))


@action("link.ask")
async def ask_to_unlink(turn: Turn, one: int, other: int) -> Reply:
    accounts = await _linked(turn, one, other)
    stays_in = _both_stay_in(turn, accounts)
    return Reply(
        "Unlink? Your whole history stays with this account, the one that you are using now. "
        f"The other starts empty{'' if stays_in else ', and needs an invite from the owner'}.",
        [Button("Unlink", f"link.end {one} {other}"), Button("Keep the link", _LINK.line)],
    )


@action("link.end")
async def unlink(turn: Turn, one: int, other: int) -> Reply:
    db, kept, accounts = turn.db, turn.account, await _linked(turn, one, other)
    assert kept, "only an account can press a button"
    (gone,) = (each for each in accounts if each.id != kept.id)
    await store.links.part(db, kept, gone)
    await turn.refresh()
    if _both_stay_in(turn, accounts):
        person = await store.people.add(db, gone.platform, turn.now)
        fresh = await store.accounts.add(db, person.id, gone.platform, gone.user, gone.name)
        await store.accounts.change(db, fresh, chat=gone.chat, reachable=gone.reachable)
        await reach.tell(db, person.id, _UNLINKED, turn.now, awaited=True)
    return Reply("Unlinked. Your history and your nudges are here alone.")


def _both_stay_in(turn: Turn, accounts: list[Account]) -> bool:
    """Linking and unlinking must not be a way for a member to let somebody in."""
    return turn.person.owner or not any(account.guest for account in accounts)


def _status(chosen: Account, other: Account) -> Reply:
    return Reply(
        lines(
            bold("Linked:") + f" {chosen.title} and {other.title} have one history.",
            f"Nudges go to {chosen.title}.",
        ),
        [
            Button(f"Nudge {other.title}", f"link.nudges {other.id}"),
            Button("Unlink", f"link.ask {chosen.id} {other.id}"),
        ],
    )


async def _unspent(turn: Turn, secret: str) -> Code:
    if found := await store.codes.find(turn.db, secret, turn.now):
        return found
    raise RefusalError("That link code has been used, or has expired.")


async def _waiting(turn: Turn) -> list[Request]:
    waiting = await store.requests.waiting(turn.db, Purpose.LINK, turn.now)
    return [each for each in waiting if each.person_id == turn.person.id]


async def _take(turn: Turn, request_id: int) -> Request:
    request = await _find(turn, request_id)
    await store.requests.remove(turn.db, request)
    return request


async def _find(turn: Turn, request_id: int) -> Request:
    for request in await _waiting(turn):
        if request.id == request_id:
            return request
    raise RefusalError("That link has been answered, or has lapsed.", [_LINK])


async def _sides(turn: Turn, found: Code) -> tuple[Account, Account]:
    """The maker's account and this person's. Refuses a pair that cannot be linked."""
    if found.person_id is None or found.person_id == turn.person.id:
        raise RefusalError("That is this account's own code. Send it from your other account.")
    maker, mine = await _alone(turn, found.person_id), await _alone(turn, turn.person.id)
    if not door.may_link(maker.platform, mine.platform):
        raise RefusalError(codes.SAME_PLATFORM)
    return maker, mine


async def _alone(turn: Turn, person_id: int) -> Account:
    account, *linked = await store.accounts.every(turn.db, person_id)
    if linked:
        raise RefusalError("One of these accounts is linked already. Unlink it first.", [_LINK])
    return account


async def _linked(turn: Turn, *named: int) -> list[Account]:
    """An account that leaves gets a new id, so a button from an earlier link finds nothing."""
    accounts = await store.accounts.every(turn.db, turn.person.id)
    if len(accounts) < 2 or not set(named) <= {account.id for account in accounts}:
        raise RefusalError("That button is from a link that has ended.", [_LINK])
    return accounts


LINK = Setting(id="link", name="Link", aliases=("unlink", "accounts"), run=_run, group=Group.PEOPLE)
