"""Compares any two pasted arrays, with no lab to say what they should be."""

from datetime import timedelta

from bot.chat.command import action
from bot.chat.reply import Button, Prompt, RefusalError, Reply, attached
from bot.chat.turn import Turn
from bot.commands.held import held, hold
from bot.commands.lab import checking
from compute.checks import Outcome, Verdict, compare

_LASTS = timedelta(hours=1)


@action("lab.compare")
async def ask(turn: Turn) -> Reply:
    return Reply(
        "Paste your array, as NumPy prints it. I'll ask for the library's next, or you can put "
        "both in one message.",
        prompt=Prompt("lab.first", "First array", _LASTS),
    )


@action("lab.first")
async def first(turn: Turn, text: str) -> Reply:
    checking.require_numbers(text)
    return await against(turn, await hold(turn, checking.as_file(text)))


@action("lab.against")
async def against(turn: Turn, file_id: int) -> Reply:
    text = (await held(turn, file_id)).data.decode()
    verdict = await turn.compute(compare, text)
    # A paste can be compared with itself only if it is one readable array.
    if verdict.outcome is Outcome.UNREADABLE and (
        (await turn.compute(compare, text, text)).outcome is Outcome.AGREES
    ):
        prompt = Prompt(f"lab.second {file_id}", "Second array", _LASTS)
        return Reply("I have the first. Now paste the second.", prompt=prompt)
    return _told(verdict)


@action("lab.second")
async def second(turn: Turn, file_id: int, text: str) -> Reply:
    checking.require_numbers(text)
    earlier = (await held(turn, file_id)).data.decode()
    return _told(await turn.compute(compare, earlier, text))


def _told(verdict: Verdict) -> Reply:
    if verdict.outcome is Outcome.UNREADABLE:
        # A refusal leaves the question open for another try.
        raise RefusalError(verdict.text)
    again = Button("Compare two more", "lab.compare")
    return Reply(verdict.text, [again], attached(verdict.pictures))
