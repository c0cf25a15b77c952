"""How lengths, counts, lists, schedules and people's own words are said."""

from calendar import day_abbr
from collections.abc import Sequence

from bot.habit.calendar import day_name
from bot.habit.rule import Repeat, Rule
from content.names import spelling


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """Such as “Ana, Ben and Cy”. There is at least one."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def length(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if minutes <= 90:
        return f"{minutes} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"


def weekdays(days: Sequence[int]) -> str:
    if len(days) == 7:
        return "every day"
    if len(days) > 2 and max(days) - min(days) == len(days) - 1:
        return f"{day_abbr[min(days)]}–{day_abbr[max(days)]}"
    return ", ".join(day_abbr[day] for day in sorted(days))


def schedule(rule: Rule) -> str:
    at = f"at {rule.at:%H:%M}"
    match rule.repeat:
        case Repeat.ONCE:
            return f"once, {day_name(rule.first)} {at}"
        case Repeat.WEEKLY:
            return f"{weekdays(rule.weekdays)} {at}"
        case Repeat.FORTNIGHTLY:
            return f"every other {weekdays(rule.weekdays)} {at} from {day_name(rule.first)}"


def excerpt(text: str, width: int) -> str:
    """One line of a person's text, for a place where the whole does not fit."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def plain(text: str) -> str:
    """As a search reads it. Phones curl quotation marks, and keyboards do not."""
    return spelling(text.replace("‘", "'").replace("’", "'").replace("“", '"').replace("”", '"'))


def quoted(text: str, width: int = 40) -> str:
    return f"“{excerpt(text, width)}”"
