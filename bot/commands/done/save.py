"""Saving a win. It is saved on the first tap; the note can follow."""

from datetime import date

from bot import store
from bot.chat.command import NOTHING, action
from bot.chat.reply import Button, Prompt, RefusalError, Reply
from bot.chat.text import Text, bold, italic, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.paging import MOST_BUTTONS
from bot.habit.block import LINGERS, Block, State
from bot.habit.calendar import day_name
from bot.habit.win import MAX_NOTE, Win
from bot.habit.words import excerpt, length
from bot.nudges import buddies
from bot.store.buddies import Tie
from bot.study import sitting
from bot.study.brief import lab_weeks
from bot.study.standing import Standing
from content import names
from content.sections import Checklist
from content.track import Track

_LONGEST_ECHO = 300


async def win(turn: Turn, day: date | None, track: str | None, note: str, source: str) -> Reply:
    """On the block in hand if it fits the day and the track; otherwise untimed, by itself."""
    today = turn.calendar.study_day(turn.sent_at)
    block = await sitting.in_hand(turn)
    if track is None and not (block and block.running(turn.sent_at)):
        named = names.opening(note, turn.tracks)
        track = named.id if named else None
    fits = block and day in (None, today, block.day) and track in (None, block.track)
    if block and fits and block.state is not State.DONE:
        return await _finish(turn, block, note, source)
    saved = await store.wins.add(
        turn.db,
        turn.person.id,
        day=day or today,
        made_at=turn.sent_at,
        track=track or turn.person.last_track,
        note=checked(note),
        source=source,
    )
    return await _announce(turn, saved)


@action("win.once")
async def once(
    turn: Turn, token: str, day: date | None = None, track: str | None = None, note: str = ""
) -> Reply:
    """The token makes a second press of the same button find the first one's win."""
    if saved := await store.wins.from_source(turn.db, turn.person.id, token):
        return already(turn, saved)
    return await win(turn, day, track, note, token)


@action("block.done")
async def block_done(turn: Turn, block_id: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if saved := await store.wins.of_block(turn.db, block.id):
        return already(turn, saved)
    return await _finish(turn, block, "", None)


@action("block.drop")
async def let_go(turn: Turn, block_id: int) -> Reply:
    block = await sitting.block(turn, block_id)
    if saved := await store.wins.of_block(turn.db, block.id):
        return already(turn, saved)
    await store.blocks.change(turn.db, block, asked=True)
    return Reply("Let go. I won't ask again.")


def already(turn: Turn, saved: Win) -> Reply:
    return Reply(
        "Already saved: " + describe(turn, saved),
        [
            Button("Edit", f"win.show {saved.id}"),
            Button("Another win", f"win.once {turn.token} {NOTHING} {saved.track or NOTHING}"),
        ],
    )


def describe(turn: Turn, saved: Win) -> Text:
    facts = join(
        ", ",
        length(saved.minutes) if saved.minutes else None,
        saved.track and turn.track_name(saved.track),
        day_name(saved.day, turn.today),
    )
    note = saved.note if len(saved.note) <= _LONGEST_ECHO else excerpt(saved.note, _LONGEST_ECHO)
    return lines(facts + ".", italic(f"“{note}”") if note else None)


def ways_to_share(ties: list[Tie], saved: Win) -> list[Button]:
    if len(ties) > 1:
        return [Button("Share with a buddy", f"win.share.pick {saved.id}")]
    return [Button(f"Share with {tie.called}", f"win.share {saved.id} {tie.id}") for tie in ties]


def checked(note: str) -> str:
    if len(note) > MAX_NOTE:
        raise RefusalError(
            f"A note holds {MAX_NOTE:,} characters and this one has {len(note):,}, so I have not "
            "saved it. Send it shorter, or as two wins."
        )
    return note


async def _finish(turn: Turn, block: Block, note: str, source: str | None) -> Reply:
    saved = await store.wins.add(
        turn.db,
        turn.person.id,
        day=block.day,
        # A forgotten block that is counted days later was not done just now.
        made_at=min(turn.sent_at, block.ends_at or turn.sent_at),
        track=block.track,
        note=checked(note),
        minutes=block.worked(turn.sent_at),
        block_id=block.id,
        source=source,
    )
    await store.blocks.change(turn.db, block, state=State.DONE)
    if block.fresh(turn.now):
        await turn.change(last_track=block.track)
    return await _announce(turn, saved)


async def _announce(turn: Turn, saved: Win) -> Reply:
    await turn.change(ignored=0)
    news = None
    if len(await store.wins.between(turn.db, turn.person.id, saved.day, saved.day)) == 1:
        news = (await store.wins.streak(turn.db, turn.person.id, turn.today)).news()

    buttons = [Button("Undo", f"win.remove {saved.id}"), Button("Edit", f"win.show {saved.id}")]
    ties = await store.buddies.of(turn.db, turn.person.id)
    await buddies.spread(turn, ties, saved)
    buttons += ways_to_share(ties, saved)
    if track := turn.find_track(saved.track):
        buttons += await _ways_on(turn, track, saved.day)
    # Without a block the track is a guess.
    if not saved.block_id and len(turn.tracks) > 1:
        buttons.append(Button("Wrong track", f"win.ask {saved.id} track"))

    prompt = None if saved.note else Prompt(f"win.note {saved.id}", "Note", LINGERS)
    text = paragraphs(
        lines(bold("Saved:") + " " + describe(turn, saved), news),
        "One line for next time?" if prompt else None,
    )
    if saved.note:
        # Later text is no longer the note of an earlier win.
        turn.settle("win.note")
    return Reply(text, buttons[:MOST_BUTTONS], prompt=prompt)


async def _ways_on(turn: Turn, track: Track, day: date) -> list[Button]:
    """A win moves nothing by itself. These offer to."""
    buttons = []
    if (places := await lab_weeks(turn, track)) and (place := places[0]).week:
        line = f"lab.week {track.id} {place.lab.id} {place.number + 1}"
        buttons.append(Button(f"Week {place.number} finished", line))
    standing = await Standing.of(turn, track)
    if piece := standing.piece:
        buttons.append(piece.way_on)
    marks = standing.bookmarks_on(day)
    for mark in marks:
        label = f"Bookmark: {mark.entry.title}" if len(marks) > 1 else "Move the bookmark"
        buttons.append(Button(excerpt(label, 40), f"track.bookmark {mark.address}"))
    return buttons + [
        Button(each.name, f"track.section {track.id} {each.id}") for each in track.all(Checklist)
    ]
