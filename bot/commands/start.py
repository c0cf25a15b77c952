"""Set-up: which track, which city, when. Where to resume follows from what is already known."""

from datetime import timedelta

from bot import store
from bot.chat import codes, route
from bot.chat.asking import track_buttons
from bot.chat.command import Answer, Command, action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands import pause, plan
from bot.commands.settings import buddy, link
from bot.nudges import agenda
from bot.store.codes import Purpose
from content import names


async def start(turn: Turn, text: str) -> Reply:
    if text:
        return await _offer(turn, text)
    track = turn.find_track(turn.person.last_track)
    if track is None:
        return _which_track(turn)
    if await agenda.plans(turn) or await store.plans.ever(turn.db, turn.person.id):
        return await _carry_on(turn)
    return await plan.ask_when(turn, track.id)


@action("start.track")
async def choose_track(turn: Turn, name: str) -> Answer:
    track = names.find(name, turn.tracks)
    if track is None:
        raise RefusalError(
            "Pick one of these to begin with. /plan adds the others later.",
            _which_track(turn).buttons,
        )
    await turn.change(last_track=track.id)
    # The choice stands even if the next step has to wait for the zone.
    await turn.db.commit()
    return await route.run(turn, "/start")


@action(codes.ACCEPT)
async def accept(turn: Turn, secret: str) -> Reply:
    found = await store.codes.find(turn.db, secret, turn.now)
    if found is None or found.purpose is not Purpose.OWNER:
        return await start(turn, "")
    turn.person = await codes.redeem(turn.db, turn.person, found)
    return Reply(
        "You are now the owner.",
        [Button("Carry on", "/start"), Button("Invite someone", "/settings invite")],
    )


async def _offer(turn: Turn, text: str) -> Reply:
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


def _which_track(turn: Turn) -> Reply:
    return Reply(
        paragraphs(
            "Hello, I'm Margin. You find 45 spare minutes; I nudge you, say what to do, and keep "
            "your wins. Three questions, and you are set.",
            lines(
                "Which track comes first?",
                *(join(": ", bold(track.name), track.purpose) for track in turn.tracks),
            ),
        ),
        [
            *track_buttons(turn, lambda track: f"start.track {track.id}"),
            Button("Make my own", "track.new"),
        ],
        prompt=Prompt("start.track", "Track", timedelta(minutes=15)),
    )


async def _carry_on(turn: Turn) -> Reply:
    paused = pause.status(turn)
    return Reply(
        lines(
            "You are all set up.",
            paused.text or await agenda.next_nudge(turn) or "Nothing is planned.",
        ),
        [
            *paused.buttons,
            Button("Work now", "/now"),
            Button("Plan", "/plan"),
            Button("Help", "/help"),
        ],
    )


COMMAND = Command(
    name="start",
    summary="Set up, or carry on",
    argument="code",
    argument_help="A code that you were given",
    about="Three questions set you up: which track, which city and when. It resumes where you "
    "stopped and erases nothing. Add a code if someone gave you one.",
    position=0,
    run=start,
)
