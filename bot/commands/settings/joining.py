"""The merge behind a link: an import of the other person's data, and then all else of theirs."""

from dataclasses import replace

from bot import store
from bot.archive import both, document
from bot.archive.snapshot import Snapshot
from bot.chat.reply import File, Reply
from bot.chat.text import Text, lines
from bot.chat.turn import Turn
from bot.commands.settings.data import merging
from bot.store.accounts import Account


async def preview(turn: Turn, maker: Account, other: Account) -> Text | None:
    """What `other` would bring to the history of the code's maker, if anything. Commits."""
    theirs = await merging.snapshot(turn, other.person_id)
    if not theirs.counts():
        return None
    keeper = await Turn.open(turn.resources, turn.db, maker.person_id)
    change = await merging.preview(keeper, theirs, keep_both=True)
    added = merging.describe(replace(change, disagreeing=0), f"From {other.title}")
    return lines(
        f"The two histories become one, and all of {maker.title} stays.",
        added,
        f"Where the two differ, both are kept. In a lab or a series you go on from {maker.title}."
        if change.disagreeing
        else None,
    )


async def absorb(turn: Turn, other: int) -> list[Reply]:
    """The turn's person takes over everything of `other`, who is then no more."""
    db, before = turn.db, await store.links.newest(turn.db)
    while True:
        reading = await store.snapshots.read(db, other)
        theirs = await merging.unpacked(turn, reading)
        change = await merging.merge(turn, theirs, keep_both=True)
        # A merge lets others be served, so the other account may have saved something meanwhile.
        if reading == await store.snapshots.read(db, other):
            break
    await store.links.absorb(db, turn.person.id, other, before)
    unkept = change.disagreeing
    for rival, own in change.rival_marks:
        if value := both.joined(rival, own, turn.catalogue.find(own.track)):
            await store.marks.put(db, turn.person.id, own.track, own.section, own.entry, value)
            unkept -= 1
    if not unkept:
        return []
    aside = Snapshot(marks=theirs.marks, lab_places=theirs.lab_places)
    text = "The two had reached different places. This is where the other account stood."
    return [Reply(text, files=[File("other-account.json", document.write(aside))])]
