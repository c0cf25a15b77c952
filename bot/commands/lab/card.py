"""Where a person stands in a lab, and every way on from there. It gives no result away."""

from bot.chat.command import Answer, action
from bot.chat.reply import Button, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.lab import focus, weeks
from bot.nudges.brief import lab_weeks
from content.track import Track


@action("lab.show")
async def show(turn: Turn, track_id: str, lab_id: str) -> Answer:
    place = await weeks.place_in(turn, turn.track(track_id), lab_id)
    buttons = [
        Button("About this lab", f"lab.about {track_id} {lab_id}"),
        Button("Change week", f"lab.weeks {track_id} {lab_id}"),
    ]
    if place.week is None:
        if place.lab.extensions:
            buttons.insert(0, Button("Extensions", f"lab.extensions {track_id} {lab_id}"))
        buttons.append(Button("Change lab", f"lab.choose {track_id}"))
        return Reply(lines(bold(f"{place}."), place.lab.afterwards), buttons)

    if focus.checkable(place):
        week = f"{lab_id} {place.number}"
        buttons[:0] = [
            Button("Starter", f"lab.starter {week}"),
            Button("Check my work", f"lab.check {week}"),
            Button("Show the result", f"lab.result {week}"),
        ]
    return Reply(lines(bold(f"{place}."), place.week.task), buttons)


async def in_block(turn: Turn, track: Track, *, first_step: bool) -> list[Button]:
    """What a running block offers of its lab, the most needed first."""
    places = await lab_weeks(turn, track)
    if not places:
        return []
    return [Button("Open lab", f"lab.show {track.id} {places[0].lab.id}")]
