from contextlib import suppress
from datetime import timedelta

from bot import store
from bot.chat.asking import reading, suggest_tracks, track_buttons
from bot.chat.command import Command, action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands import pause
from bot.commands.now.labs import take_track
from bot.commands.plan import verbs
from bot.commands.plan.swap import describe, enter, line_to_swap, outlook
from bot.habit.plan_phrase import read_plan
from bot.habit.words import excerpt
from bot.nudges import agenda
from content import names
from content.track import Track
from quiz.doubt import AmbiguousError, UnreadableError

_USUAL_TIMES = {
    "Weeknights 20:00": "weekdays 20:00",
    "Mon Wed Fri 07:00": "mon wed fri 07:00",
    "Weekends 10:00": "weekends 10am",
}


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
        return await which(turn, phrase)
    return await add(turn, track.id, phrase) if phrase else await ask_when(turn, track.id)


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


@action("plan.which")
async def which(turn: Turn, phrase: str) -> Reply:
    return Reply("For which track?", track_buttons(turn, lambda t: f"plan.add {t.id} {phrase}"))


@action("plan.new")
async def new(turn: Turn) -> Reply:
    return Reply("For which track?", track_buttons(turn, lambda track: f"plan.when {track.id}"))


@action("plan.when")
async def ask_when(turn: Turn, track_id: str) -> Reply:
    return Reply(
        f"When can you give {turn.track(track_id).name} a block? Tap, or type it your way, such "
        f"as “tue thu 9pm” or “tomorrow 7am for 1h”. It is {turn.calendar.clock(turn.now)} now.",
        [Button(label, f"plan.add {track_id} {phrase}") for label, phrase in _USUAL_TIMES.items()],
        prompt=Prompt(f"plan.add {track_id}", "When", timedelta(hours=3)),
    )


@action("plan.add")
async def add(turn: Turn, track_id: str, phrase: str) -> Reply:
    track = turn.track(track_id)
    with reading(f"plan.add {track_id}"):
        rules = read_plan(phrase, turn.calendar.local(turn.sent_at))
    first_ever = not await store.plans.ever(turn.db, turn.person.id)
    before = await agenda.plans(turn)
    meant = await enter(turn, track.id, rules, track.minutes)
    added = [each for each in meant if each not in before]
    others = [each for each in before if each.track == track.id and each not in meant]
    await turn.change(last_track=turn.person.last_track or track.id)
    if not meant:
        raise RefusalError("That time had passed before I could read your message.")

    upcoming = await outlook(turn, meant)
    text = lines(
        bold("Planned" if added else "Already planned"),
        *(describe(turn, each) for each in meant),
        upcoming.text,
        *(
            f"Your {turn.track_name(each.track)} block is at the same time."
            for each in before
            if each.track != track.id
            and any(each.rule.meets(new.rule, turn.today) for new in added)
        ),
    )
    buttons = [Button("Undo", line_to_swap(added, []))] if added else []
    if others:
        listed = lines(*(describe(turn, each) for each in others))
        text = paragraphs(text, lines("This is on top of", listed))
        buttons.insert(0, Button("Replace", line_to_swap(others, [])))
    if first_ever and turn.person.daily_at is None:
        text = paragraphs(text, "That is all I need. Would you like a short daily nudge as well?")
        buttons += [
            Button("Daily at 08:00", "/settings daily 08:00"),
            Button("Another time", "/settings daily"),
        ]
    return Reply(text, [*buttons, *upcoming.buttons])


async def _overview(turn: Turn) -> Reply:
    plans = await agenda.plans(turn)
    if not plans:
        choice = await new(turn)
        return Reply("Nothing is planned. Which track shall have a block?", choice.buttons)
    upcoming, paused = await agenda.ahead(turn, 3), pause.status(turn)
    nudges = [f"• {turn.when(each.due)}, {turn.track_name(each.plan.track)}" for each in upcoming]
    buttons = [
        Button("Add", "plan.new"),
        Button("Move", "plan.pick move 0"),
        Button("Remove", "plan.pick remove 0"),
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
