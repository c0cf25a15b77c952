import re

from bot.chat.command import Answer, Command
from bot.chat.turn import Turn
from bot.commands.lab import about, card, checking, comparing, fit, request, results

_FIT = re.compile(r"fit\b", re.IGNORECASE)


async def lab(turn: Turn, text: str) -> Answer:
    if fitting := _FIT.match(text):
        return await fit.fit(turn, text[fitting.end() :].strip())
    if text.casefold() == "compare":
        return await comparing.ask(turn)

    asked = await request.read(turn, text)
    track_id, lab_id = asked.track.id, asked.lab.id
    match asked.rest.casefold():
        case "about":
            return await about.about(turn, track_id, lab_id)
        case "starter":
            return await checking.send_starter(turn, lab_id, await asked.week(turn))
        case "check":
            return await checking.ask(turn, lab_id, await asked.week(turn))
        case "" if asked.part is None:
            return await card.show(turn, track_id, lab_id)
    return await results.show(turn, lab_id, asked.part or str(await asked.week(turn)), asked.rest)


COMMAND = Command(
    name="lab",
    summary="See a lab's results, and check your own",
    argument="lab",
    argument_help="A lab, then a week or an extension, then values such as k=25",
    about="Shows your current lab and week, with a starter notebook and a check of your result. "
    "Name a lab and a week to see that result at once; your own week stays where it is.",
    examples=("1 1 angle=45", "check", "starter", "about", "compare", "fit --model affine"),
    suggest=request.suggest,
    takes_file=True,
    position=75,
    run=lab,
)
