"""A shortcut may name a lab in place of its track."""

from bot import store
from bot.chat.turn import Turn
from bot.commands.lab import focus, weeks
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
            place = await weeks.place_in(turn, owner, lab.id)
            await store.labs.move(
                turn.db, turn.person.id, owner.id, Place(lab.id, place.number), turn.sent_at
            )
            await focus.clear(turn)
            return owner, after
    return track, rest
