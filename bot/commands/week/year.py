"""A year's calendar of wins."""

from datetime import date

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply, attached
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.habit.calendar import DAY
from bot.habit.words import count, length
from compute import jobs


@action("week.year")
async def show(turn: Turn, year: int | None = None) -> Reply:
    """With no year, the twelve months up to today, which in January are still worth seeing."""
    today = turn.today
    if year is None:
        first = date(today.year - (today.month < 12), today.month % 12 + 1, 1)
        last, title = today, f"{first:%b %Y} – {today:%b %Y}"
    elif year > today.year:
        raise RefusalError(f"{year} is still to come.")
    else:
        first, last, title = date(year, 1, 1), min(date(year, 12, 31), today), str(year)
    days = await store.wins.by_day(turn.db, turn.person.id, first, last)

    buttons = []
    if older := await store.wins.day_before(turn.db, turn.person.id, first):
        buttons.append(Button(f"‹ {older.year}", f"{show.name} {older.year}"))
    if last < today:
        newer = await store.wins.day_after(turn.db, turn.person.id, last) or last + DAY
        buttons.append(Button(f"{newer.year} ›", f"{show.name} {newer.year}"))
    buttons.append(Button("This week", "/week"))
    if not days:
        return Reply(lines(bold(title), "No wins in these months."), buttons)

    wins, minutes = {each.day: each.wins for each in days}, sum(each.minutes for each in days)
    figures = f"{count(sum(wins.values()), 'win')} on {count(len(days), 'day')}"
    picture = await turn.compute(jobs.year_calendar, title, first, last, wins)
    return Reply(
        lines(bold(title), figures + (f", {length(minutes)} in all." if minutes else ".")),
        buttons,
        attached([picture]),
    )
