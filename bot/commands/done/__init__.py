from datetime import date

from bot import store
from bot.chat.command import NOTHING, Answer, Command
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Turn
from bot.commands.done import save
from bot.habit.block import LINGERS, State
from bot.habit.calendar import day_name
from bot.habit.dates import split_leading_day
from bot.study import sitting


async def done(turn: Turn, text: str) -> Answer:
    day, note = _read(turn, text)
    if not text and (already := await _just_saved(turn)):
        return already
    saved = await save.win(turn, day, None, note, turn.token)
    return [saved, *await sitting.ask_about_forgotten(turn)]


def _read(turn: Turn, text: str) -> tuple[date | None, str]:
    today = turn.calendar.study_day(turn.sent_at)
    day, note = split_leading_day(text, today)
    by_date, _ = split_leading_day(text, turn.calendar.local(turn.sent_at).date())
    # In the small hours "yesterday" is either the evening that is ending or the one before it.
    if day and by_date and day != by_date <= today:
        raise RefusalError(
            "It is past midnight, so which day do you mean?",
            [
                Button(day_name(each), f"win.once {turn.token} {each} {NOTHING} {note}".strip())
                for each in (day, by_date)
            ],
        )
    return day, note


async def _just_saved(turn: Turn) -> Reply | None:
    """A second bare Done adds nothing, unless another block has begun since."""
    block = await sitting.in_hand(turn)
    if block and block.state is not State.DONE:
        return None
    day = block.day if block else turn.calendar.study_day(turn.sent_at)
    wins = await store.wins.between(turn.db, turn.person.id, day)
    if wins and (block or turn.sent_at - wins[-1].made_at < LINGERS):
        return save.already(turn, wins[-1])
    return None


COMMAND = Command(
    name="done",
    summary="Save a win",
    argument="note",
    argument_help="What you did, in your own words",
    about="Saves a win on the running block, or else on your last track, unless the note opens "
    "with another's name. The note is optional, and comes back in your next nudge.",
    examples=("read chapter 3", "yesterday read chapter 3"),
    position=30,
    run=done,
)
