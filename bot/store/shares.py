"""What members have chosen to show their group: counts, single wins and lab plots."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.habit.win import Win
from bot.store.database import Transaction
from bot.store.groups import Member

# A win that was removed or edited is withdrawn, and so is one that unlinking took away.
_SHARED = """FROM shared_wins JOIN named_members AS member ON member.id = member_id
             JOIN kept_wins AS win ON win.id = win_id
             AND win.person_id = member.person_id AND win.note = shared_wins.note"""


@dataclass(frozen=True, slots=True)
class Tally:
    name: str
    wins: int
    minutes: int


@dataclass(frozen=True, slots=True)
class SharedWin:
    win_id: int
    member_id: int
    name: str
    note: str


@dataclass(frozen=True, slots=True)
class Plot:
    name: str
    lab: str
    part: str
    typed: str


async def tallies(db: Transaction, group_id: int, start: datetime, end: datetime) -> list[Tally]:
    """Only members with a win appear, and nothing from before they joined."""
    return await db.all(
        Tally,
        """SELECT name, count(*) AS wins, coalesce(sum(minutes), 0) AS minutes
           FROM named_members AS member JOIN kept_wins USING (person_id)
           WHERE group_id = ? AND day >= ? AND made_at >= max(?, joined_at) AND made_at < ?
           GROUP BY member.id""",
        # The day is there for the index. No zone is two days behind.
        *(group_id, start.date() - timedelta(days=2), start, end),
    )


async def add_win(db: Transaction, member: Member, win: Win, now: datetime) -> None:
    await db.run(
        """INSERT INTO shared_wins VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET note = excluded.note, shared_at = excluded.shared_at WHERE note != excluded.note""",
        *(member.id, win.id, win.note, now),
    )


async def remove_win(db: Transaction, member: Member, win_id: int) -> None:
    await db.run("DELETE FROM shared_wins WHERE member_id = ? AND win_id = ?", member.id, win_id)


async def wins(db: Transaction, group_id: int, start: datetime, end: datetime) -> list[SharedWin]:
    return await db.all(
        SharedWin,
        f"""SELECT win_id, member_id, name, win.note {_SHARED}
            WHERE group_id = ? AND shared_at >= ? AND shared_at < ? ORDER BY shared_at, win_id""",
        *(group_id, start, end),
    )


async def add_plot(db: Transaction, member: Member, token: str, plot: Plot) -> int | None:
    """None if this token has posted it already."""
    return await db.first(
        int,
        """INSERT OR IGNORE INTO shared_plots (member_id, token, lab, part, typed)
           VALUES (?, ?, ?, ?, ?) RETURNING id""",
        *(member.id, token, plot.lab, plot.part, plot.typed),
    )


async def plot(db: Transaction, plot_id: int) -> Plot | None:
    sql = """SELECT name, lab, part, typed FROM shared_plots
             JOIN named_members ON named_members.id = member_id WHERE shared_plots.id = ?"""
    return await db.first(Plot, sql, plot_id)
