"""Turns a phrase that could not be read into a message for the person who typed it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.reply import Button, RefusalError
from bot.chat.turn import Turn
from quiz.doubt import AmbiguousError, UnreadableError


@contextmanager
def reading(line: str) -> Iterator[None]:
    """Each reading of an ambiguous phrase becomes a button: `line`, then that reading."""
    try:
        yield
    except UnreadableError as error:
        raise RefusalError(str(error)) from None
    except AmbiguousError as error:
        buttons = [Button(each.label, f"{line} {each.phrase}") for each in error.candidates]
        raise RefusalError(str(error), buttons) from None


def save_as_win(turn: Turn, text: str) -> Button:
    """For text that turned out to be no answer, so that it is not lost."""
    return Button("Save as a win", f"text.save {turn.token} {text}")
