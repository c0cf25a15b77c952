"""Slash commands, derived from the menu."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat.platform import MenuItem

Run = Callable[[discord.Interaction, str, discord.Attachment | None], Awaitable[None]]
Suggest = Callable[[discord.Interaction, str, str], Awaitable[Sequence[str]]]

_CHOICES = 25
_TEXT_LIMIT = 100


def slash_command(
    item: MenuItem, run: Run, suggest: Suggest
) -> app_commands.Command[Any, ..., None]:
    async def invoke(
        interaction: discord.Interaction,
        argument: str = "",
        attachment: discord.Attachment | None = None,
    ) -> None:
        await run(interaction, f"/{item.name} {argument}".rstrip(), attachment)

    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        # A shortened completion would be another command, so a long one is left out.
        offered = await suggest(interaction, item.name, typed)
        usable = [each for each in offered if 0 < len(each) <= _TEXT_LIMIT]
        return [app_commands.Choice(name=each, value=each) for each in usable[:_CHOICES]]

    # The library reads a command's options from its callback's signature.
    signature = inspect.signature(invoke)
    options = [signature.parameters["interaction"]]
    if item.argument:
        options.append(signature.parameters["argument"])
        app_commands.rename(argument=item.argument)(invoke)
        app_commands.autocomplete(argument=complete)(invoke)
    if item.takes_file:
        options.append(signature.parameters["attachment"])
    descriptions = {"argument": item.argument_help or item.argument, "attachment": "A file to read"}
    app_commands.describe(**{each.name: descriptions[each.name] for each in options[1:]})(invoke)
    invoke.__signature__ = signature.replace(parameters=options)  # type: ignore[attr-defined]
    return app_commands.Command(
        name=item.name, description=item.summary[:_TEXT_LIMIT], callback=invoke
    )
