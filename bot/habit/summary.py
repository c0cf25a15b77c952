"""The figures of one week."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from bot.habit.block import Block, State
from bot.habit.calendar import DAY, monday_of
from bot.habit.win import Win


def week_to_sum_up(day: date) -> date:
    """A summary on Monday, Tuesday or Wednesday looks back on the week just ended."""
    return monday_of(day - 3 * DAY)


@dataclass(frozen=True, slots=True)
class Summary:
    monday: date
    wins: Sequence[Win]
    blocks: Sequence[Block]

    @property
    def days(self) -> list[date]:
        return [self.monday + index * DAY for index in range(7)]

    @property
    def planned(self) -> list[Block]:
        return [block for block in self.blocks if block.slot and block.state is not State.DUE]

    @property
    def skipped(self) -> int:
        return sum(block.state is State.SKIPPED for block in self.planned)

    @property
    def kept(self) -> int:
        """Planned blocks that were done. A win on the same track and day stands for one."""
        return (_tally(self.planned) & _tally(self.wins)).total()

    @property
    def extra(self) -> int:
        """Blocks done beyond the plan."""
        return (_tally(win for win in self.wins if win.block_id) - _tally(self.planned)).total()

    def minutes_by_track(self) -> dict[str | None, list[int]]:
        """Each track's minutes on each of the seven days."""
        minutes: dict[str | None, list[int]] = {}
        for win in self.wins:
            if win.minutes:
                minutes.setdefault(win.track, [0] * 7)[win.day.weekday()] += win.minutes
        return minutes


def _tally(items: Iterable[Win | Block]) -> Counter[tuple[date, str | None]]:
    return Counter((each.day, each.track) for each in items)
