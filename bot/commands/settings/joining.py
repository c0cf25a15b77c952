"""The merge behind a link: an import of the other person's data, and then all else of theirs."""

from dataclasses import replace

from bot import store
from bot.archive import document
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
    change = await merging.preview(keeper, theirs)
    added = merging.describe(replace(change, disagreeing=0), f"From {other.title}")
    return lines(
        f"The two histories become one, and all of {maker.title} stays.",
        added,
        f"Where a bookmark, record or position differs, that of {maker.title} stands, and you get "
        "the other as a file."
        if change.disagreeing
        else None,
    )


async def absorb(turn: Turn, other: int) -> list[Reply]:
    """The turn's person takes over everything of `other`, who is then no more."""
    db, before = turn.db, await store.links.newest(turn.db)
    while True:
        reading = await store.snapshots.read(db, other)
        theirs = await merging.snapshot(turn, other)
        change = await merging.merge(turn, theirs)
        # A merge lets others be served, so the other account may have saved something meanwhile.
        if reading == await store.snapshots.read(db, other):
            break
    await store.links.absorb(db, turn.person.id, other, before)
    if not change.disagreeing:
        return []
    aside = Snapshot(
        marks=theirs.marks, records=theirs.records, steps=theirs.steps, lab_places=theirs.lab_places
    )
    text = "The two differed in places. This is how the other account had them."
    return [Reply(text, files=[File("other-account.json", document.write(aside))])]
