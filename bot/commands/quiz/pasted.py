"""A lab's result that is pasted while a question waits. It costs the question nothing."""

from dataclasses import replace

from bot import store
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import italic, paragraphs
from bot.chat.turn import Turn
from compute.checks import looks_like_array


def is_result(turn: Turn, words: str) -> bool:
    return looks_like_array(words) and any(track.labs for track in turn.tracks)


def check_button(words: str) -> Button:
    return Button("Check as a lab result", f"lab.pasted {words}")


async def divert(turn: Turn, words: str, waiting: Prompt) -> Reply:
    """For one that cannot be the answer. It is checked at once if a week is in view."""
    button = check_button(words)
    if not await store.labs.in_focus(turn.db, turn.person.id, turn.now):
        raise RefusalError(
            "That looks like an array, which this question does not ask for.", [button]
        )
    (checked,) = await turn.resources.registry.run(turn, button.line)
    text = paragraphs(checked.text, italic("The question is still open."))
    return replace(checked, text=text, prompt=waiting)
