"""The merge behind a link: an import of one person's data, and then all else of theirs."""

import asyncio
from dataclasses import replace
from functools import partial

from bot import store
from bot.archive import both, document
from bot.archive.snapshot import Snapshot
from bot.chat.reply import File, RefusalError, Reply
from bot.chat.text import Text, lines
from bot.chat.turn import Turn
from bot.commands import pause
from bot.commands.settings.data import merging
from bot.store.accounts import Account
from bot.study import agenda

# With so many more wins, the second account's is the history that the person lives in.
LEAD = 20


async def preview(turn: Turn, maker: Account, second: Account) -> Text | None:
    """What one history would bring to the other, if anything. Commits."""
    stays, comes = await _roles(turn, maker, second)
    theirs = await _unpacked(turn, await store.snapshots.read(turn.db, comes.person_id))
    if not theirs.counts():
        return None
    keeper = await Turn.open(turn.resources, turn.db, stays.person_id)
    change = await merging.preview(keeper, theirs, keep_both=True)
    zone = keeper.person.zone
    return lines(
        f"The two histories become one, and all of {stays.title} stays.",
        f"So does its time zone, {zone}."
        if zone and theirs.settings.zone not in (None, zone)
        else None,
        merging.describe(replace(change, disagreeing=0), f"From {comes.title}"),
        f"Where the two differ, both are kept. In a lab or a series you go on from {stays.title}."
        if change.disagreeing
        else None,
    )


async def join(turn: Turn, maker: Account, second: Account) -> tuple[Turn, list[Reply]]:
    """One of their two people takes over everything of the other. Returns that one's turn."""
    stays, comes = await _roles(turn, maker, second)
    if stays is maker:
        return turn, await _absorb(turn, comes.person_id)
    keeper = await Turn.open(turn.resources, turn.db, stays.person_id)
    keeper.responder = turn.responder
    has_plans = bool(await agenda.plans(turn))
    aside = await _absorb(keeper, comes.person_id)
    # Nudges go to the maker, so whether they come is still as the maker left it.
    if turn.person.paused(turn.now):
        await pause.until(keeper, turn.person.paused_until)
    elif has_plans:
        await pause.resume(keeper)
    return keeper, aside


async def _roles(turn: Turn, maker: Account, second: Account) -> tuple[Account, Account]:
    """The account whose history stays as it is, and the one whose history is brought to it."""
    count = partial(store.wins.count, turn.db)
    lead = await count(second.person_id) - await count(maker.person_id)
    return (second, maker) if lead >= LEAD else (maker, second)


async def _unpacked(turn: Turn, reading: Snapshot) -> Snapshot:
    async with turn.slowly():
        return await asyncio.to_thread(reading.unpacked)


async def _absorb(turn: Turn, other: int) -> list[Reply]:
    db, before = turn.db, await store.links.newest(turn.db)
    while True:
        reading = await store.snapshots.read(db, other)
        theirs = await _unpacked(turn, reading)
        change = await merging.merge(turn, theirs, keep_both=True)
        # A merge lets others be served, so the other account may have done anything meanwhile.
        if not await store.people.many(db, [other]):
            raise RefusalError("The other account has just been deleted, so nothing is linked.")
        if reading == await store.snapshots.read(db, other):
            break
        await turn.undo()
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
