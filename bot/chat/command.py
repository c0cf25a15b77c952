"""How commands and actions are declared. Menus, `/help` and routing all derive from these."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from pydantic import TypeAdapter

from bot.chat.platform import MenuItem
from bot.chat.reply import File, Reply
from bot.chat.turn import Turn

P = ParamSpec("P")
Answer = Reply | Sequence[Reply]
A = TypeVar("A", bound=Answer)

# Stands in a line for an optional argument that is left out.
NOTHING = "-"


@dataclass(frozen=True)
class Command:
    """What a person can type: a name, and at most one free-text argument."""

    name: str
    summary: str
    argument: str
    argument_help: str
    run: Callable[[Turn, str], Awaitable[Answer]]
    # Commands are listed from the lowest position to the highest.
    position: int
    about: str
    # Arguments to show in `/help NAME`, and to complete unless there is a `suggest`.
    examples: Sequence[str] = ()
    suggest: Callable[[Turn, str], Sequence[str]] | None = None
    takes_file: bool = False

    @property
    def menu_item(self) -> MenuItem:
        return MenuItem(self.name, self.summary, self.argument, self.argument_help, self.takes_file)


@dataclass(frozen=True)
class Action(Generic[P, A]):
    """What a button or a prompt can do. It is reached by a line such as `win.move 12 2027-03-01`.

    Lines live on in old messages, so a released action keeps its name and its arguments, and it
    must be safe to run twice or a year late.
    """

    name: str
    run: Callable[Concatenate[Turn, P], Awaitable[A]]

    async def __call__(self, turn: Turn, /, *args: P.args, **kwargs: P.kwargs) -> A:
        answer = await self.run(turn, *args, **kwargs)
        # A question is settled once its action has run, by typing or by a button.
        turn.settle(self.name)
        return answer

    def read(self, arguments: str) -> list[Any]:
        """Words become arguments by the handler's annotations. The last takes all the rest."""
        words = arguments.split(" ", len(self._parameters) - 1) if arguments else []
        return [
            None if word == NOTHING and optional else reader.validate_python(word)
            for word, (reader, optional) in zip(words, self._parameters, strict=False)
        ]

    @cached_property
    def _parameters(self) -> list[tuple[TypeAdapter[Any], bool]]:
        _turn, *parameters = inspect.signature(self.run).parameters.values()
        return [(TypeAdapter(each.annotation), each.default is None) for each in parameters]


@dataclass(frozen=True)
class FileReader:
    """Is shown each upload and its caption, and returns None unless the file is its kind."""

    read: Callable[[Turn, File, str], Awaitable[Answer | None]]
    # Readers are tried from the lowest position to the highest.
    position: int


def action(name: str) -> Callable[[Callable[Concatenate[Turn, P], Awaitable[A]]], Action[P, A]]:
    return lambda run: Action(name, run)
