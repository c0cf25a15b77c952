from datetime import date

from bot import store
from bot.chat.asking import reading
from bot.chat.command import Answer, Command, action
from bot.chat.reply import Button, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.habit.calendar import DAY, WEEK, monday_of
from bot.habit.dates import read_past_day
from bot.nudges import agenda, sitting
from bot.nudges.summary import Review, progress

_WEEKS_BACK = {"": 0, "this": 0, "last": 1, "previous": 1}


async def week(turn: Turn, text: str) -> Answer:
    back = _WEEKS_BACK.get(text.casefold().rstrip(".").removesuffix("week").strip())
    with reading("/week"):
        day = read_past_day(text, turn.today) if back is None else turn.today - back * WEEK
    return [await show(turn, monday_of(day)), *await sitting.ask_about_forgotten(turn)]


@action("week.show")
async def show(turn: Turn, monday: date) -> Reply:
    review = await Review.of(turn, monday)
    wins, this_week = review.week.wins, monday_of(turn.today)
    current = monday == this_week
    text = paragraphs(
        lines(
            bold(f"This week so far, {review.dates}" if current else f"The week of {review.dates}"),
            review.figures() if wins else "No wins yet." if current else "No wins that week.",
            await progress(turn, review.week) if current else None,
        ),
        review.wins(wins),
        await agenda.next_nudge(turn) if current else None,
    )

    buttons = []
    # Paging steps over empty weeks.
    if older := await store.wins.day_before(turn.db, turn.person.id, monday):
        buttons.append(Button("‹ Older", f"week.show {monday_of(older)}"))
    if monday < this_week:
        newer = await store.wins.day_after(turn.db, turn.person.id, monday + 6 * DAY)
        buttons.append(Button("Newer ›", f"week.show {monday_of(newer or this_week)}"))
    if wins:
        buttons.append(Button("Edit a win", f"win.pick {monday} 0"))
    elif current:
        buttons.append(Button("Work now", "/now"))
    return Reply(text, buttons, await review.chart())


COMMAND = Command(
    name="week",
    summary="This week so far, and past wins",
    argument="which",
    argument_help="last, or any day of the week to show",
    about="Your wins, blocks and minutes, a week at a time. From here any win can be edited, "
    "moved or removed.",
    examples=("last", "3 weeks ago"),
    position=60,
    run=week,
)
