"""Wins that their owners pick for the group, and the weekly summary that shows them."""

from collections.abc import Iterable
from datetime import timedelta

from bot import store
from bot.chat.command import action
from bot.chat.post import Post, announces
from bot.chat.reply import Button, Kind, RefusalError, Reply
from bot.chat.text import Text, bold, italic, lines, paragraphs
from bot.chat.turn import GroupTurn, Turn
from bot.commands.group.belonging import activities, drop_if_absent, place_in, title
from bot.commands.paging import MOST_BUTTONS
from bot.habit.block import MINUTE
from bot.habit.calendar import WEEK
from bot.habit.words import count, excerpt, length, listed, quoted
from bot.store.alarms import Alarm, Name
from bot.store.shares import SharedWin

MOST_SHARED = 3
# Two summaries that lead to nothing are the last.
SILENCE = timedelta(weeks=2)
_LONGEST_QUOTE = 200


@action("share.wins")
async def offer(turn: Turn, group_id: int) -> Reply:
    group = (await place_in(turn, group_id)).group
    recent = await store.wins.between(turn.db, turn.person.id, (turn.now - WEEK).date())
    noted = [win for win in reversed(recent) if win.note][:MOST_BUTTONS]
    if not noted:
        return Reply("You have no win with a note from the last week. /done and a line saves one.")
    shared = {it.win_id for it in await _lately(turn, group_id)}
    return Reply(
        f"Which win may {title(group)} read? It sees the note and your name, and nothing else.",
        [
            Button(f"Take back: {excerpt(win.note, 28)}", f"share.withdraw {group.id} {win.id}")
            if win.id in shared
            else Button(excerpt(win.note, 40), f"share.win {group.id} {win.id}")
            for win in noted
        ],
    )


@action("share.win")
async def share(turn: Turn, group_id: int, win_id: int) -> Reply:
    place = await place_in(turn, group_id)
    win = await store.wins.get(turn.db, turn.person.id, win_id)
    if not win or win.removed_at or not win.note:
        raise RefusalError("That win or its note is gone.")
    mine = [it for it in await _lately(turn, group_id) if it.member_id == place.member.id]
    if sum(it.win_id != win.id for it in mine) >= MOST_SHARED:
        raise RefusalError(
            f"A summary has room for {MOST_SHARED} wins from each of you. Take one back first.",
            [Button("My wins", f"share.wins {group_id}")],
        )
    await store.shares.add_win(turn.db, place.member, win, turn.now)
    return Reply(
        lines(
            f"Shared with {title(place.group)}, for its next summary or list of finishers:",
            credited(SharedWin(win.id, place.member.id, place.member.name, win.note)),
        ),
        [Button("Take it back", f"share.withdraw {group_id} {win.id}")],
    )


@action("share.withdraw")
async def withdraw(turn: Turn, group_id: int, win_id: int) -> Reply:
    await store.shares.remove_win(turn.db, (await place_in(turn, group_id)).member, win_id)
    return Reply("Taken back. I won't post it from now on.")


@announces(Name.GROUP_WEEK)
async def summary(turn: GroupTurn, alarm: Alarm) -> Post | None:
    """One total for all, since a count beside each name would be a ranking."""
    group, db = turn.group, turn.db
    if alarm.due_at - group.active_at > SILENCE:
        return None
    for member in await store.groups.members(db, group.id):
        await drop_if_absent(turn, group, member)
    end = turn.calendar.local(alarm.due_at)
    # On the wall clock, so that a change of the clocks neither drops an hour nor counts it twice.
    start = end - WEEK
    tallies = await store.shares.tallies(db, group.id, start, end)
    shared = await store.shares.wins(db, group.id, start, end)
    if not (tallies or shared):
        return None
    total = count(sum(each.wins for each in tallies), "win")
    if minutes := sum(each.minutes for each in tallies):
        total += f" and {length(minutes)}"
    return Post(
        paragraphs(
            lines(
                bold("The group's week"),
                f"{total}, from {named(each.name for each in tallies)}." if tallies else None,
            ),
            lines(bold("Shared wins"), *map(credited, shared)) if shared else None,
        ),
        activities(group),
        kind=Kind.SUMMARY,
    )


def named(names: Iterable[str]) -> str:
    """By the alphabet, which ranks nobody."""
    return listed(sorted(names, key=str.casefold))


def credited(win: SharedWin) -> Text:
    return f"{win.name}: " + italic(quoted(win.note, _LONGEST_QUOTE))


async def _lately(turn: Turn, group_id: int) -> list[SharedWin]:
    return await store.shares.wins(turn.db, group_id, turn.now - WEEK, turn.now + MINUTE)
