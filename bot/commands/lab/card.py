"""Where a person stands in a lab, and every way on from there. It gives no result away."""

from bot.chat.command import Answer, action
from bot.chat.reply import Button, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.commands.lab import focus, weeks
from bot.commands.quiz import offers
from bot.study.brief import lab_weeks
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
    if prediction := await offers.prediction(turn, lab_id, place.number):
        buttons.insert(0, prediction)
    card = Reply(lines(bold(f"{place}."), place.week.task), buttons)
    if question := await offers.tutor(turn, lab_id, "before", place.number):
        # It goes first, so that the lab's own buttons are the ones at hand.
        return [Reply(f"Before week {place.number}, one question if you like.", [question]), card]
    return card


async def in_block(turn: Turn, track: Track, *, first_step: bool) -> list[Button]:
    """What a running block offers of its lab, the most needed first."""
    places = await lab_weeks(turn, track)
    if not places:
        return []
    lab_id, week = places[0].lab.id, places[0].number
    buttons = [
        Button("Open lab", f"lab.show {track.id} {lab_id}"),
        await offers.prediction(turn, lab_id, week),
        await offers.tutor(turn, lab_id, "before", week) if first_step else None,
    ]
    return [button for button in buttons if button]
