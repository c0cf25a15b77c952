"""Read when someone plans to study.

A phrase passes through four steps: `phrase.words` cuts it into tokens, `pieces` reads those as
days, times and qualifiers, `clauses` groups the pieces, and `settle` turns each clause into
rules or asks the next question.
"""

from datetime import datetime

from bot.habit.phrase.words import Words, suggesting
from bot.habit.plan_phrase.clauses import group
from bot.habit.plan_phrase.pieces import read_pieces
from bot.habit.plan_phrase.settle import settle
from bot.habit.rule import Rule


@suggesting("mon wed 8pm", "tomorrow 7am for 1h")
def read_plan(text: str, now: datetime) -> list[Rule]:
    return settle(group(read_pieces(Words(text), now)), now)
