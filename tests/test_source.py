"""What holds for all of the bot's source, whether or not a dialogue reaches it."""

import ast
import fnmatch
import re
from pathlib import Path

import pytest

from bot import commands
from bot.chat.registry import Registry
from content.lesson import BUILT_IN, load_lessons
from content.track import load_tracks

ROOT = Path(__file__).parents[1]
SOURCES = {path.relative_to(ROOT): path.read_text("utf-8") for path in ROOT.glob("bot/**/*.py")}
REGISTRY = Registry.of_package(commands)
DECLARED = {*REGISTRY.actions, *(f"/{name}" for name in REGISTRY.commands)}
SUBJECTS = {name.partition(".")[0] for name in REGISTRY.actions}
# An experiment's name has the same form as an action's.
EXPERIMENTS = {"fit.sensor"}
# Stands for whatever an f-string fills in.
GAP = "{}"


def spelt(node):
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.JoinedStr(values=parts):
            return "".join(spelt(part) for part in parts)
        case ast.BinOp(left=left):
            return spelt(left) + GAP
        case ast.Call(func=ast.Attribute(value=text, attr="strip")):
            return spelt(text)
    return GAP


def line_given_to(node):
    match node:
        case ast.Call(func=ast.Name(id="Button" | "Prompt"), keywords=[ast.keyword("line", line)]):
            return line
        case ast.Call(func=ast.Name(id="Button"), args=[_, line]):
            return line
        case ast.Call(func=ast.Name(id="Prompt"), args=[line, *_]):
            return line
    return None


def names_in(node):
    """The first word of each line: one given to a Button or a Prompt, or one made beforehand."""
    if (line := line_given_to(node)) and not spelt(line).startswith(GAP):
        yield spelt(line).partition(" ")[0]
    if isinstance(node, ast.Constant | ast.JoinedStr):
        found = re.match(r"([a-z]+)\.[a-z_.{}]+(?= |$)", spelt(node))
        if found and found[1] in SUBJECTS and found[0] not in EXPERIMENTS:
            yield found[0]
    else:
        for child in ast.iter_child_nodes(node):
            yield from names_in(child)


def undeclared(source):
    """A name with a gap in it must fit some action."""
    return {
        name
        for name in set(names_in(ast.parse(source))) - DECLARED
        if not fnmatch.filter(DECLARED, name.replace(GAP, "*"))
    }


def test_every_line_names_an_action_or_a_command():
    found = {path: undeclared(source) for path, source in SOURCES.items()}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ('Button("Undo", f"win.remvoe {win.id}".strip())', "win.remvoe"),
        ('Button("Undo", "wins.remove")', "wins.remove"),
        ('Button("Plan", line="/plna")', "/plna"),
        ('Prompt(f"win.notes {win.id}", "Note")', "win.notes"),
        ('line = f"track.tock {track.id}"', "track.tock"),
    ],
)
def test_a_misspelt_line_would_be_found(source, name):
    assert undeclared(source) == {name}


def test_the_bot_names_no_track_lab_or_lesson():
    tracks = load_tracks()
    named = [*tracks, *(lab for track in tracks for lab in track.labs)]
    names = {name for each in named for name in (each.id, each.name)}
    names |= {lesson.title for lesson in load_lessons(BUILT_IN).values()}
    # Any track may have labs, so that word is the bot's own.
    words = "|".join(re.escape(name) for name in names if name.casefold() != "labs")
    pattern = re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    found = {path: pattern.findall(source) for path, source in SOURCES.items()}
    assert {path: names for path, names in found.items() if names} == {}


def test_a_handler_uses_the_event_loop_only_inside_slowly():
    """Until then it runs on the database's thread, which has none."""

    def strays(node):
        if isinstance(node, ast.AsyncWith) and "slowly()" in ast.unparse(node.items[0]):
            return []
        if isinstance(node, ast.Name) and node.id == "asyncio":
            return [node.lineno]
        return [line for child in ast.iter_child_nodes(node) for line in strays(child)]

    handlers = {path: text for path, text in SOURCES.items() if path.parts[1] == "commands"}
    assert [(path, at) for path, text in handlers.items() for at in strays(ast.parse(text))] == []
