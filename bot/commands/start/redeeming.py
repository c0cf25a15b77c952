"""A code that a member sends: an invite, a buddy's, a link or the owner's."""

from bot import store
from bot.chat import codes
from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.turn import Turn
from bot.commands.settings import buddy, link
from bot.commands.start import setup
from bot.store.codes import Purpose


async def offer(turn: Turn, text: str) -> Reply:
    db, without = turn.db, [Button("Carry on without it", "/start")]
    clear_at = await store.codes.guesses_clear_at(db, turn.person.id)
    if not codes.may_guess(clear_at, turn.now):
        return Reply(codes.TOO_MANY, without)
    secret = codes.read(text)
    if not secret or not (found := await store.codes.find(db, secret, turn.now)):
        # Not a refusal, which would take the count back.
        clear_at = codes.after_wrong_guess(clear_at, turn.now)
        await store.codes.count_guess(db, turn.person.id, clear_at)
        return Reply(codes.INVALID, without)
    match found.purpose:
        case Purpose.INVITE:
            return Reply(
                "You are already in, so that invite is still good for someone else.",
                [Button("Carry on", "/start")],
            )
        case Purpose.BUDDY:
            return await buddy.offer(turn, found, secret)
        case Purpose.LINK:
            return await link.offer(turn, found, secret)
        case Purpose.OWNER:
            return await codes.offer(db, found, secret)


@action(codes.ACCEPT)
async def accept(turn: Turn, secret: str) -> Reply:
    found = await store.codes.find(turn.db, secret, turn.now)
    if found is None or found.purpose is not Purpose.OWNER:
        return await setup.resume(turn)
    turn.person = await codes.redeem(turn.db, turn.person, found)
    return Reply(
        "You are now the owner.",
        [Button("Carry on", "/start"), Button("Invite someone", "/settings invite")],
    )
