from datetime import datetime

from bot import store
from bot.chat.asking import reading
from bot.chat.command import NOTHING, Command, action
from bot.chat.reply import BRIEFLY, Button, Prompt, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.habit.block import Block, State
from bot.habit.calendar import day_name
from bot.habit.pause import read_pause
from bot.study import agenda, questions, sitting

_RESUME = Button("Resume", "pause.resume")
_RESUME_WORDS = ("resume", "off", "end", "unpause")


async def pause(turn: Turn, text: str) -> Reply:
    if text.casefold() in _RESUME_WORDS:
        return await resume(turn)
    if text:
        return await for_phrase(turn, text)
    paused = status(turn)
    lengths = [
        Button(each, f"pause.for {each}") for each in ("1 day", "3 days", "1 week", "2 weeks")
    ]
    return Reply(
        paused.text or "For how long? Tap, or type a day such as “until monday”.",
        [*paused.buttons, *lengths, Button("Until I say", "pause.until")],
        prompt=None if paused.text else Prompt("pause.for", "How long", BRIEFLY),
    )


@action("pause.for")
async def for_phrase(turn: Turn, phrase: str) -> Reply:
    with reading("pause.for"):
        end = read_pause(phrase, turn.calendar.local(turn.sent_at))
    if end is None or isinstance(end, datetime):
        return await until(turn, end)
    return await until(turn, turn.calendar.start_of(end))


@action("pause.until")
async def until(turn: Turn, end: datetime | None = None) -> Reply:
    person = turn.person
    if end and end <= turn.now:
        return await resume(turn)
    if not (was_paused := person.paused(turn.now)):
        await questions.absorb_pause(turn)
    await turn.change(
        paused_at=person.paused_at if was_paused else turn.now, paused_until=end, ignored=0
    )
    turn.settle(for_phrase.name)
    excused = await _excuse(turn) if person.zone else []
    undo = " ".join(["pause.undo", *(f"{block.id}:{block.state}" for block in excused)])
    if was_paused:
        undo = f"pause.until {person.paused_until.isoformat() if person.paused_until else NOTHING}"
    return Reply(
        lines(status(turn).text, "I will send nothing unasked, and your streak will keep."),
        [Button("Undo", undo), _RESUME],
    )


async def _excuse(turn: Turn) -> list[Block]:
    """A nudge that is answered with a pause is not a miss. Returns the blocks as they were."""
    unanswered = []
    for block in await sitting.recent(turn):
        if block.day < turn.today and not block.fresh(turn.now):
            continue
        if block.state is State.STARTED:
            await store.blocks.change(turn.db, block, excused=True)
        elif block.state in (State.NUDGED, State.SNOOZED):
            await store.blocks.change(turn.db, block, state=State.SKIPPED)
            unanswered.append(block)
    return unanswered


@action("pause.undo")
async def take_back(turn: Turn, excused: str = "") -> Reply:
    """Resumes, and reopens the blocks that the pause closed, each given as `id:state`."""
    for block_id, state in (word.split(":") for word in excused.split()):
        block = await store.blocks.get(turn.db, turn.person.id, int(block_id))
        if block and block.state is State.SKIPPED and block.fresh(turn.now):
            await store.blocks.change(turn.db, block, state=State(state))
    return await resume(turn)


@action("pause.resume")
async def resume(turn: Turn) -> Reply:
    was_paused = turn.person.paused(turn.now)
    if was_paused:
        await turn.change(paused_until=turn.now)
    upcoming = await agenda.next_nudge(turn) if turn.person.zone else None
    return Reply(
        lines("Nudges are back on." if was_paused else "Nudges are on.", upcoming),
        [] if upcoming else [Button("Plan", "/plan")],
    )


def status(turn: Turn) -> Reply:
    """Says that a pause is on and offers its end; empty if none is."""
    end = turn.person.paused_until
    if not turn.person.paused(turn.now):
        return Reply("")
    if end is None:
        return Reply(bold("Paused until you resume."), [_RESUME])
    day = agenda.resuming_day(turn)
    when = day_name(day, turn.today) if day else turn.when(end)
    return Reply(bold("Paused.") + f" Nudges resume {when}.", [_RESUME])


COMMAND = Command(
    name="pause",
    summary="Take a break, or resume",
    argument="length",
    argument_help="How long, such as 1 week or until monday",
    about="Stops every unasked message for a while. Your streak keeps.",
    examples=("1 week", "until monday", "3 days", "resume"),
    position=50,
    run=pause,
)
