"""The list of tracks, each track's own screen, and the pages that are only there to be read."""

from calendar import day_abbr
from datetime import timedelta
from typing import assert_never, get_args

from bot import store
from bot.chat.command import action
from bot.chat.reply import Button, Reply
from bot.chat.text import Words, bold, join, lines, paragraphs
from bot.chat.turn import Turn
from bot.commands.choosing import own_first
from bot.commands.paging import Pager, paged
from bot.commands.track import checklist, marks, series, table
from bot.commands.track.screen import back, entry_of, gone, leave, line_to, pick, section_of
from bot.study.brief import lab_weeks
from bot.study.standing import Standing
from content.sections import Blank, Bookmarks, Checklist, Pages, Series, Table
from content.track import Track, Weekday
from quiz.deck import deck

_LATELY = timedelta(weeks=4)


@action("track.all")
async def overview(turn: Turn, skip: int = 0) -> Reply:
    leave(turn)
    catalogue = turn.catalogue
    begun = await _begun(turn)
    tracks = sorted(own_first(turn), key=lambda track: track.id not in begun)
    buttons = [
        *(Button(track.name, line_to(track)) for track in tracks),
        *(pick(f"Hidden: {track.name}", line_to(track)) for track in catalogue.hidden),
        *(pick(f"Drop {catalogue.names[each]}", f"track.drop {each}") for each in catalogue.faults),
    ]
    pager = Pager("track.all", skip, len(buttons), [Button("New track", "track.new")])
    rows = [
        join(" · ", bold(track.name), next(iter(await _progress(turn, track)), track.purpose))
        for track in pager.cut(tracks)
        if track.id in begun or not begun
    ]
    others = ", ".join(track.name for track in tracks if begun and track.id not in begun)
    faults = (f"I can no longer read {fault}." for fault in catalogue.faults.values())
    return Reply(
        paragraphs(
            lines("Your tracks", *rows), f"Also here: {others}." if others else None, lines(*faults)
        ),
        pager.buttons(buttons),
    )


@action("track.open")
async def open_track(turn: Turn, track_id: str, skip: int = 0) -> Reply:
    leave(turn)
    track = turn.track(track_id)
    buttons = [Button(each.name, line_to(track, each)) for each in track.sections]
    if track.cadence:
        buttons.insert(1, Button("Cadence", f"track.cadence {track.id}"))
    if track.labs:
        buttons.insert(0, Button("Open the labs", "/lab"))
    if cards := deck(track):
        buttons.append(Button("Quiz me", f"/quiz {cards.id}"))
    buttons += [
        Button("Actions", f"track.actions {track.id}"),
        Button("Work now", f"/now {track.id}"),
        Button("Edit", f"track.edit {track.id}"),
        Button("Share, copy or hide", f"track.options {track.id}"),
    ]
    text = paragraphs(
        join(": ", bold(track.name), track.purpose), lines(*await _progress(turn, track))
    )
    return Reply(text, paged(buttons, f"track.open {track.id}", skip))


@action("track.section")
async def section(turn: Turn, track_id: str, section_id: str, skip: int = 0) -> Reply:
    leave(turn)
    track = turn.track(track_id)
    match found := next((each for each in track.sections if each.id == section_id), None):
        case None:
            raise gone(track)
        case Checklist():
            return await checklist.show(turn, track, found, skip)
        case Bookmarks():
            return await marks.show_bookmarks(turn, track, found, skip)
        case Blank():
            return await marks.show_blank(turn, track, found)
        case Series():
            return await series.show(turn, track, found)
        case Table():
            return await table.show(turn, track, found, skip)
        case Pages(entries=(only,)):
            return await page(turn, track.id, found.id, only.id)
        case Pages():
            buttons = [
                pick(e.title, f"track.page {track.id} {found.id} {e.id}") for e in found.entries
            ]
            return Reply(
                lines(bold(found.name), found.intro),
                paged(buttons, line_to(track, found), skip, back(track)),
            )
        case _:
            assert_never(found)


@action("track.page")
async def page(turn: Turn, track_id: str, section_id: str, entry_id: str) -> Reply:
    track, pages = section_of(turn, track_id, Pages, section_id)
    entry, alone = entry_of(track, pages.entries, entry_id), len(pages.entries) == 1
    detail = (await Standing.of(turn, track)).fill(entry.detail or "")
    return Reply(
        lines(bold(entry.title), pages.intro if alone else None, detail),
        [back(track, None if alone else pages)],
    )


@action("track.actions")
async def actions(turn: Turn, track_id: str) -> Reply:
    track = turn.track(track_id)
    fill = (await Standing.of(turn, track)).fill
    lead = "pick one of these" if track.shape == "pick-one" else "go through these in order"
    rows = (
        lines(bold(f"{number}. {fill(each.title)}"), fill(each.detail or ""))
        for number, each in enumerate(track.actions, 1)
    )
    return Reply(
        lines(f"In a block of {track.minutes} minutes, {lead}.", *rows),
        [Button("Stuck", f"/stuck {track.id}"), back(track)],
    )


@action("track.cadence")
async def cadence(turn: Turn, track_id: str) -> Reply:
    track = turn.track(track_id)
    named = dict(zip(get_args(Weekday), day_abbr, strict=True))
    rows = (
        bold(", ".join(named[day] for day in each.days)) + f" · {each.name}: {each.work}."
        for each in track.cadence
    )
    return Reply(lines(bold("Cadence"), *rows), [back(track)])


async def _begun(turn: Turn) -> set[str]:
    """The tracks that are this person's concern: made, edited, planned or lately worked on."""
    db, person, today = turn.db, turn.person, turn.now.date()
    plans = await store.plans.current(db, person.id, today)
    wins = await store.wins.between(db, person.id, today - _LATELY)
    ids = {person.last_track, *turn.catalogue.names}
    ids |= {plan.track for plan in plans} | {win.track for win in wins}
    return {track.id for track in turn.tracks if track.id in ids}


async def _progress(turn: Turn, track: Track) -> list[Words]:
    """The most telling line comes first."""
    rows: list[Words] = [f"{place}." for place in await lab_weeks(turn, track)]
    standing = await Standing.of(turn, track)
    if piece := standing.piece:
        rows.append(f"{piece}.")
    if turn.person.zone:
        if subject := track.subject_on(turn.today):
            rows.append(f"Today: {subject.name}.")
        rows += [f"{mark.entry.title}: {mark.at}" for mark in standing.bookmarks_on(turn.today)]
    for each in track.all(Checklist):
        rows.append(
            f"{each.name}: {len(await checklist.ticked(turn, track, each))} of {len(each.entries)}."
        )
    rows += [f"{b.name}: {text}" for b in track.all(Blank) if (text := standing.written(b))]
    return rows or [f"First action: {standing.fill(track.actions[0].title)}"]
