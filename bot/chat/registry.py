"""Every command and action, and the way from a line to its handler."""

import pkgutil
import re
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType
from typing import Any, Self

from bot.chat.command import Action, Answer, Command, FileReader
from bot.chat.post import Announcement
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.turn import Turn
from bot.habit.words import excerpt

COMMAND_LINE = re.compile(r"/\s?(?P<name>[^\W\d]\w*)[.,:!]?(?:\s+(?P<argument>.*))?", re.DOTALL)


class Registry:
    def __init__(self, declarations: Iterable[object]) -> None:
        self.commands: dict[str, Command] = {}
        self.actions: dict[str, Action[..., Any]] = {}
        declarations = list(declarations)
        readers = {each for each in declarations if isinstance(each, FileReader)}
        self.file_readers = sorted(readers, key=lambda reader: reader.position)
        self.announcements = {it.name: it for it in declarations if isinstance(it, Announcement)}
        for each in declarations:
            if isinstance(each, Command | Action):
                table: dict[str, Any] = self.commands if isinstance(each, Command) else self.actions
                if table.setdefault(each.name, each) is not each:
                    raise ValueError(f"{each.name} is declared twice")
        self.commands = dict(sorted(self.commands.items(), key=lambda item: item[1].position))

    @classmethod
    def of_package(cls, package: ModuleType) -> Self:
        """Whatever is declared in the package's modules, so that a new file needs no listing."""
        modules = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        return cls(each for module in modules for each in vars(import_module(module.name)).values())

    async def run(self, turn: Turn, line: str) -> list[Reply]:
        answer: Answer
        if typed := COMMAND_LINE.fullmatch(line):
            argument = (typed["argument"] or "").strip()
            answer = await self.command(typed["name"], argument).run(turn, argument)
        else:
            name, _, arguments = line.partition(" ")
            action = self.actions[name]
            answer = await action(turn, *action.read(arguments))
        return [answer] if isinstance(answer, Reply) else list(answer)

    def command(self, name: str, argument: str = "", prefix: str = "/") -> Command:
        """Refuses an unknown name, with a button for `prefix`, the nearest name and `argument`."""
        if command := self.commands.get(name.casefold()):
            return command
        text, buttons = f"There is no /{excerpt(name, 32)}.", [Button("Help", "/help")]
        for near in get_close_matches(name.casefold(), self.commands, n=1, cutoff=0.5):
            text += f" Did you mean /{near}?"
            buttons.insert(0, Button(f"/{near}", f"{prefix}{near} {argument}".strip()))
        raise RefusalError(text, buttons)
