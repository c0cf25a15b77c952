"""Messages that are neither a command nor an answer. No text is thrown away."""

from contextlib import suppress

from bot import store
from bot.chat import route
from bot.chat.asking import save_as_win
from bot.chat.command import Answer, action
from bot.chat.registry import COMMAND_LINE
from bot.chat.reply import Button, Reply
from bot.chat.turn import Turn
from bot.commands.done import edit, save
from bot.commands.lab import checking
from bot.commands.quiz.pasted import is_result
from bot.habit.dates import split_leading_day
from bot.habit.remark import Remark, read_remark, read_whereabouts
from bot.habit.words import quoted
from bot.habit.zone import read_zone
from bot.study import sitting
from quiz.doubt import AmbiguousError, UnreadableError

_HELP = Button("Help", "/help")
_ANSWERS_TO_A_NUDGE: dict[Remark | None, str] = {
    Remark.START: "block.start",
    Remark.LATER: "block.later",
    Remark.SKIP: "block.skip",
}
_COMMANDS: dict[Remark | None, str] = {
    Remark.DONE: "/done",
    Remark.STUCK: "/stuck",
    Remark.RESUME: "/pause resume",
}


@action("text.stray")
async def heard(turn: Turn, text: str = "") -> Answer:
    remark = read_remark(text)
    if line := await _meant(turn, text, remark):
        return await route.run(turn, line)
    if remark is Remark.THANKS:
        return Reply("I am here when you need me.")
    if remark is Remark.HELLO:
        way_in = Button("Work now", "/now") if turn.person.zone else Button("Set up", "/start")
        return Reply("Hello. Where shall we begin?", [way_in, _HELP, save_as_win(turn, text)])
    if place := _place(text):
        move = Button("Change time zone", f"/settings zone {place}")
        return Reply("Shall your blocks follow the clock there?", [move, save_as_win(turn, text)])
    return await stray(turn, text)


async def stray(turn: Turn, text: str) -> Reply:
    if is_result(turn, text):
        return await checking.pasted(turn, text)
    return _offer(turn, text)


async def _meant(turn: Turn, text: str, remark: Remark | None) -> str | None:
    """The line for a button's word, or a bare command, that was typed in its place."""
    answer = _ANSWERS_TO_A_NUDGE.get(remark) if turn.person.zone else None
    if answer and (nudged := await sitting.waiting(turn)):
        return f"{answer} {nudged.id}"
    word = text.casefold()
    if word in turn.resources.registry.commands:
        return f"/{word}"
    return "/help" if word == "?" else _COMMANDS.get(remark)


def _place(text: str) -> str | None:
    with suppress(UnreadableError, AmbiguousError):
        if place := read_whereabouts(text):
            return read_zone(place)
    return None


def _offer(turn: Turn, text: str) -> Reply:
    if not text:
        return Reply("I can only read text and files.", [_HELP])
    buttons = [save_as_win(turn, text), _HELP]
    # "plan mon 8pm" may well be a command without its slash.
    word = text.split()[0].casefold()
    if word in turn.resources.registry.commands:
        buttons[1] = Button(f"Run /{word}", f"/{text}")
    elif is_result(turn, text):
        buttons[1] = Button("Check it", f"lab.pasted {text}")
    elif turn.person.zone is None:
        buttons[1] = Button("Set up", "/start")
    return Reply("Shall I keep that as a win?", buttons)


@action("text.save")
async def keep(turn: Turn, token: str, text: str) -> Answer:
    return await save.once(turn, token, None, None, text)


@action("text.cancel")
async def cancel(turn: Turn) -> Reply:
    asked = await turn.open_prompt()
    if asked is None:
        return Reply("There is no question open.", [_HELP])
    await store.prompts.close(turn.db, asked, turn.now)
    return Reply("Cancelled. Nothing has changed.")


@action("text.edited")
async def edited(turn: Turn, text: str = "") -> Answer:
    """An edit follows its note to the win. Anything else is only run again on request."""
    win = await store.wins.from_source(turn.db, turn.person.id, turn.token)
    typed = COMMAND_LINE.fullmatch(text)
    if win and typed and typed["name"].casefold() == "done":
        day, note = split_leading_day(typed["argument"] or "", turn.calendar.study_day(win.made_at))
        if day:
            await store.wins.change(turn.db, win, day=day)
        return await edit.reword(turn, win.id, note)
    if typed:
        return Reply(
            f"You edited an earlier command. Run {quoted(text, 100)} now?",
            [Button("Run it", text)],
        )
    if win:
        return await edit.reword(turn, win.id, text)
    offer = _offer(turn, text)
    asked = await turn.open_prompt()
    if asked and text:
        answer = Button("Use as my answer", f"{asked.line} {text}")
        return Reply("You edited an earlier message.", [answer, offer.buttons[0]])
    return offer
