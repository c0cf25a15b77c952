"""The current lab, and the current week of each. They move only when the person says so."""

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, RefusalError, Reply
from bot.chat.text import bold, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.lab import focus
from bot.commands.quiz import offers
from bot.store.labs import Place
from bot.study.brief import LabWeek, lab_weeks
from content.lab import Lab
from content.track import Track

_GONE = "That lab is no longer here."


def every_lab(turn: Turn) -> list[Lab]:
    return [lab for track in turn.tracks for lab in track.labs]


def find_lab(turn: Turn, lab_id: str, track_id: str | None = None) -> Lab:
    for lab in turn.track(track_id).labs if track_id else every_lab(turn):
        if lab.id == lab_id:
            return lab
    raise RefusalError(_GONE)


def home_track(turn: Turn) -> Track:
    """The track that `/lab` is about: the last one worked on, if that has labs."""
    for track in (turn.find_track(turn.person.last_track), *turn.tracks):
        if track and track.labs:
            return track
    raise RefusalError("None of your tracks has labs.", [Button("Tracks", "/track")])


async def place_in(turn: Turn, track: Track, lab_id: str) -> LabWeek:
    for place in await lab_weeks(turn, track):
        if place.lab.id == lab_id:
            return place
    raise RefusalError(_GONE)


@action("lab.choose")
async def choose(turn: Turn, track_id: str) -> Reply:
    places = await lab_weeks(turn, turn.track(track_id))
    return Reply(
        lines("Which lab?", *(f"• {place}" for place in places)),
        [Button(place.lab.name, f"lab.weeks {track_id} {place.lab.id}") for place in places],
    )


@action("lab.weeks")
async def weeks(turn: Turn, track_id: str, lab_id: str) -> Reply:
    track = turn.track(track_id)
    place = await place_in(turn, track, lab_id)
    rows = [(n, f"{n}. {week.title}") for n, week in enumerate(place.lab.weeks, 1)]
    move = f"lab.week {track_id} {lab_id}"
    buttons = [Button(f"Week {n}", f"{move} {n}") for n, _ in rows]
    if place.week:
        buttons.append(Button(f"Week {place.number} finished", f"{move} {place.number + 1}"))
    if len(track.labs) > 1:
        buttons.append(Button("Change lab", f"lab.choose {track_id}"))
    return Reply(
        lines(
            f"Which week of {place.lab.name}?",
            *(bold(f"{row} (current)") if n == place.number else row for n, row in rows),
        ),
        buttons,
    )


@action("lab.week")
async def set_week(turn: Turn, track_id: str, lab_id: str, number: int) -> Reply:
    track = turn.track(track_id)
    before = await place_in(turn, track, lab_id)
    await store.labs.move(turn.db, turn.person.id, track.id, Place(lab_id, number), turn.sent_at)
    await focus.clear(turn)
    place = LabWeek(before.lab, number)
    # Finishing a week is moving on by one, or pressing that button again.
    finished = number - before.number in (0, 1)
    if number > before.number and finished:
        # A file that comes next is for the new week or, failing that, the one just finished.
        await focus.turn_to(turn, lab_id, min(number, len(before.lab.weeks)))
    question = await offers.tutor(turn, lab_id, "after", number - 1) if finished else None
    aside = f"I have a question on week {number - 1}, if you like." if question else None
    buttons = [question] if question else []
    if place != before:
        buttons.append(Button("Undo", f"lab.week {track_id} {lab_id} {before.number}"))
    if place.week:
        opening = Button("Open lab", f"lab.show {track_id} {lab_id}")
        text = paragraphs(lines(bold(f"Now on {place}."), place.week.task), aside)
        return Reply(text, [opening, *buttons])

    others = [each for each in await lab_weeks(turn, track) if each.week]
    onward = [Button(o.lab.name, f"lab.week {track_id} {o.lab.id} {o.number}") for o in others]
    if place.lab.extensions:
        onward.append(Button("Extensions", f"lab.extensions {track_id} {lab_id}"))
    text = bold(f"{place.lab.name} is finished.") + (
        " Which lab is next?" if others else " That is every lab. Well done."
    )
    return Reply(paragraphs(text, aside), [*onward, *buttons])
