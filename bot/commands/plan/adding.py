"""Adding to the plan: which track, when, and what that makes."""

from datetime import timedelta

from bot import store
from bot.chat.asking import reading
from bot.chat.command import action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.choosing import track_buttons
from bot.commands.plan.swap import describe, enter, line_to_swap, outlook
from bot.habit.plan_phrase import read_plan
from bot.study import agenda

_USUAL_TIMES = {
    "Weeknights 20:00": "weekdays 20:00",
    "Mon Wed Fri 07:00": "mon wed fri 07:00",
    "Weekends 10:00": "weekends 10am",
}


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
