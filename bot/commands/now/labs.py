"""The current lab, and the current week of each. They move only when the person says so."""

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines
from bot.chat.turn import Turn
from bot.nudges.brief import LabWeek, lab_weeks
from bot.store.labs import Place
from content import names
from content.track import Track


async def take_track(turn: Turn, text: str, *, by_number: bool = False) -> tuple[Track | None, str]:
    """Take a track's name off a shortcut. A lab names its track, and becomes the current lab."""
    track, rest = names.split(text, turn.tracks)
    for owner in [track] if track else turn.tracks:
        lab, after = names.split(rest, owner.labs)
        first, _, others = rest.partition(" ")
        numbered = {str(number): each for number, each in enumerate(owner.labs, 1)}
        if track and by_number and first in numbered and (not others or others[0].isdigit()):
            lab, after = numbered[first], others
        if lab:
            place = await _place(turn, owner, lab.id)
            await store.labs.move(turn.db, turn.person.id, owner.id, Place(lab.id, place.number))
            return owner, after
    return track, rest


@action("lab.choose")
async def choose(turn: Turn, track_id: str) -> Reply:
    places = await lab_weeks(turn, turn.track(track_id))
    return Reply(
        lines("Which lab?", *(f"• {place}" for place in places)),
        [Button(place.lab.name, f"lab.weeks {track_id} {place.lab.id}") for place in places],
    )


@action("lab.weeks")
async def weeks(turn: Turn, track_id: str, lab_id: str) -> Reply:
    place = await _place(turn, turn.track(track_id), lab_id)
    numbered = list(enumerate(place.lab.weeks, 1))
    rows = [(n, f"{n}. {week.title}") for n, week in numbered]
    return Reply(
        lines(
            f"Which week of {place.lab.name}?",
            *(bold(f"{row} (current)") if n == place.number else row for n, row in rows),
        ),
        [Button(f"Week {n}", f"lab.week {track_id} {lab_id} {n}") for n, _ in numbered],
    )


@action("lab.week")
async def set_week(turn: Turn, track_id: str, lab_id: str, number: int) -> Reply:
    track = turn.track(track_id)
    before = await _place(turn, track, lab_id)
    await store.labs.move(turn.db, turn.person.id, track.id, Place(lab_id, number))
    place = LabWeek(before.lab, number)
    buttons = []
    if place != before:
        buttons.append(Button("Undo", f"lab.week {track_id} {lab_id} {before.number}"))
    if place.week:
        return Reply(lines(bold(f"Now on {place}."), place.week.task), buttons)

    others = [each for each in await lab_weeks(turn, track) if each.week]
    return Reply(
        bold(f"{place.lab.name} is finished.")
        + (" Which lab is next?" if others else " That is every lab. Well done."),
        [
            *(Button(o.lab.name, f"lab.week {track_id} {o.lab.id} {o.number}") for o in others),
            *buttons,
        ],
    )


async def _place(turn: Turn, track: Track, lab_id: str) -> LabWeek:
    for place in await lab_weeks(turn, track):
        if place.lab.id == lab_id:
            return place
    raise RefusalError("That lab is no longer here.")
