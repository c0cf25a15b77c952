"""Which picture shows a group's predictions: numbers on a line, anything else as a tally."""

from collections import Counter
from collections.abc import Sequence

from bot.chat.turn import GroupTurn
from compute import jobs
from compute.results import Picture
from content.lesson import ComputedStep
from content.questions import Kind
from quiz.answers import show_answer
from quiz.attempts import Outcome
from quiz.grading import grade
from quiz.templates import Value, Values, look_up

_MOST_BARS = 5


async def picture(
    turn: GroupTurn, step: ComputedStep, said: Sequence[Value], values: Values
) -> Picture:
    truth = look_up(step.value, values)
    answer = show_answer(step, truth)
    if isinstance(truth, int | float):
        # Sorted, so that not even their order says whose they are.
        numbers = sorted(each for each in said if isinstance(each, int | float))
        as_share = step.kind is Kind.SHARE
        return await turn.compute(jobs.spread_chart, numbers, truth, step.band, as_share=as_share)
    wrong = [each for each in said if grade(step, each, values, {}).outcome is not Outcome.RIGHT]
    others = Counter(sorted(show_answer(step, each) for each in wrong)).most_common()
    if rest := others[_MOST_BARS:]:
        others[_MOST_BARS:] = [("Something else", sum(number for _, number in rest))]
    return await turn.compute(jobs.tally_chart, (answer, len(said) - len(wrong)), others)
