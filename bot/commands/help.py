from bot.chat.command import Command
from bot.chat.reply import Button, Reply
from bot.chat.text import bold, code, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS
from content import names


async def explain(turn: Turn, text: str) -> Reply:
    registry = turn.resources.registry
    if places := _places(turn, text):
        return Reply("That is part of a track.", places)
    if text:
        command = registry.command(text.removeprefix("/"), prefix="/help ")
        return Reply(
            paragraphs(
                lines(bold(f"/{command.name}"), command.about),
                lines(*(code(f"/{command.name} {each}") for each in command.examples)),
            ),
            [Button("All commands", "/help")],
        )
    return Reply(
        paragraphs(
            lines(*(f"/{each.name} – {each.summary}" for each in registry.commands.values())),
            "Each works on its own. For shortcuts, try " + code("/help plan") + ". "
            "The word “stop” pauses me, and “cancel” leaves a question.",
        ),
        [Button("Work now", "/now"), Button("Plan", "/plan")],
    )


def _places(turn: Turn, text: str) -> list[Button]:
    if not text or text.removeprefix("/").casefold() in turn.resources.registry.commands:
        return []
    return [
        Button(f"{track.name}: {section.name}", f"track.section {track.id} {section.id}")
        for track in turn.tracks
        if (section := names.find(text, track.sections, loosely=False))
    ][:MOST_BUTTONS]


COMMAND = Command(
    name="help",
    summary="What I can do",
    argument="command",
    argument_help="A command to explain",
    about="Lists the commands, or explains one.",
    examples=("plan",),
    suggest=lambda turn, typed: [
        name for name in turn.resources.registry.commands if typed.casefold() in name
    ],
    position=100,
    run=explain,
)
