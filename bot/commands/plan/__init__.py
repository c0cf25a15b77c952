from contextlib import suppress

from bot.chat.command import Command
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands import pause
from bot.commands.choosing import suggest_tracks
from bot.commands.lab.shortcut import take_track
from bot.commands.plan import adding, verbs
from bot.commands.plan.swap import describe
from bot.habit.plan_phrase import read_plan
from bot.habit.words import excerpt
from bot.study import agenda
from content import names
from content.track import Track
from quiz.doubt import AmbiguousError, UnreadableError


async def plan(turn: Turn, text: str) -> Reply:
    if not text:
        return await _overview(turn)
    meanings = _meanings(turn, text)
    if not meanings and (changed := await verbs.change(turn, text)):
        return changed
    if len(meanings) > 1:
        raise RefusalError(
            "One of your tracks has a name that is also a time. Which do you mean?",
            [
                Button(excerpt(f"{track.name}: {phrase}", 60), f"plan.add {track.id} {phrase}")
                if track
                else Button(excerpt(f"Pick a track for {phrase}", 60), f"plan.which {phrase}")
                for track, phrase in meanings
            ],
        )
    track, phrase = meanings[0] if meanings else await take_track(turn, text)
    track = track or turn.find_track(turn.person.last_track)
    if track is None:
        return await adding.which(turn, phrase)
    return (
        await adding.add(turn, track.id, phrase)
        if phrase
        else await adding.ask_when(turn, track.id)
    )


def _meanings(turn: Turn, text: str) -> list[tuple[Track | None, str]]:
    """A track may be called Monday or Wedding, so a name counts only if it leaves a plan behind."""
    found: list[tuple[Track | None, str]] = []
    for track, phrase in names.splits(text, turn.tracks):
        if not phrase:
            return [(track, phrase)]
        if (track, phrase) not in found and _is_plan(turn, phrase):
            found.append((track, phrase))
    return [*found, (None, text)] if _is_plan(turn, text) else found


def _is_plan(turn: Turn, phrase: str) -> bool:
    try:
        with suppress(AmbiguousError):
            read_plan(phrase, turn.calendar.local(turn.sent_at) if turn.person.zone else turn.now)
    except UnreadableError:
        return False
    return True


async def _overview(turn: Turn) -> Reply:
    plans = await agenda.plans(turn)
    if not plans:
        choice = await adding.new(turn)
        return Reply("Nothing is planned. Which track shall have a block?", choice.buttons)
    upcoming, paused = await agenda.ahead(turn, 3), pause.status(turn)
    nudges = [f"• {turn.when(each.due)}, {turn.track_name(each.plan.track)}" for each in upcoming]
    buttons = [
        Button("Add", "plan.new"),
        Button("Move", "plan.pick move"),
        Button("Remove", "plan.pick remove"),
    ]
    if upcoming:
        buttons.append(Button("Skip next", upcoming[0].line_to_skip))
    return Reply(
        paragraphs(
            lines(bold("Your plan"), *(describe(turn, each) for each in plans)),
            paused.text,
            lines(bold("Next nudges"), *nudges) if nudges else None,
        ),
        [*buttons, *paused.buttons],
    )


COMMAND = Command(
    name="plan",
    summary="Plan blocks, or see the schedule",
    argument="when",
    argument_help="A track and a time, such as mon wed 8pm",
    about="Plans a block: weekly, fortnightly or once. Name the track first, unless it is the one "
    "you used last. On its own it shows the schedule, where you can move, skip or remove one.",
    examples=(
        "mon wed 8pm",
        "tomorrow 7am for 1h",
        "every other sat 10am",
        "in half an hour",
        "skip tomorrow",
    ),
    suggest=suggest_tracks,
    position=40,
    run=plan,
)
