"""Buttons and the text box. All their state is in their ids, so they outlive a restart.

Each is stopped before it is sent, which keeps the library from holding it in memory. The client
reads presses and submissions straight from the interaction instead.
"""

from collections.abc import Sequence
from typing import Any

import discord

from bot.chat.platform import DeliveryError
from bot.chat.reply import Button, Prompt
from bot.chat.split import BUTTONS_PER_ROW, rows

# An id is `head:tail`. The head is one of these, or a number that tells equal payloads apart.
OPEN_BOX = "open"
SUBMIT_BOX = "submit"

_ROWS = 5
_LABEL_LIMIT = 80
_BOX_LABEL_LIMIT = 45


def view(buttons: Sequence[Button], prompt: Prompt | None) -> discord.ui.View:
    """A prompt adds the button that opens a text box."""
    named = [Button(each.label, f"{place}:{each.line}") for place, each in enumerate(buttons)]
    if prompt:
        named.append(Button("Type it", f"{OPEN_BOX}:{prompt.label[:_BOX_LABEL_LIMIT]}"))
    if len(named) > _ROWS * BUTTONS_PER_ROW:
        raise DeliveryError("The reply has more buttons than Discord shows.")
    shown = discord.ui.View(timeout=None)
    for number, row in enumerate(rows(named, at_most=_ROWS)):
        for button in row:
            label = button.label[:_LABEL_LIMIT]
            shown.add_item(discord.ui.Button(label=label, custom_id=button.line, row=number))
    shown.stop()
    return shown


def text_box(label: str, answering: int) -> discord.ui.Modal:
    box = discord.ui.Modal(title="Margin", custom_id=f"{SUBMIT_BOX}:{answering}")
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="text", style=discord.TextStyle.paragraph
    )
    box.add_item(discord.ui.Label(text=label or "Your answer", component=field))
    box.stop()
    return box


def submitted(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"])
