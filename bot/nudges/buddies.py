"""What buddies learn of each other: that a win happened, and how many in a week."""

from datetime import date, timedelta

from bot import store
from bot.chat.reply import Button, Kind, Reply
from bot.chat.text import Text, lines
from bot.chat.turn import Turn
from bot.habit.calendar import DAY
from bot.habit.win import Win
from bot.habit.words import count
from bot.nudges import notices
from bot.nudges.draft import Draft
from bot.store.alarms import Alarm
from bot.store.buddies import News, Tie

# The subject of the alarm that gathers all of a person's news. No stored notice has this id.
NEWS = 0
# Time for an Undo before anybody hears.
GRACE = timedelta(minutes=1)


async def spread(turn: Turn, ties: list[Tie], win: Win) -> None:
    """A win that is back-dated, or counted days later, is no news."""
    if win.day < turn.today - (DAY if win.block_id else timedelta(0)):
        return
    for tie in ties:
        theirs = await store.buddies.between(turn.db, tie.buddy_id, turn.person.id)
        await store.buddies.add_news(turn.db, theirs, win.id, turn.now)
        await store.alarms.notify(turn.db, tie.buddy_id, NEWS, turn.now + GRACE, turn.now, None)


async def news(turn: Turn, alarm: Alarm) -> Draft | None:
    """One message a day. A buddy who was in it is not mentioned again; any other is, tomorrow."""
    db, person = turn.db, turn.person
    pending = await store.buddies.news(db, person.id)
    # Without a zone there is no knowing their daytime.
    fresh = [each for each in pending if person.zone and notices.wanted(turn, each.saved_at)]
    await store.buddies.drop_news(db, [each for each in pending if each not in fresh])
    fresh = [each for each in fresh if each.saved_at + GRACE <= turn.now]
    if not fresh or await notices.put_off(turn, alarm):
        return None

    today, ties = turn.calendar.local(turn.now).date(), await store.buddies.of(db, person.id)
    heard = [t for t in ties if t.heard_on and t.heard_on >= today and t.carrier != alarm.id]
    if heard:
        done = {tie.id for tie in heard if not tie.under_way}
        await store.buddies.drop_news(db, [each for each in fresh if each.tie_id in done])
        await notices.put_off(turn, alarm, today_too=True)
        return None

    told = [(tie, wins) for tie in ties if (wins := [n for n in fresh if n.tie_id == tie.id])]
    for tie, _ in told:
        # Marked before it is sent, or a second alarm in the same batch would send it too.
        await store.buddies.change(db, tie, heard_on=today, carrier=alarm.id)

    async def arrived(turn: Turn) -> None:
        await store.buddies.drop_news(turn.db, fresh)

    text = lines(*(_headline(tie, wins) for tie, wins in told))
    buttons = [cheer_button(turn, tie, named=len(told) > 1) for tie, _ in told]
    return Draft(Reply(text, buttons, kind=Kind.NOTICE), arrived, expects_answer=False)


def cheer_button(turn: Turn, tie: Tie, *, named: bool = False) -> Button:
    label = f"Cheer {tie.called}" if named else "Cheer"
    return Button(label, f"buddy.cheer {tie.id} {int(turn.now.timestamp())}")


async def week_of(turn: Turn, tie: Tie, monday: date) -> str | None:
    """None for a week without a win, since a miss is private."""
    done = await store.buddies.counts(turn.db, tie, monday, monday + 6 * DAY)
    blocks = f", {count(done.blocks, 'block')}" if done.blocks else ""
    return f"{count(done.wins, 'win')} on {count(done.days, 'day')}{blocks}" if done.wins else None


async def summary_lines(turn: Turn, monday: date) -> Text:
    rows = [
        f"Your buddy {tie.called}: {week}."
        for tie in await store.buddies.of(turn.db, turn.person.id)
        if (week := await week_of(turn, tie, monday))
    ]
    return lines(*rows)


def _headline(tie: Tie, wins: list[News]) -> str:
    blocks = sum(each.on_block for each in wins)
    verb, noun, number = ("finished", "block", blocks) if blocks else ("saved", "win", len(wins))
    return f"Your buddy {tie.called} {verb} {f'a {noun}' if number == 1 else count(number, noun)}."
