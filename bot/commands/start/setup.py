"""Set-up: which track, which city, when. Where to resume follows from what is already known."""

from bot import store
from bot.chat import route
from bot.chat.command import Answer, action
from bot.chat.reply import BRIEFLY, Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands import pause
from bot.commands.choosing import track_buttons
from bot.commands.plan import adding
from bot.study import agenda
from content import names


async def resume(turn: Turn) -> Reply:
    track = turn.find_track(turn.person.last_track)
    if track is None:
        return _which_track(turn)
    if await agenda.plans(turn) or await store.plans.ever(turn.db, turn.person.id):
        return await _carry_on(turn)
    return await adding.ask_when(turn, track.id)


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
    return await route.then(turn, "/start")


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
        prompt=Prompt("start.track", "Track", BRIEFLY),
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
