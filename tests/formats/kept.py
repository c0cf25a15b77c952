"""What a release must go on understanding: each format of the database, and its buttons."""

import inspect
import re
import sqlite3
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import get_args

from bot import commands
from bot.chat.registry import Registry

FIXTURES = Path(__file__).parents[1] / "fixtures"
ACTIONS = FIXTURES / "actions.txt"


def dump_of(number):
    return FIXTURES / f"database-{number}.sql"


def buttons_of(dump):
    return dump.with_name(f"{dump.stem}-buttons.json")


def load(dump, path):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text("utf-8"))


def signatures():
    """One line for each action, with whatever decides how a button's words are read."""
    lines = []
    for name, action in sorted(Registry.of_package(commands).actions.items()):
        _turn, *parameters = inspect.signature(action.run).parameters.values()
        lines.append(f"{name}({', '.join(map(_parameter, parameters))})")
    return lines


def _parameter(parameter):
    kinds = (parameter.annotation, *get_args(parameter.annotation))
    choices = [member.value for kind in kinds if isinstance(kind, type(Enum)) for member in kind]
    # No button notices a type's module, or the address of its validator.
    plain = re.sub(r"\b(?:[a-z_]\w*\.)+", "", str(parameter))
    plain = re.sub(r"\(func=.*\)", "", plain)
    return f"{plain} of {choices}" if choices else plain
