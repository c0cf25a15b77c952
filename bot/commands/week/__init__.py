import re
from datetime import date

from bot import store
from bot.chat.asking import reading
from bot.chat.command import Answer, Command, action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands import pause
from bot.commands.week import search, year
from bot.habit.calendar import DAY, WEEK, monday_of
from bot.habit.dates import read_past_day
from bot.nudges.summary import Review, progress
from bot.study import agenda, sitting

_WEEKS_BACK = {"": 0, "this": 0, "last": 1, "previous": 1}
_SEARCH = re.compile(r"(?:search(?: for)?|find)\b:?\s*(.*)", re.IGNORECASE | re.DOTALL)
_YEAR = re.compile(r"(?:(?:year|calendar) )?(19[7-9]\d|2\d{3})|(?:(this|last) )?year|calendar")


async def week(turn: Turn, text: str) -> Answer:
    if asked := _SEARCH.fullmatch(text):
        return await search.search(turn, asked[1])
    plain = text.casefold().rstrip(".")
    if asked := _YEAR.fullmatch(plain):
        near = {"this": turn.today.year, "last": turn.today.year - 1}
        return await year.show(turn, int(asked[1]) if asked[1] else near.get(asked[2]))
    back = _WEEKS_BACK.get(plain.removesuffix("week").strip())
    try:
        with reading("/week"):
            day = read_past_day(text, turn.today) if back is None else turn.today - back * WEEK
    except RefusalError as refusal:
        # Words that are no day, but are in a note, were meant as a search.
        searchable = len(text) <= search.MAX_QUERY and not refusal.reply.buttons
        if not (searchable and (found := await search.matching(turn, text))):
            raise
        return found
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
        lines(pause.status(turn).text, await agenda.next_nudge(turn)) if current else None,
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
    if wins or older:
        buttons += [Button("Search", search.search.name), Button("Year", year.show.name)]
    return Reply(text, buttons, await review.chart())


COMMAND = Command(
    name="week",
    summary="This week so far, and past wins",
    argument="which",
    argument_help="last, any day, year, or words to search for",
    about="Your wins, blocks and minutes, a week at a time. From here any win can be edited, "
    "moved or removed. You can also search all your notes, or see a year as a calendar.",
    examples=("last", "3 weeks ago", "search eigenvalues", "year"),
    position=60,
    run=week,
)
